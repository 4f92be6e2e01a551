// The parts of a form, made for one thumb.

import { matching, searchBox } from "../common/search.js";
import { fill, h, say } from "../dom.js";

export const MATCHES_SHOWN = 4;
const MORE_MATCHES = 20;

export const note = (text) => h("p.quiet", text);

/** A button that says the line `key`, and submits no form. `look` is its class. */
export const button = (key, onclick, look = "", more = {}) =>
  h(`button${look}`, { type: "button", onclick, ...more }, say(key));

/** A button that only shows a cross. The line `key` is what a screen reader says. */
export const cross = (key, onclick, look = "") =>
  h(`button${look}`, { type: "button", "aria-label": say(key), onclick }, "×");

/** Gives each value with its line, whose key is `prefix` and the value. */
export const worded = (prefix, values) => values.map((value) => [value, say(prefix + value)]);

export const option = ([value, label]) => h("option", { value }, label);

/** A row that opens something. */
export const opener = (name, detail, onclick) =>
  h("button.row", { onclick }, h(".grow", h("strong", name), h("small", detail)));
const field = (label, ...content) => h("fieldset", label && h("legend", label), content);
const radio = (name, value, checked, ...label) =>
  h("label.chip", h("input", { type: "radio", name, value, checked, required: true }), h("span", label));

/** A choice of one. `options` are [value, label] pairs. */
export function choice(name, label, options, chosen = options[0][0]) {
  return field(
    label,
    h(
      ".chips",
      options.map(([value, text]) => radio(name, value, value === chosen, text)),
    ),
  );
}

export function stepper(name, label, value, min, max) {
  const input = h("input", { type: "number", name, value, min, max, required: true, "aria-label": label });
  const step = (sign, move) => h("button", { type: "button", onclick: move }, sign);
  return field(
    label,
    h(
      ".stepper",
      step("−", () => input.stepDown()),
      input,
      step("+", () => input.stepUp()),
    ),
  );
}

/** A line of text, with the likely answers a tap away. */
export function line(name, label, likely = [], { value = "", maxlength = 500, required = true, exact = false } = {}) {
  const input = h("input", { name, value, maxlength, required, autocomplete: "off", "aria-label": label });
  if (exact) Object.assign(input, { autocapitalize: "none", spellcheck: false });
  const offer = (text) => h("button", { type: "button", onclick: () => (input.value = text) }, text);
  return field(label, input, likely.length > 0 && h(".chips.likely", likely.map(offer)));
}

/** The field for a reason. The first of the likely reasons is filled in, to save typing. */
export function reason(...likely) {
  const [value, ...others] = likely.map((key) => say(`console.why_${key}`));
  const node = line("reason", say("console.reason"), others, { value });
  node.querySelector("input").onfocus = ({ target }) => target.select();
  return node;
}

/** Draws the first few of what was found, with a button for more of them. */
export function firstFew(found, most, draw, showMore) {
  const more = h(
    "button.quiet",
    { type: "button", onclick: () => showMore(most + MORE_MATCHES) },
    say("console.and_more", { number: found.length - most }),
  );
  return [found.slice(0, most).map(draw), found.length > most && more];
}

/** One of many `options`, each {value, label, words}: among the first `atFirst`, or found by a few letters. */
export function picker(name, label, options, chosen, atFirst = MATCHES_SHOWN) {
  const list = h(atFirst > MATCHES_SHOWN ? ".chips.scrolls" : ".chips");
  const search = searchBox(say("console.type_a_name"), () => show(list.querySelector(":checked")?.value));

  function show(value, most = atFirst) {
    const kept = options.filter((option) => option.value === value && !search.value);
    const shown = [...new Set([...kept, ...matching(options, search.value)])];
    const picked = search.value && most === atFirst ? shown[0]?.value : value;
    fill(
      list,
      firstFew(
        shown,
        most,
        (each) => radio(name, each.value, each.value === picked, each.label),
        (more) => show(list.querySelector(":checked")?.value, more),
      ),
    );
    search.setCustomValidity(shown.length ? "" : say("console.nobody"));
    if (!shown.length) fill(list, note(say("console.nobody")));
  }

  show(chosen);
  return field(label, search, list);
}
