// A check on the phone: the two cards, the hand to play from, and the verdict.

import { reveal } from "../cards.js";
import { h, say, symbol } from "../dom.js";
import { live } from "./line.js";
import { act, button, pair, timer } from "./screen.js";
import { stickers } from "./sheet.js";

const OTHER = { actor: "target", target: "actor" };

/** What the challenge waits for, and for how much longer. */
export const nextStep = (view) => [view.challenge.prompt, " ", timer((latest) => latest.challenge.seconds)];

export function challenge(view) {
  const {
    id,
    round,
    role,
    check,
    opponent,
    throw: thrown,
    awaits_cards,
    power,
    may_retest,
    may_cancel,
    retests,
  } = view.challenge;
  // The opponent is standing next to this phone, so the card lies face down before the station answers.
  const locked = view.challenge.locked || live.sending?.kind === "card";
  const open = thrown && !awaits_cards;
  const play = (kind, name) => () => act("/taps", { kind, name, challenge: id, round });
  const offer = (key, name, kind) => view.tokens.includes(name) && button(key, play("token", name), kind);
  const hand =
    !locked &&
    view.cards.length > 0 &&
    h(
      ".hand",
      view.cards.map((card) =>
        h("button", { "data-do": card, onclick: play("card", card) }, symbol(`card-${card}`), say(`display.${card}`)),
      ),
    );
  return {
    name: power ? "power" : "challenge",
    uninvited: role === "target",
    body: [
      heading(check, opponent && say(role === "actor" ? "phone.against" : "phone.challenged_by", { name: opponent })),
      open
        ? shown(thrown, role, opponent)
        : !power && table([locked, view.challenge.opponent_locked].map(faceDown), opponent),
      open && h(".result", h("p.so-far", `${soFar(thrown.outcome)} · ${say("display.not_final")}`), h("p", thrown.why)),
      h("p.prompt", nextStep(view)),
      retests && h("p.quiet", retests),
      view.frenzy && h("p.beast", `${say("display.frenzy")} · ${view.frenzy.title}`),
      view.waiting > 0 && h("p.quiet", say("phone.waiting", { number: view.waiting })),
    ],
    // Its buttons are for this throw of this challenge, and no other.
    dock: h(
      ".stack",
      { "data-for": `${id} ${round}` },
      pair(
        offer(role === "actor" ? "withdraw" : "decline", "cancel"),
        !locked && offer(open || power ? "accept" : "relent", "relent"),
        may_retest && offer("retest", "retest", ".primary"),
        may_cancel && !locked && offer("cancel_retest", "retest"),
      ),
      hand,
    ),
  };
}

export function verdict(last) {
  return [
    heading(last.check, `№${last.number}`, last.opponent && ` · ${say("phone.against", { name: last.opponent })}`),
    shown(last, last.role, last.opponent),
    h(
      ".result",
      { "data-mood": last.outcome },
      h("p.outcome", say(`phone.${last.outcome}`)),
      h("p", last.why),
      last.exceptional && h("b", say("display.exceptional")),
      last.text && h("i", last.text),
    ),
    stickers(last.stickers),
  ];
}

const soFar = (outcome) => say(outcome === "stood_in" ? "phone.stood_in" : `display.so_far_${outcome}`);
const heading = (check, ...detail) => h("header", h("h1", check), h("p.quiet", detail));
const faceDown = (locked) => h(locked ? ".card.locked" : ".card", symbol(locked ? "card-back" : "slot-card"));

/** Both cards of a throw, face up. */
export function shown({ number, cards }, role, opponent) {
  return table(
    [role, OTHER[role]].map((side) => reveal({ card: cards[side] ?? "relented" })),
    opponent,
    number,
  );
}

function table(cards, opponent, number) {
  const [mine, theirs] = cards;
  return h(
    ".table",
    { "data-number": number },
    h("figure.mine", mine, h("figcaption", say("phone.you"))),
    h("figure.theirs", theirs, h("figcaption", opponent ?? say("display.station"))),
  );
}
