// The kinds of field that hold names with numbers, a row for each: levels, amounts and costs.
// form-fields.js says what a field is.

import { h, say } from "../dom.js";
import { cross, option, worded } from "./fields.js";
import { box, flag, number, numberBox, takeOut, typed, word } from "./form-fields.js";

const OF_SHEETS = ["disciplines", "traits"];
const EVERYTHING = ["attributes", "pools", ...OF_SHEETS];
const WITH_NUMBER = /^(?:([-+−]?\d+)\s+(\D+)|(\D+?)[\s:]*([-+−]?\d+))$/;
const folded = (name) => name.toLowerCase();

/** What the GM's language calls a trait or a discipline, however the file spells it. */
export const labelOf = (name, offered) => offered.labels.find(([each]) => each === name)?.[1] ?? name;

/** A menu of the names in some `groups` of what the game offers. */
function menu(label, first, groups, offered, ...last) {
  const group = (each) => h("optgroup", { label: say(`forms.offered_${each}`) }, offered[each].map(option));
  const filled = groups.filter((each) => offered[each].length);
  return h("select", { "aria-label": label }, option(["", first]), filled.map(group), last.map(option));
}

/** Rows of a name and a number. A blank number is `blank`, and the names `taken()` are in use. */
function rows({ label }, value, offered, { groups, blank = "1", inputmode = "numeric", taken = () => [] }) {
  // Each name is shown in the GM's language, and saved as the file already spells it.
  // If the file has one name in both languages, each stays as it is.
  const labelled = Object.keys(value ?? {}).map((name) => [name, labelOf(name, offered)]);
  const spelt = labelled.filter(([, label]) => labelled.filter(([, other]) => other === label).length === 1);
  const known = [...offered.attributes, ...offered.pools, ...spelt];
  const shown = (name) => known.find(([each]) => each === name)?.[1] ?? name;
  const meant = (text) => known.find((pair) => pair.map(folded).includes(folded(text)))?.[0] ?? text;
  const list = h("div");
  const adding = menu(label, say("forms.add_row"), groups, offered, [" ", say("forms.another")]);

  function add(name, level) {
    const [text, count] = [box(say("forms.field_name"), shown(name)), numberBox("", level, inputmode)];
    if (inputmode === "text") count.maxLength = 1000; // it may be a sum
    const relabel = () => count.setAttribute("aria-label", say("forms.level", { name: text.value }));
    text.onchange = () => {
      // A number that was typed beside the name goes to its own box.
      const found = WITH_NUMBER.exec(text.value.trim());
      if (found) [text.value, count.value] = [found[2] ?? found[3], found[1] ?? found[4]];
      relabel();
    };
    const remove = cross("forms.remove", () => takeOut(row));
    const row = h(".named", text, count, remove);
    relabel();
    list.append(row);
    return text;
  }

  adding.onchange = () => {
    const text = add(adding.value.trim(), "1");
    if (!text.value) text.focus();
    adding.value = "";
  };

  function read() {
    const [found, seen] = [{}, new Set(taken())];
    for (const [text, count] of [...list.children].map((row) => row.querySelectorAll("input"))) {
      const name = meant(text.value.trim());
      const isTwice = name && seen.has(folded(name));
      text.setCustomValidity(isTwice ? say("forms.mistake_trait_twice", { value: text.value }) : "");
      seen.add(folded(name));
      const level = typed(count)?.replace(/^\+/, "") ?? blank;
      if (name && !isTwice) found[name] = /^-?\d+$/.test(level) ? Number(level) : level;
    }
    return Object.keys(found).length ? found : null;
  }

  for (const [name, level] of Object.entries(value ?? {})) add(name, level);
  return { content: [list, adding], read };
}

/** Disciplines or traits. On a sheet, a discipline may have no level. */
export function levels(field, value, offered) {
  const isOfSheet = OF_SHEETS.includes(field.name);
  return rows(field, value, offered, isOfSheet ? { groups: [field.name], blank: "" } : { groups: OF_SHEETS });
}

/** Numbers of anything. The keyboard for digits has no minus. */
export const amounts = (field, value, offered) =>
  rows(field, value, offered, { groups: EVERYTHING, inputmode: "text" });

/** Nobody, anyone, or those who have one of some disciplines. */
export function who(field, value, offered) {
  const words = worded("forms.who_", ["nobody", "anyone", "some"]);
  const chosen = word({ words, usual: "" }, !value ? "nobody" : Object.keys(value).length ? "some" : "anyone");
  const some = levels(field, value, offered);
  const node = h("div", some.content);

  function read() {
    node.hidden = chosen.read() !== "some";
    for (const input of node.querySelectorAll("input")) input.disabled = node.hidden;
    return node.hidden ? chosen.read() === "anyone" || null : some.read();
  }

  return { content: [chosen.content, node], read };
}

/** The name of one pool, attribute or trait, or one of the field's own `words`. */
export function trait({ label, words }, value = "", offered) {
  const groups = { ...offered, attributes: [...words, ...offered.attributes] };
  const shown = labelOf(value, offered);
  const isOffered = !value || EVERYTHING.some((group) => groups[group].some(([each]) => each === shown));
  const content = menu(label, "—", EVERYTHING, groups, ...(isOffered ? [] : [[shown, shown]]));
  content.value = shown;
  return { content, read: () => (content.value === shown ? value : content.value) || null };
}

/** Whether a retest can be cancelled, and for what if not for the same. */
export function price(field, value, offered) {
  const tick = flag(field, Boolean(value));
  const other = rows(field, typeof value === "object" ? value : {}, offered, { groups: EVERYTHING });
  const node = h("div", h("p.quiet", say("forms.other_price")), other.content);

  function read() {
    node.hidden = !tick.read();
    return tick.read() && (other.read() ?? true);
  }

  return { content: [tick.content, node], read };
}

/** A cost: a box for blood, one for willpower, and rows for anything else. */
export function cost(_, { blood, willpower, ...other } = /** @type {any} */ ({}), offered) {
  const named = (name) => ({ label: say(`forms.field_cost_${name}`) });
  const boxes = Object.entries({ blood, willpower }).map(([name, value]) => ({ name, ...number(named(name), value) }));
  const inBoxes = () => Object.fromEntries(boxes.filter(({ read }) => read()).map(({ name, read }) => [name, read()]));
  const groups = ["attributes", ...OF_SHEETS];
  const more = rows(named("other"), other, offered, { groups, taken: () => Object.keys(inBoxes()) });
  return {
    content: h(
      ".fields",
      boxes.map(({ name, content }) => h("fieldset.w3", h("legend", named(name).label), content)),
      h("fieldset.w6", h("legend", named("other").label), more.content),
    ),
    read() {
      const all = { ...inBoxes(), ...more.read() };
      return Object.keys(all).length ? all : null;
    },
  };
}
