// The two cards of a check, as this player sees them.

import { reveal } from "../cards.js";
import { h, say, symbol } from "../dom.js";

const OTHER = { actor: "target", target: "actor" };

/** Both cards of a throw, face up. After a forfeit there are none: only the winner's, which was never shown. */
export function faceUp({ number, cards, forfeit = false, winner = "" }, { role, opponent }) {
  if (!cards.actor) return null; // a narrator recorded who won
  if (forfeit) return faceDown([winner === role, winner !== role], { opponent });
  const turned = [role, OTHER[role]].map((side) => reveal({ card: cards[side] ?? "relented" }));
  return table(turned, opponent, number);
}

/** The places of two cards that are awaited. One that is locked lies face down. */
export function faceDown(locked, { opponent }) {
  const places = locked.map((isIn) => h(isIn ? ".card.locked" : ".card", symbol(isIn ? "card-back" : "slot-card")));
  return table(places, opponent);
}

function table(cards, opponent, number) {
  const [mine, theirs] = cards;
  const own = h("figure.mine", mine, h("figcaption", say("phone.you")));
  const other = h("figure.theirs", theirs, h("figcaption", opponent ?? say("display.station")));
  return h(".table", { "data-number": number }, own, other);
}
