// Choosing another player: the last few first, and anyone by a few letters.

import { matching, searchBox } from "../common/search.js";
import { fill, h, say } from "../dom.js";
import { back, enter } from "./back.js";
import { get, live } from "./line.js";
import { button, complain, pair } from "./screen.js";

const NAMES_SHOWN = 30;
const FEW_NAMES = 10; // need no search

let others = null;

export async function loadOthers() {
  others = (await get("/others")).map((other) => ({ ...other, words: other.name }));
}

/** Calls `chosen` with one name at its touch, or, if there may be up to `most`, with all that were ticked. */
export function chooseOther(title, chosen, most = 1) {
  const ticked = new Map();
  const names = h(".choices.names");
  const search = searchBox(say("phone.type_a_name"), draw);
  const age = ({ handle }) => live.view.opponents.indexOf(handle) + 1 || Infinity;

  function row(other) {
    if (most === 1) return h("button", { onclick: () => chosen(other) }, other.name);
    const onclick = ({ target }) => {
      if (!ticked.delete(other.handle) && ticked.size < most) ticked.set(other.handle, other);
      target.ariaPressed = String(ticked.has(other.handle));
      count();
    };
    return h("button", { "aria-pressed": String(ticked.has(other.handle)), onclick }, other.name);
  }

  const next = button("next", () => chosen(...ticked.values()), true);
  function count() {
    next.textContent = say("phone.chosen", { number: ticked.size, most });
    next.disabled = !ticked.size;
  }

  function draw() {
    if (!others) return;
    const recentFirst = [...others].sort((a, b) => age(a) - age(b) || 0);
    const found = matching(recentFirst, search.value);
    const shown = Math.max(NAMES_SHOWN, most);
    search.hidden = others.length <= FEW_NAMES;
    fill(
      names,
      found.slice(0, shown).map((other) => row(other)),
      found.length > shown && h("p.quiet", say("phone.and_more", { number: found.length - shown })),
      !found.length && h("p.quiet", say("phone.nobody")),
    );
  }

  count();
  const dock = most === 1 ? button("back", back) : pair(button("back", back), next);
  enter(() => ({ name: "names", body: [h("h1", title), search, names], dock }));
  const known = JSON.stringify(others);
  draw();
  if (most === 1) search.focus();
  // Someone may have joined the game since.
  loadOthers().then(
    () => known === JSON.stringify(others) || draw(),
    () => others || complain(say("phone.no_names")),
  );
}
