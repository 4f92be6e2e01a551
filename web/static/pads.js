// Virtual pads: every button lays one tag on one pad.

import { padded } from "./common/padding.js";
import { rhythms, station, watch } from "./display.js";
import { h, language, redraw, reload, say } from "./dom.js";
import { guide } from "./guide.js";
import { shine } from "./light.js";

const SIDES = ["left", "right"];
const LOOK_EVERY = 3000;
const { tap, revision } = document.querySelector("nav").dataset;
const hint = document.getElementById("hint");
const all = (selector) => [...document.querySelectorAll(selector)];
let turn = Promise.resolve();
let wasEnrolling = true; // so that the first view fills the box

/** Sends taps one after another, so that a quick card cannot overtake its badge. */
function send(address, makeBody) {
  turn = turn
    .then(async () =>
      fetch(`${address}?lang=${language}`, { method: "POST", body: padded(JSON.stringify(await makeBody())) }),
    )
    .then(async (answer) => {
      if (!answer.ok) hint.textContent = (await answer.json()).message;
    })
    .catch(() => (hint.textContent = say("display.lost_connection")));
}

/** Shows what is in the box of tags, and gives the UID of a blank one. The demo has no box. */
async function openBox() {
  if (!all(".box").length) return randomUid();
  const { tags, blank } = await (await fetch(`/api/v1/tags/box?lang=${language}`)).json();
  for (const box of all(".box")) {
    redraw(box, tags, () =>
      tags.map(({ uid, label, revoked }) =>
        h(
          revoked ? "button.revoked" : "button",
          { onclick: ({ target }) => lay(target, () => ({ uid })) },
          revoked ? say("pads.revoked", { tag: label }) : label,
        ),
      ),
    );
  }
  return blank;
}

const refreshBox = () => openBox().catch(() => {}); // the display says when the connection is lost

function randomUid() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return [4, ...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Lays a tag on the pad of this button's side. `which()` gives its `uid` or its `tag`. */
function lay(button, which) {
  const { side } = button.closest(".tray").dataset;
  send(tap, async () => ({ station, side, ...(await which()) }));
  const trace = document.querySelector(`.pad[data-side=${side}] b`);
  // Others may be looking at this screen.
  trace.textContent = button.dataset.kind === "card" ? say("pads.a_card") : button.textContent;
  trace.animate({ opacity: [1, 1, 0] }, 1500);
}

for (const button of all(".tray button")) {
  const { kind, name } = button.dataset;
  button.onclick = () =>
    lay(button, async () => (kind === "blank" ? { uid: await openBox() } : { tag: { kind, name } }));
}

/** Loads the page again if the GM has changed the cast or the checks, once all taps are sent. */
async function followEdits() {
  if (document.hidden) return;
  const answer = await fetch("/api/v1/status");
  if (answer.ok && String((await answer.json()).cast_revision) !== revision) turn.then(reload);
}

setInterval(() => followEdits().catch(() => {}), LOOK_EVERY);
document.addEventListener("visibilitychange", refreshBox);
document.getElementById("skip")?.addEventListener("click", () => {
  send("/demo/skip", () => ({}));
  hint.textContent = say("pads.skipped");
});

/** The sides that could pay for a retest. A display is never told, so this asks as the GM. */
async function retesters() {
  const { stations } = await (await fetch(new URL("status", new URL(tap, location.href)))).json(); // beside `tap`
  const { pads } = stations.find(({ name }) => name === station);
  return SIDES.filter((side) => pads[side].may_retest);
}

let latest;
let mayRetest = { throw: null, sides: [] };

async function followTheThrow(number) {
  mayRetest = { throw: number, sides: [] };
  const sides = await retesters().catch(() => []);
  if (mayRetest.throw !== number) return;
  mayRetest.sides = sides;
  hint.textContent = guide(latest, sides);
}

watch((view) => {
  latest = view;
  if (view.throw && view.throw.number !== mayRetest.throw) followTheThrow(view.throw.number);
  for (const pad of all(".pad")) shine(pad.querySelector(".light"), view.pads[pad.dataset.side].light, rhythms);
  hint.textContent = guide(view, mayRetest.sides);
  const isEnrolling = SIDES.some((side) => view.pads[side].light === "enrol");
  if (isEnrolling || wasEnrolling) refreshBox();
  wasEnrolling = isEnrolling;
});
