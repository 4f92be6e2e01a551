// What a player starts: a check, a power, a gift, or something of the Beast's or of their pools.
//
// Whatever costs something at once is asked about first, so no stray touch can spend it.

import { matching, searchBox } from "../common/search.js";
import { fill, h, say } from "../dom.js";
import { forgetKey, stored } from "./key.js";
import { get, live } from "./line.js";
import { act, button, pair, tell } from "./screen.js";

const TRIGGERS = ["rage", "hunger", "terror"];
const OWN = ["blood", "willpower", "heal", "wound"];
const NAMES_SHOWN = 30;
const FEW_NAMES = 10; // need no search
const RECENT_KEPT = 3;

/** The scene of the open menu, if there is one. It is made once, so nothing live moves it. */
export const menu = { scene: null, changed: null };
let others = null;
let recent = stored((kept) => kept.getItem("recent"))?.split(" ") ?? [];

function open(scene) {
  menu.scene = scene;
  tell();
  menu.changed();
}

const back = () => button("back", () => open(null));
const list = (name, rows) => open({ name, body: [h("h1", say(`phone.${name}`)), h(".choices", rows)], dock: back() });

async function finish(path, body) {
  const before = live.view.history[0]?.number;
  const taken = await act(path, body);
  if (live.sending) return;
  menu.scene = null;
  menu.changed();
  const [last] = live.view?.history ?? [];
  if (taken && last && last.number !== before && document.body.dataset.scene === "sheet") tell(last.text);
}

function confirm(title, detail, yes) {
  open({
    name: "confirm",
    body: [h("h1", title), h("p.prompt", detail)],
    dock: pair(back(), button("confirm", yes, ".primary")),
  });
}

function tokenButton(name) {
  const use = () => finish("/taps", { kind: "token", name });
  return (
    live.view.tokens.includes(name) &&
    button(name, () => confirm(say(`phone.${name}`), say(`phone.about_${name}`), use))
  );
}

/** The buttons under the sheet. */
export function actions(view) {
  const triggers = TRIGGERS.some((name) => view.tokens.includes(name));
  return [
    pair(
      tokenButton("calm") || (triggers && button("trigger", () => list("trigger", TRIGGERS.map(tokenButton)))),
      button("pools", () =>
        list("pools", [live.view.pools.blood.now > 0 && button("give", give), OWN.map(tokenButton)]),
      ),
    ),
    checkButton(view),
  ];
}

export const checkButton = (view) => view.checks.length > 0 && button("check", chooseCheck, ".primary");

function chooseCheck() {
  loadOthers().catch(() => {}); // so that the names are here by the next touch
  list(
    "check",
    live.view.checks.map((check) =>
      h(
        "button",
        {
          "data-do": check.id,
          onclick: () => (check.needs_target ? chooseOther(check.name, (other) => begin(check, other)) : begin(check)),
        },
        check.name,
        h(
          check.affordable ? "small" : "small.complaint",
          [check.power && say("phone.power"), check.cost].filter(Boolean).join(" · "),
        ),
      ),
    ),
  );
}

function begin(check, other) {
  const start = () => finish("/challenges", { check: check.id, target: other?.handle });
  if (check.power) confirm(check.name, [other?.name, check.cost].filter(Boolean).join(" · "), start);
  else start();
}

function give() {
  chooseOther(say("phone.give"), ({ handle, name }) =>
    confirm(say("phone.give"), say("phone.about_give", { name }), () => finish("/gifts", { to: handle })),
  );
}

async function loadOthers() {
  others = (await get("/others")).map((other) => ({ ...other, words: other.name }));
}

/** Asks who it is to be: the last few first, and anyone by a few letters. */
function chooseOther(title, chosen) {
  const names = h(".choices.names");
  const search = searchBox(say("phone.type_a_name"), draw);
  const age = ({ handle }) => recent.indexOf(handle) + 1 || Infinity;

  function choose(other) {
    recent = [...new Set([other.handle, ...recent])].slice(0, RECENT_KEPT);
    stored((kept) => kept.setItem("recent", recent.join(" ")));
    chosen(other);
  }

  function draw() {
    if (!others) return;
    const found = matching(
      [...others].sort((a, b) => age(a) - age(b) || 0),
      search.value,
    );
    search.hidden = others.length <= FEW_NAMES;
    fill(
      names,
      found.slice(0, NAMES_SHOWN).map((other) => h("button", { onclick: () => choose(other) }, other.name)),
      found.length > NAMES_SHOWN && h("p.quiet", say("phone.and_more", { number: found.length - NAMES_SHOWN })),
      !found.length && h("p.quiet", say("phone.nobody")),
    );
  }

  open({ name: "names", body: [h("h1", title), search, names], dock: back() });
  const known = JSON.stringify(others);
  draw();
  search.focus();
  // Someone may have joined the game since.
  loadOthers().then(
    () => known === JSON.stringify(others) || draw(),
    () => others || tell(say("phone.no_names"), true),
  );
}

export function leave() {
  confirm(say("phone.leave"), say("phone.about_leave"), () => {
    stored((kept) => {
      for (const item of ["key", "recent"]) kept.removeItem(item);
    });
    forgetKey();
    location.reload();
  });
}
