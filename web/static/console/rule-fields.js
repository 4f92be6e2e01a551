// The fields that only the rules have: sums, amounts, costs, names, and lists of retests or effects.
// form-fields.js says what a field is.

import { h, say } from "../dom.js";
import { area, linesOf, number, text, word } from "./form-fields.js";

const CYRILLIC = /\p{Script=Cyrillic}/u;
const framed = (field, content) =>
  h(`fieldset.w${field.width}`, !field.labelsItself && h("legend", field.label), content);

/** An attribute, and whatever is added to it. */
export function sum(name, pairs, options) {
  const [first, rest] = [word(name, pairs, options), text("plus")];
  return {
    ...first,
    draw(value = "") {
      const [, head, tail] = /^([^+]*?)\s*(?:\+\s*(.*))?$/.exec(value);
      const [chosen, added] = [first.draw(head), rest.draw(tail)];
      added.content.placeholder = rest.label;
      return {
        content: [chosen.content, added.content],
        read: () => chosen.read() && [chosen.read(), added.read()].filter(Boolean).join(" + "),
      };
    },
  };
}

/** Names with numbers, typed like "Brawl 1, blood 2". A name alone counts 1. */
export function amounts(name, options) {
  const line = text(name, options);
  const split = (part) => /^(.*?)[\s:]*([-+−]?\d+)?$/.exec(part.trim());
  return {
    ...line,
    draw(value = {}) {
      const { content, read } = line.draw(
        Object.entries(value)
          .map((pair) => pair.join(" "))
          .join(", "),
      );
      const pairs = () =>
        read()
          .split(",")
          .map(split)
          .filter(([, key]) => key)
          .map(([, key, n]) => [key, (n ?? "1").replace("+", "")]);
      return { content, read: () => read() && Object.fromEntries(pairs()) };
    },
  };
}

/** A cost: a box for blood, one for willpower, and a line for anything else. */
export function cost(name, options) {
  const parts = [number("cost.blood", { width: 3 }), number("cost.willpower", { width: 3 }), amounts("cost.other")];
  return {
    ...text(name, { ...options, labelsItself: true }),
    draw({ blood, willpower, ...other } = /** @type {any} */ ({})) {
      const drawn = [blood, willpower, other].map((value, at) => parts[at].draw(value));
      return {
        content: h(
          ".fields",
          drawn.map(({ content }, at) => framed(parts[at], content)),
        ),
        read() {
          const [blood, willpower, other] = drawn.map(({ read }) => read());
          const all = { ...(blood && { blood }), ...(willpower && { willpower }), ...other };
          return Object.keys(all).length ? all : null;
        },
      };
    },
  };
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
export const names = (name, options) => ({
  ...text(name, options),
  merge: (mine, older, newer) => ({
    ...mine,
    ...Object.fromEntries(Object.entries(newer ?? {}).filter(([key]) => !older?.[key])),
  }),
  draw(value = {}) {
    const known = Object.entries(value).map(([key, one]) => ({
      key,
      one,
      words: typeof one === "string" ? [one] : [one.en, one.ru].filter(Boolean),
    }));
    const content = area(
      this.label,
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
  },
});

/** A list of blocks, each with the same `fields`. */
export const blocks = (name, fields, options) => ({
  ...text(name, options),
  draw(value = []) {
    const [list, readers] = [h(".stack"), new Map()];

    function add(values) {
      const isOld = Object.keys(values).length > 0;
      const drawn = fields.map((field) => ({ field, ...field.draw(values[field.name]) }));
      const node = h(
        ".panel.fields",
        drawn.map(({ field, content }) => framed(field, content)),
        h("fieldset.w6", h("button", { type: "button", onclick: () => node.remove() }, say("forms.remove"))),
      );
      // Radio buttons of one name would be one group in all the blocks.
      for (const radio of node.querySelectorAll("[type=radio]")) radio.name += `_${name}_${readers.size}`;
      const isLeftOut = ({ field, read }) =>
        read() === null || (isOld && !(field.name in values) && read() === field.usual);
      readers.set(node, () =>
        Object.fromEntries(drawn.filter((each) => !isLeftOut(each)).map(({ field, read }) => [field.name, read()])),
      );
      list.append(node);
    }

    [value].flat().forEach(add);
    return {
      content: [list, h("button", { type: "button", onclick: () => add({}) }, say("forms.add"))],
      read: () => (list.children.length ? [...list.children].map((node) => readers.get(node)()) : null),
    };
  },
});
