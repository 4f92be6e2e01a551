// The kinds of field in a form that changes the game's files.
//
// A field has a `name`, which is its path of keys in the file, and `draw(value)`, which gives
// {content, read}. `read()` gives the value to write, or null for none. Its words are the lines
// field_NAME and hint_NAME of forms.yaml. Any field takes these options:
//   when(values)  it is shown only if this is true, and is empty otherwise
//   width         how many of a row's six columns it takes

import { embedded, h, language, say } from "../dom.js";
import { choice } from "./fields.js";

const LINES = embedded("words").forms;
const wording = (kind, name) => LINES[`${kind}_${name.replaceAll(".", "_")}`];
const field = (name, options, draw) => ({
  name,
  label: wording("field", name),
  hint: wording("hint", name),
  width: 6,
  ...options,
  draw,
});
const box = (label, value, more) =>
  h("input", { value, "aria-label": label, autocomplete: "off", maxlength: 2000, ...more });
const typed = (input) => input.value.trim() || null;
export const linesOf = (area) =>
  area.value
    .split("\n")
    .map((each) => each.trim())
    .filter(Boolean);

/** Puts any value on one line. */
export function flat(value) {
  if (typeof value === "boolean") return say(value ? "console.yes" : "console.no");
  if (value?.ru || value?.en) return value[language] || value.ru || value.en;
  if (Array.isArray(value)) return value.map(flat).join(", ");
  if (value && typeof value === "object")
    return Object.entries(value)
      .map(([key, one]) => `${key}: ${flat(one)}`)
      .join(", ");
  return String(value ?? "")
    .replace(/\s+/g, " ")
    .trim();
}

/** One line of text. If the file has it in two languages, there is a box for each. */
export const text = (name, options) =>
  field(name, options, function (value) {
    if (!value || typeof value !== "object") {
      const input = box(this.label, value);
      return { content: input, read: () => typed(input) };
    }
    const boxes = ["ru", "en"].map((code) => [
      code,
      box(`${this.label} ${say(`forms.in_${code}`)}`, value[code], { lang: code }),
    ]);
    return {
      content: boxes.map(([code, input]) => h("label.spoken", h("small", code.toUpperCase()), input)),
      read() {
        const given = boxes.map(([code, input]) => [code, typed(input)]).filter(([, each]) => each);
        return given.length ? Object.fromEntries(given) : null;
      },
    };
  });

function numberBox(label, value, inputmode = "numeric") {
  return box(label, value, { inputmode, maxlength: 12, class: "number", onfocus: ({ target }) => target.select() });
}

/** A whole number. Anything else is sent as it is typed, and the station says what is wrong. */
export const number = (name, options) =>
  field(name, { width: 2, ...options }, function (value) {
    const input = numberBox(this.label, value);
    return { content: input, read: () => (/^\d+$/.test(typed(input)) ? Number(input.value) : typed(input)) };
  });

/** A length of time, which comes in seconds and is shown in `unit`: "s" or "m". */
export const time = (name, unit, options) =>
  field(name, { width: 3, ...options }, function (seconds) {
    const input = numberBox(this.label, Number((seconds / { s: 1, m: 60 }[unit]).toFixed(2)), "decimal");
    return { content: input, read: () => typed(input) && typed(input) + unit };
  });

/** One of some [word, label] pairs, where "" is none. Any other value in the file is offered too. */
export const word = (name, pairs, options) =>
  field(name, options, (value = options?.usual ?? "") => {
    if (value === false) value = "no";
    const isKnown = !value || pairs.some(([each]) => each === value);
    const content = choice(name, "", isKnown ? pairs : [...pairs, [flat(value), flat(value)]], flat(value));
    for (const radio of content.elements) radio.required = false; // the station says what is missing
    return { content, read: () => content.querySelector(":checked")?.value || null };
  });

export const flag = (name, options) =>
  field(name, { ...options, labelsItself: true }, function (value) {
    const input = h("input", { type: "checkbox", checked: Boolean(value), disabled: Boolean(value && this.staysOn) });
    return { content: h("label.tick", input, this.label), read: () => input.checked || null };
  });

export const area = (label, lines) =>
  h("textarea.prose", { "aria-label": label, rows: Math.min(lines.length + 2, 8) }, lines.join("\n"));

/** A list, with an item on each line. An item that is left alone keeps its other language. */
export const list = (name, options) =>
  field(name, options, function (/** @type {string | any[]} */ value = []) {
    const items = typeof value === "string" ? value.split(/[,;|\n](?![^(]*\))/) : [value].flat();
    const known = new Map(items.map((item) => [flat(item), item]));
    const content = area(this.label, [...known.keys()]);
    return {
      content,
      read: () => (linesOf(content).length ? linesOf(content).map((line) => known.get(line) ?? line) : null),
    };
  });

/** Notes, with a "heading: text" on each line. A line with no heading is given one. */
export const notes = (name, options) =>
  field(name, options, function (value = {}) {
    const known = new Map(Object.entries(value).map(([key, one]) => [`${key}: ${flat(one)}`.trim(), [key, one]]));
    const content = area(this.label, [...known.keys()]);

    function read() {
      const found = new Map();
      for (const line of linesOf(content)) {
        const [heading, one] = known.get(line) ??
          /^([^:]+?)\s*:(?:\s+|$)(.*)$/.exec(line)?.slice(1) ?? [say("forms.note"), line];
        let key = heading;
        for (let n = 2; found.has(key); n++) key = `${heading} ${n}`;
        found.set(key, one);
      }
      return found.size ? Object.fromEntries(found) : null;
    }

    return { content, read };
  });
