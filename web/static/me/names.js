// Choosing another player: the last few first, and anyone by a few letters.

import { matching, searchBox } from "../common/search.js";
import { fill, h, say } from "../dom.js";
import { back, enter } from "./back.js";
import { get, live } from "./line.js";
import { button, complain } from "./screen.js";

const NAMES_SHOWN = 30;
const FEW_NAMES = 10; // need no search

let others = null;

export async function loadOthers() {
  others = (await get("/others")).map((other) => ({ ...other, words: other.name }));
}

export function chooseOther(title, chosen) {
  const names = h(".choices.names");
  const search = searchBox(say("phone.type_a_name"), draw);
  const age = ({ handle }) => live.view.opponents.indexOf(handle) + 1 || Infinity;

  function draw() {
    if (!others) return;
    const recentFirst = [...others].sort((a, b) => age(a) - age(b) || 0);
    const found = matching(recentFirst, search.value);
    search.hidden = others.length <= FEW_NAMES;
    fill(
      names,
      found.slice(0, NAMES_SHOWN).map((other) => h("button", { onclick: () => chosen(other) }, other.name)),
      found.length > NAMES_SHOWN && h("p.quiet", say("phone.and_more", { number: found.length - NAMES_SHOWN })),
      !found.length && h("p.quiet", say("phone.nobody")),
    );
  }

  enter(() => ({ name: "names", body: [h("h1", title), search, names], dock: button("back", back) }));
  const known = JSON.stringify(others);
  draw();
  search.focus();
  // Someone may have joined the game since.
  loadOthers().then(
    () => known === JSON.stringify(others) || draw(),
    () => others || complain(say("phone.no_names")),
  );
}
