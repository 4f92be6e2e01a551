// The fields of each form, in order. A key of the file that is not listed here is never touched.

import { say } from "../dom.js";
import { flag, list, notes, number, text, time, word } from "./form-fields.js";
import { capital } from "./live.js";

const ATTRIBUTES = ["physical", "social", "mental", "willpower"].map((each) => [each, say(`forms.field_${each}`)]);
const worded = (name, ...words) => words.map((each) => [each, capital(say(`forms.${name}_${each}`))]);
const hasNoTarget = (values) => !values.target;

export const FORMS = {
  characters: [
    text("name"),
    number("physical"),
    number("social"),
    number("mental"),
    number("willpower"),
    number("health"),
    number("blood"),
    text("disciplines"),
    text("traits"),
    text("alias"),
    number("generation", { width: 3 }),
    number("max_blood", { width: 3 }),
    flag("mortal"),
    list("merits"),
    notes("extra"),
  ],
  vessels: [
    text("name"),
    number("blood", { width: 3 }),
    number("max_blood", { width: 3 }),
  ],
  checks: [
    text("name"),
    word("actor", ATTRIBUTES),
    word("target", [...ATTRIBUTES, ["", say("forms.target_none")]]),
    number("difficulty", { when: hasNoTarget }),
    word("opponent", worded("opponent", "station", "player"), { when: hasNoTarget, usual: "station" }),
    word("tie", worded("tie", "actor", "target", "draw")),
    text("requires"),
    number("cost.blood", { width: 3 }),
    number("cost.willpower", { width: 3 }),
    flag("secret"),
    flag("default", { staysOn: true }), // until another check takes its place
    text("text.actor"),
    text("text.target"),
    text("text.draw"),
  ],
  beast: [
    time("choice", "s"),
    number("resist_cost", { width: 3 }),
    time("protection", "m"),
    time("reminder", "m"),
    number("hungry_at", { width: 3 }),
    number("frenzy_bonus", { width: 3 }),
  ],
  display: [word("language", worded("language", "en", "ru"))],
};
