// The kinds of field that only the rules have: sums and names.
// form-fields.js says what a field is.

import { say } from "../dom.js";
import { area, linesOf, text, word } from "./form-fields.js";

const CYRILLIC = /\p{Script=Cyrillic}/u;

/** An attribute, and whatever is added to it or taken from it. */
export function sum(field, value = "") {
  const [, head, tail] = /^(.*?)\s*(?:\+\s*(.*)|((?:[-−–]\s*\d|[-−–]\s).*))?$/
    .exec(value)
    .filter((each) => each !== undefined);
  const label = say("forms.field_plus");
  const [chosen, added] = [word({ ...field, usual: "" }, head), text({ label }, tail)];
  added.content.placeholder = label;

  function read() {
    added.content.hidden = !chosen.read();
    const more = added.read()?.replace(/^(?![-−–+])/, "+ ");
    return chosen.read() && [chosen.read(), more].filter(Boolean).join(" ");
  }

  return { content: [chosen.content, added.content], read };
}

const namesOn = (line) =>
  line
    .split(/=|\s[-–—]\s/)
    .map((each) => each.trim())
    .filter(Boolean);

/** Finds what could not be sent as it is typed, or gives "". */
function mistakeInNames(lines) {
  const line = lines.find((each) => namesOn(each).length > 2);
  const name = lines.flatMap((each) => [...new Set(namesOn(each))]).find((each, at, all) => all.indexOf(each) < at);
  return line ? say("forms.names_too_many", { line }) : name ? say("forms.names_twice", { name }) : "";
}

/** Names of traits, with "Brawl = Драка" on each line. A name that is still there keeps its key. */
export function names({ label }, value = {}) {
  const known = Object.entries(value).map(([key, one]) => ({
    key,
    one,
    words: typeof one === "string" ? [one] : [one.en, one.ru].filter(Boolean),
  }));
  const content = area(
    label,
    known.map(({ words }) => words.join(" = ")),
  );

  content.oninput = () => content.setCustomValidity(mistakeInNames(linesOf(content)));

  function entry(line) {
    const words = namesOn(line);
    const old = known.find((each) => each.words.some((word) => words.includes(word)));
    if (old?.words.join() === words.join()) return [old.key, old.one];
    const [en = line, ru] = CYRILLIC.test(words[0]) && !CYRILLIC.test(words[1] ?? "я") ? words.reverse() : words;
    return [old?.key ?? en, ru ? { ru, en } : en];
  }

  return { content, read: () => (linesOf(content).length ? Object.fromEntries(linesOf(content).map(entry)) : null) };
}

/** Adds to my names those that another GM has added. */
names.merge = (mine, older, newer) => ({
  ...mine,
  ...Object.fromEntries(Object.entries(newer ?? {}).filter(([key]) => !older?.[key])),
});
