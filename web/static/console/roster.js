// Who is in the game, and how each of them is shown in a list.

import { h, say } from "../dom.js";
import { at, get } from "./api.js";
import { countdown, live, named, stopwatch, term } from "./live.js";

let known = {};

export const asOption = (who) => ({
  ...who,
  value: who.id,
  label: who.name,
  words: [who.name, who.alias, ...who.other_names, who.id].join(" "),
});

/** Lists every character and vessel. Use only the names: it is not fetched again when a pool changes. */
export async function everyone() {
  const { revision } = live.status;
  if (known.revision !== revision) known = { revision, all: (await get("roster")).map(asOption) };
  return known.all;
}

/** Empties that list. A station that restarts counts its revisions from 0 again. */
export const forgetNames = () => (known = {});

export const pageOf = (id) => `#${at("cast", id)}`;

export function row(who, ...details) {
  return h("a.row", { href: pageOf(who.id) },
    h(".grow", h("strong", who.name), who.alias && h("small", who.alias), details),
    h(".pools", Object.entries(who.pools).map(([pool, { now }]) =>
      h(`span.${pool}`, { title: named(pool), "aria-label": `${term(pool)} ${now}` }, now))));
}

export const mark = (kind, ...text) => h(`span.mark.${kind}`, text);
export const frenzyMark = ({ trigger, since }) => mark("urgent", `${named("frenzy")}: ${term(trigger)} `, stopwatch(since));
export const choiceMark = ({ trigger, until }) => mark("urgent", `${say("console.choosing")}: ${term(trigger)} `, countdown(until));
export const protectionMarks = (protection) =>
  Object.entries(protection).map(([trigger, until]) => mark("calm", `${say("console.protected")}: ${term(trigger)} `, countdown(until)));

export function marks(who) {
  return h(".marks",
    who.frenzy && frenzyMark(who.frenzy),
    who.choice && choiceMark(who.choice),
    who.hungry && mark("warning", say("console.is_hungry")),
    protectionMarks(who.protection),
    who.bonuses.map(({ name, attribute, amount, until }) =>
      mark("calm", `${name}: ${term(`score_${attribute}`)} ${amount > 0 ? "+" : "−"}${Math.abs(amount)} `, countdown(until))));
}
