// The game's checks, each a tap away from its form.

import { h, language, redraw, say } from "../dom.js";
import { get } from "./api.js";
import { add, edit } from "./edit.js";
import { button, opener } from "./fields.js";
import { lacking } from "./tag-orders.js";

function row({ id, name, secret, default: isDefault }) {
  const marks = [isDefault && say("forms.is_default"), secret && say("console.secret")];
  return opener(name, marks.filter(Boolean).join(" · "), () => edit("checks", id, name));
}

export function checks() {
  const [tokens, list] = [h("section"), h("section")];

  async function refresh() {
    const [all, { missing, in_use }] = await Promise.all([get("checks"), get("tags")]);
    redraw(list, all, () => all.map(row));
    redraw(
      tokens,
      missing.filter(({ kind }) => in_use && kind === "check"),
      (tags) => lacking(tags, ({ label }) => label),
    );
  }

  return {
    title: say("forms.checks"),
    back: "#prepare",
    action: button("forms.add", () => add("checks"), ".primary"),
    body: [
      list,
      tokens,
      h("a.button", { href: `/gm/print/labels?lang=${language}`, target: "_blank" }, say("console.print_labels")),
    ],
    refresh,
    take: () => true,
  };
}
