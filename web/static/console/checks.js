// The game's checks, each a tap away from its form.

import { h, language, redraw, say } from "../dom.js";
import { get } from "./api.js";
import { add, edit } from "./edit.js";
import { lacking } from "./tag-orders.js";

export function checks() {
  const [tokens, list] = [h("section"), h("section")];

  async function refresh() {
    const [all, { missing, in_use }] = await Promise.all([get("checks"), get("tags")]);
    redraw(list, all, () =>
      all.map(({ id, name, secret, default: isDefault }) =>
        h(
          "button.row",
          { onclick: () => edit("checks", id, name) },
          h(
            ".grow",
            h("strong", name),
            h(
              "small",
              [isDefault && say("forms.is_default"), secret && say("console.secret")].filter(Boolean).join(" · "),
            ),
          ),
        ),
      ),
    );
    redraw(
      tokens,
      missing.filter(({ kind }) => in_use && kind === "check"),
      (tags) => lacking(tags, ({ label }) => label),
    );
  }

  return {
    title: say("forms.checks"),
    back: "#prepare",
    action: h("button.primary", { onclick: () => add("checks") }, say("forms.add")),
    body: [
      list,
      tokens,
      h("a.button", { href: `/gm/print/labels?lang=${language}`, target: "_blank" }, say("console.print_labels")),
    ],
    refresh,
    take: () => true,
  };
}
