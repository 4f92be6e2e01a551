// The fields that only a check's form has: sums, amounts, and lists of retests or effects.
// form-fields.js says what a field is.

import { h, say } from "../dom.js";
import { text, word } from "./form-fields.js";

/** An attribute, and whatever is added to it. */
export function sum(name, pairs, options) {
  const [first, rest] = [word(name, pairs, options), text("plus")];
  return {
    ...first,
    draw(value = "") {
      const [, head, tail] = /^([^+]*?)\s*(?:\+\s*(.*))?$/.exec(value);
      const [chosen, added] = [first.draw(head), rest.draw(tail)];
      added.content.placeholder = rest.label;
      return { content: [chosen.content, added.content], read: () => chosen.read() && [chosen.read(), added.read()].filter(Boolean).join(" + ") };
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
      const { content, read } = line.draw(Object.entries(value).map((pair) => pair.join(" ")).join(", "));
      const pairs = () => read().split(",").map(split).filter(([, key]) => key).map(([, key, n]) => [key, (n ?? "1").replace("+", "")]);
      return { content, read: () => read() && Object.fromEntries(pairs()) };
    },
  };
}

/** A list of blocks, each with the same `fields`. */
export const blocks = (name, fields, options) => ({
  ...text(name, options),
  draw(value = []) {
    const [list, readers] = [h(".stack"), new Map()];

    function add(values) {
      const drawn = fields.map((field) => ({ field, ...field.draw(values[field.name]) }));
      const node = h(".panel.fields",
        drawn.map(({ field, content }) => h(`fieldset.w${field.width}`, !field.labelsItself && h("legend", field.label), content)),
        h("fieldset.w6", h("button", { type: "button", onclick: () => node.remove() }, say("forms.remove"))));
      // Radio buttons of one name would be one group in all the blocks.
      for (const radio of node.querySelectorAll("[type=radio]")) radio.name += `_${name}_${readers.size}`;
      readers.set(node, () => Object.fromEntries(drawn.map(({ field, read }) => [field.name, read()]).filter(([, each]) => each !== null)));
      list.append(node);
    }

    [value].flat().forEach(add);
    return {
      content: [list, h("button", { type: "button", onclick: () => add({}) }, say("forms.add"))],
      read: () => (list.children.length ? [...list.children].map((node) => readers.get(node)()) : null),
    };
  },
});
