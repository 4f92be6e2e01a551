// The kinds of field for rules that bind: conditions, statuses, kept traits and a limit's time.
// form-fields.js says what a field is.

import { capital, term } from "../common/words.js";
import { fill, h, say } from "../dom.js";
import { choice, cross, option, worded } from "./fields.js";
import { box, flat, numberBox, takeOut, text, typed } from "./form-fields.js";
import { labelOf, trait } from "./row-fields.js";

const SIGNS = { "<": "<", "<=": "≤", "=": "=", "!=": "≠", ">=": "≥", ">": ">" };
const PARTS = /^(actor|target) (is not|is) (.*)$|^(.*?) (<=|>=|!=|<|>|=) (.*)$/;
const NIGHT = /night|ночь/i;
const NUMBER = "#";

/** Fills a menu with [label, pairs] groups. A `chosen` value that none of them has is added. */
function offer(menu, groups, chosen, inWords = (value) => value) {
  const has = groups.some(([, pairs]) => pairs.some(([value]) => value === chosen));
  const group = ([label, pairs]) => (label ? h("optgroup", { label }, pairs.map(option)) : pairs.map(option));
  fill(menu, chosen && !has && option([chosen, inWords(chosen)]), groups.map(group));
  if (chosen) menu.value = chosen;
}

/** Rows that are all made by `make`, and a button for one more. */
function several(values, make, adding) {
  const [list, readers] = [h("div"), new Map()];

  function add(value) {
    const { content, read } = make(value);
    const remove = cross("forms.remove", () => takeOut(row));
    const row = h(".picked", h(".grow", content), remove);
    readers.set(row, read);
    list.append(row);
  }

  for (const value of values ?? []) add(value);
  return {
    content: [list, h("button", { type: "button", onclick: () => add() }, adding)],
    read() {
      const all = [...list.children].map((row) => readers.get(row)()).filter(Boolean);
      return all.length ? all : null;
    },
  };
}

export const traits = (field, value, offered) =>
  several(value, (one) => trait(field, one, { ...offered, pools: [] }), say("forms.add_row"));

export const conditions = (field, value, offered) =>
  several(value, (one) => condition(field, one, offered), say("forms.add_condition"));

/** One condition, picked from three menus. A longer sum from the file is offered as it is. */
function condition({ sides }, written, offered) {
  const { attributes, pools, disciplines, traits: more, statuses } = offered;
  const names = [...pools, ["generation", term("generation")], ...attributes, ...disciplines, ...more];
  const inWords = (sum) =>
    sum.replace(/(?:(actor|target)\.)?((?:(?! [+-] ).)+)( [+-] |$)/g, (_, side, name, sign) => {
      const label = names.find(([each]) => each === name)?.[1] ?? labelOf(name, offered);
      return (side ? say(`terms.of_${side}`, { name: label }) : label) + sign;
    });
  const numbers = (sides.length ? sides : [""]).map((side) => [
    side && capital(term(`the_${side}`)),
    names.map(([name]) => (side ? `${side}.${name}` : name)).map((value) => [value, inWords(value)]),
  ]);
  const bearers = sides.map((side) => [side, say(`forms.status_of_${side}`)]);
  const builtIn = ["frenzied", "hungry", "mortal"].map((each) => [each, term(`is_${each}`)]);

  const [left, sign, right] = ["left", "sign", "right"].map((part) =>
    h("select", { "aria-label": say(`forms.condition_${part}`) }),
  );
  const was = PARTS.exec(written ?? "")?.filter(Boolean) ?? [];
  const isNumber = /^\d+$/.test(was[3] ?? "");
  const number = numberBox(say("forms.a_number"), isNumber ? was[3] : "0");
  let ofStatus;

  function fit(chosenSign, chosenRight) {
    if (ofStatus !== ["actor", "target"].includes(left.value)) {
      ofStatus = ["actor", "target"].includes(left.value);
      const signs = ofStatus ? ["is", "is not"].map((each) => [each, say(`forms.sign_${each.replace(" ", "_")}`)]) : [];
      offer(sign, [["", ofStatus ? signs : Object.entries(SIGNS)]], chosenSign);
      const choices = ofStatus
        ? [["", [...statuses, ...builtIn]]]
        : [["", [[NUMBER, say("forms.a_number")]]], ...numbers];
      offer(right, choices, chosenRight, inWords);
    }
    number.hidden = right.value !== NUMBER;
  }

  offer(left, [["", bearers], ...numbers], was[1], inWords);
  fit(was[2], isNumber ? NUMBER : was[3]);
  return {
    content: h(".condition", { onchange: () => fit() }, left, sign, right, number),
    read: () => `${left.value} ${sign.value} ${number.hidden ? right.value : (typed(number) ?? 0)}`,
  };
}

/** One of the game's statuses. An effect that gives one may give a mere word instead. */
export function status(field, value, offered) {
  const givable = offered.statuses.filter(([id]) => offered.givable.includes(id));
  const declared = givable.find((pair) => pair.some((each) => each.toLowerCase() === flat(value).toLowerCase()));
  const menu = h("select", { "aria-label": field.label });
  if (field.name === "lift") {
    offer(menu, [["", [["", "—"], ...givable]]], declared?.[0] ?? value);
    return { content: menu, read: () => menu.value || null };
  }
  offer(menu, [["", [["", say("forms.a_mere_word")], ...givable]]], declared?.[0]);
  menu.hidden = !givable.length;
  const word = text(field, declared ? undefined : value);
  const typing = h("div", word.content);

  function read() {
    typing.hidden = Boolean(menu.value);
    return menu.value || word.read();
  }

  return { content: h(".stack", menu, typing), read };
}

let periods = 0;

/** No limit, a night, a round, a combat, or a time. */
export function period({ label }, value) {
  const ways = worded("forms.period_", ["none", "night", "round", "combat", "time"]);
  const way = !value ? "none" : NIGHT.test(value) ? "night" : ["round", "combat"].includes(value) ? value : "time";
  const chosen = choice(`period${periods++}`, "", ways, way);
  const input = box(label, way === "time" ? value : say("forms.period_example"));

  function read() {
    const now = chosen.querySelector(":checked").value;
    input.hidden = now !== "time";
    if (now === "none") return null;
    return now === "time" ? typed(input) : now;
  }

  return { content: [chosen, input], read };
}
