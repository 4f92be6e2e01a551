// A new game's checklist, which the station ticks, and the choice of a preset.

import { fill, h, language, say } from "../dom.js";
import { get, send } from "./api.js";
import { ask, dialog, forDialog } from "./ask.js";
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

/** Opens on the set that is in force, and says what each other set would take away. */
export async function choosePreset() {
  const { in_force, sets } = await forDialog(get("forms/presets"));
  const chosen = choice("rules", "", worded("machine.preset_", PRESETS), in_force ?? "");
  const foreseen = h(".stack", { role: "status" });

  function tell() {
    const name = chosen.querySelector(":checked")?.value;
    if (!name || name === in_force) return fill(foreseen, name && note(say("forms.preset_same")));
    const { going, consequences } = sets[name];
    fill(
      foreseen,
      going.length > 0 && h("p", say("forms.preset_going", { names: going.join(", ") })),
      consequences.map((line) => h("p.alert", line)),
      note(say("machine.preset_note")),
    );
  }

  chosen.onchange = tell;
  tell();
  const now = in_force
    ? say("forms.preset_in_force", { name: say(`machine.preset_${in_force}`) })
    : say("forms.preset_own");
  ask(say("machine.preset"), [h("p", now), chosen, foreseen], (values, deliver) => deliver("POST", "preset", values));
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
