// Characters who were removed, and the way to bring one back.

import { Declined } from "../common/requests.js";
import { capital } from "../common/words.js";
import { fill, h, redraw, say } from "../dom.js";
import { at, get, send } from "./api.js";
import { closeDialogs, toast } from "./ask.js";
import { button, note } from "./fields.js";
import { pageOf } from "./roster.js";

/** A folded list. It is fetched only when opened, since the station has to read old rosters. */
export function removedCharacters() {
  const list = h("section");
  const node = h("details", { ontoggle: load }, h("summary", say("importing.removed")), list);

  async function load() {
    if (!node.open) return;
    const all = await get("removed");
    fill(list, all.length ? all.map(row) : note(say("importing.nobody_removed")));
  }

  function row({ id, name }) {
    const spoken = { "aria-label": say("importing.bring_back_one", { name }) };
    const bring = button("importing.bring_back", () => choose(id), "", spoken);
    return h(".row", h(".grow", name), bring);
  }

  async function choose(id) {
    list.inert = true;
    await bringBack(id);
    list.inert = false;
    load();
  }

  return node;
}

/** Brings a character back and opens their page, or says why that cannot be done. */
async function bringBack(id) {
  try {
    await send("POST", at("removed", id));
    closeDialogs();
    location.hash = pageOf(id);
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    toast(capital(error.problems?.[0].text ?? error.message));
  }
}

/** For the form of a new character: `follow(name)` shows an offer if that name was removed. */
export function offerToBringBack(done) {
  const node = h(".stack.w6", { role: "status" });
  const removed = get("removed").catch(() => []);
  const plain = (name) => name.toLowerCase().replaceAll("ё", "е").trim();

  async function follow(typed) {
    const found = (await removed).find(({ names }) => names.map(plain).includes(plain(typed ?? "")));
    const accept = () => bringBack(found.id).then(done);
    redraw(node, found ?? null, () => [
      found && h("p.alert", say("forms.was_removed", { name: found.name })),
      found && button("importing.bring_back", accept),
    ]);
  }

  return { node, follow };
}
