// The members of a combat in their order, as a display and a phone show them.

import { h } from "../dom.js";

const MOST_SHOWN = 8;

/** In a crowd, it shows the stretch of the order that begins just before the turn. */
export function order(members) {
  const turn = members.findIndex((each) => each.turn);
  const start = Math.max(Math.min(turn - 1, members.length - MOST_SHOWN), 0);
  const shown = members.slice(start, start + MOST_SHOWN);
  return h(
    "ol.order",
    start > 0 && h("li", "…"),
    shown.map(({ name, turn, you, leaving }) =>
      h("li", { "data-turn": turn, "data-you": you, "data-leaving": leaving }, name),
    ),
    start + MOST_SHOWN < members.length && h("li", "…"),
  );
}
