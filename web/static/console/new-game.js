// A new game's checklist, which the station ticks, and the choice of a preset.

import { h, language, say } from "../dom.js";
import { send } from "./api.js";
import { ask, dialog } from "./ask.js";
import { choice, cross, note, worded } from "./fields.js";
import { setUpPhones } from "./phones.js";

const PRESETS = ["example", "lotn", "bns"];
// Where each step leads.
const STEPS = {
  readers: { href: "#machine" },
  cast: { href: "#import" },
  rules: { onclick: choosePreset },
  phones: { onclick: setUpPhones },
  print: { href: `/gm/print/sheets?lang=${language}`, target: "_blank" },
  tags: { href: "#tags" },
  rehearsal: { onclick: () => dialog(say("machine.step_rehearsal"), h("p", say("machine.rehearsal_note"))) },
};

export function choosePreset() {
  const options = worded("machine.preset_", PRESETS);
  ask(say("machine.preset"), [choice("rules", "", options), note(say("machine.preset_note"))], (values, deliver) =>
    deliver("POST", "preset", values),
  );
}

export function checklist(steps) {
  const putAway = () => send("DELETE", "checklist");
  const rows = Object.entries(steps).map(([name, isDone]) =>
    h(
      STEPS[name].href ? "a.row" : "button.row",
      { ...STEPS[name], "data-done": isDone },
      h("i", { role: "img", "aria-label": say(isDone ? "machine.step_done" : "machine.step_to_do") }),
      say(`machine.step_${name}`),
    ),
  );
  const header = h("header", h("h3.grow", say("machine.checklist")), cross("machine.put_away", putAway, ".bare"));
  return rows.length > 0 && h("section.checklist", header, rows);
}
