// What comes uninvited and wants an answer: the Beast, and an offer of blood.

import { h, say, symbol } from "../dom.js";
import { shown } from "./check.js";
import { button, pair, timer, token } from "./screen.js";

/** `verdict` is the check that woke the Beast, if this phone has yet to show it. */
export function choice(view, verdict) {
  const { title, effect, cost } = view.choice;
  return {
    name: "choice",
    uninvited: true,
    body: [
      verdict ? shown(verdict, verdict.role, verdict.opponent) : h(".sign", symbol("slot-beast")),
      h("h1.beast", title),
      h(
        "p.large",
        timer((latest) => latest.choice.seconds),
      ),
      h("p", say("phone.or_else", { effect })),
      h("p.quiet", say("phone.resist_cost", { cost, now: view.pools.willpower.now })),
    ],
    dock:
      view.mode === "play"
        ? [button("give_in", () => token("give_in")), button("resist", () => token("willpower"), ".primary")]
        : h("p.prompt", say("phone.resist_at_a_pad")),
  };
}

export function gift({ gift: { incoming, name } }) {
  return {
    name: "gift",
    uninvited: incoming,
    body: [
      h(".sign", symbol("slot-vessel")),
      h("h1", name),
      h(
        "p.prompt",
        say(incoming ? "phone.offers_blood" : "phone.offered_blood"),
        " ",
        timer((latest) => latest.gift.seconds),
      ),
    ],
    dock: pair(
      button(incoming ? "decline" : "withdraw", () => token("cancel")),
      incoming && button("drink", () => token("feed"), ".primary"),
    ),
  };
}
