// Finds the pads: asks for a tag on the left and then on the right, and saves the readers that saw it.

import { Declined } from "../common/requests.js";
import { h, say } from "../dom.js";
import { get, send } from "./api.js";
import { closeDialogs, dialog } from "./ask.js";
import { button, note } from "./fields.js";

const ASK_EVERY = 300;

/** Sets some values of station.yaml, and gives the entry, or null if they were so already. */
export async function changeStation(values) {
  const { version } = await get("forms/station");
  return send("PATCH", "forms/station", { values, version }).catch((error) => {
    if (error.error === "no_change") return null;
    throw error;
  });
}

export async function findPads() {
  const [asked, aside] = [h("h2", say("machine.looking")), note(say("machine.search_note"))];
  const close = button("console.stop", closeDialogs);
  const node = dialog(say("machine.find"), h(".stack", h(".wanted", { role: "status" }, asked), aside, close));
  let outcome, more;
  try {
    let search = await send("POST", "hardware/search");
    while (node.isConnected && search.searching && !search.left) {
      if (search.ready) asked.textContent = say(search.taps ? "machine.tap_right" : "machine.tap_left");
      if (search.note) Object.assign(aside, { textContent: search.note, className: "complaint" });
      await new Promise((resume) => setTimeout(resume, ASK_EVERY));
      search = await get("hardware/search");
    }
    if (!node.isConnected) return send("DELETE", "hardware/search");
    if (search.left) await changeStation({ readers: { left: search.left, right: search.right ?? "virtual" } });
    [outcome, more] = [search.right ? "found" : search.left ? "found_one" : "search_over", search.note];
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    [outcome, more] = ["search_over", error.message];
  }
  asked.textContent = say(`machine.${outcome}`);
  Object.assign(aside, { textContent: more ?? "", className: "" });
  close.textContent = say("console.close");
}
