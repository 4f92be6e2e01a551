// The fields of each form, in order. A key of the file that is not listed here is never touched.

import { capital } from "../common/words.js";
import { say } from "../dom.js";
import { flag, list, notes, number, text, time, word } from "./form-fields.js";
import { amounts, blocks, cost, names, sum } from "./rule-fields.js";

const ATTRIBUTES = ["physical", "social", "mental", "willpower"].map((each) => [each, say(`forms.field_${each}`)]);
const worded = (name, ...words) => words.map((each) => [each, capital(say(`forms.${name}_${each}`))]);
const hasCards = (values) => values.throw !== "no";
const hasNoTarget = (values) => hasCards(values) && !values.target;

const RETEST = [
  cost("cost"),
  word("needs", [["", say("forms.needs_nothing")], ...worded("needs", "double")]),
  word("once", worded("once", "side", "check"), { usual: "side" }),
  flag("cancel"),
];
const EFFECT = [
  word("who", worded("who", "target", "actor"), { usual: "target" }),
  number("wound", { width: 3 }),
  amounts("lose", { width: 3 }),
  word("provoke", [
    ["", say("console.no")],
    ...["rage", "hunger", "terror"].map((each) => [each, say(`display.${each}`)]),
  ]),
  text("restore", { width: 3 }),
  amounts("bonus", { width: 3 }),
  text("status"),
  text("for"),
];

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
  vessels: [text("name"), number("blood", { width: 3 }), number("max_blood", { width: 3 })],
  checks: [
    text("name"),
    word("throw", [
      ["", say("forms.throw_yes")],
      ["no", say("forms.throw_no")],
    ]),
    sum("actor", ATTRIBUTES, { when: hasCards }),
    sum("target", [...ATTRIBUTES, ["", say("forms.target_none")]], { when: hasCards }),
    number("difficulty", { when: hasNoTarget }),
    word("opponent", worded("opponent", "station", "player"), { when: hasNoTarget, usual: "station" }),
    word("tie", worded("tie", "actor", "target", "draw"), { when: hasCards }),
    text("requires"),
    cost("cost"),
    flag("secret"),
    flag("default", { staysOn: true }), // until another check takes its place
    text("text.actor"),
    text("text.target", { when: hasCards }),
    text("text.draw", { when: hasCards }),
    blocks("effects.actor", EFFECT),
    blocks("effects.target", EFFECT, { when: hasCards }),
    blocks("effects.draw", EFFECT, { when: hasCards }),
    flag("exceptional", { when: hasCards }),
    blocks("effects.exceptional", EFFECT, { when: (values) => hasCards(values) && Boolean(values.exceptional) }),
    blocks("retests", RETEST, { when: hasCards }),
    text("bomb", { when: hasCards }),
  ],
  rules: [
    word("badges", worded("badges", "required", "optional")),
    word("ledger", worded("ledger", "strict", "advisory")),
    word("at_zero_health", worded("at_zero_health", "acts", "down")),
    number("heal_cost", { width: 3 }),
    time("timeouts.pads", "s"),
    time("timeouts.verdict", "s"),
    time("timeouts.retest", "s"),
    names("names"),
  ],
  beast: [
    time("choice", "s"),
    number("resist_cost", { width: 3 }),
    time("protection", "m"),
    time("reminder", "m"),
    number("hungry_at", { width: 3 }),
    number("frenzy_bonus", { width: 3 }),
    flag("taste"),
  ],
  display: [word("language", worded("language", "en", "ru"))],
};
