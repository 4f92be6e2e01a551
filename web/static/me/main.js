// A player's phone: picks the one scene that matters now.

import { h, say } from "../dom.js";
import { challenge, nextStep, verdict } from "./check.js";
import { switchTo, useKey } from "./key.js";
import { live, start } from "./line.js";
import { actions, checkButton, leave, menu } from "./menus.js";
import { choice, gift } from "./questions.js";
import { button, moveTimers, pair, show, tell } from "./screen.js";
import { sheet } from "./sheet.js";

const VERDICT_HELD = 4000; // before the next challenge may take its place

let unread = null; // the number of a verdict that stays on show until it is put away
let holding = null;
let lookedAway = null; // the step of a challenge during which the sheet was opened

const otherLanguage = () => button("other_language", () => switchTo(say("phone.other_code")));

/** The page of a phone that has no view: why not, and a box for a key if that would help. */
function door(why) {
  const input = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "aria-label": say("phone.key"),
    placeholder: say("phone.key"),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    useKey(input.value);
  };
  return {
    name: "door",
    body: [
      h("img.sign", { src: "/static/icon.svg", alt: "" }),
      h("p.prompt", { "data-why": why }, say(`phone.${why}`)),
      ["no_key", "wrong_key", "replaced"].includes(why) &&
        h(
          "form.stack",
          { onsubmit },
          input,
          button("open", () => {}, ".primary"),
        ),
    ],
    dock: otherLanguage(),
  };
}

/** Says why this player can start nothing now, if that is so. */
function hindrance(view) {
  const key = view.paused
    ? "display.wait_for_gm"
    : view.mode !== "play"
      ? "phone.look_only"
      : view.busy && "phone.busy";
  return key && h("p.hindrance", say(key));
}

function bringOut({ number }) {
  [unread, menu.scene] = [number, null];
  clearTimeout(holding);
  holding = setTimeout(() => {
    holding = null;
    draw();
  }, VERDICT_HELD);
}

function putAway() {
  unread = null;
  draw();
}

const stepOf = ({ challenge }) => `${challenge.id} ${challenge.round} ${challenge.awaits_cards}`;

function lookAway(step) {
  lookedAway = step;
  draw();
}

/** A challenge, or the sheet while its player looks at that. The next step brings the challenge back. */
function challengeOrSheet(view) {
  if (lookedAway === stepOf(view)) {
    return {
      name: "sheet",
      body: sheet(view),
      dock: [h("p.hindrance", nextStep(view)), button("back", () => lookAway(null), ".primary")],
    };
  }
  const now = challenge(view);
  return { ...now, body: [now.body, button("my_sheet", () => lookAway(stepOf(live.view)), ".aside")] };
}

function scene(view) {
  if (menu.scene || (view.challenge && !holding)) unread = null;
  const last = view.verdict?.number === unread && view.verdict;
  const urgent = view.choice
    ? choice(view, last)
    : view.challenge
      ? !last && challengeOrSheet(view)
      : view.gift && gift(view);
  if (urgent) {
    menu.scene = null;
    return view.paused ? { ...urgent, dock: hindrance(view) } : urgent;
  }
  if (menu.scene) return menu.scene;
  if (last)
    return {
      name: "verdict",
      body: verdict(last),
      dock: pair(button("my_sheet", putAway), !hindrance(view) && checkButton(view)),
    };
  return {
    name: "sheet",
    body: [sheet(view), pair(otherLanguage(), button("leave", leave))],
    dock: hindrance(view) || actions(view),
  };
}

function draw() {
  const { view, shut, offline, sending } = live;
  const now = view ? scene(view) : door(shut ?? "connecting");
  document.getElementById("offline").hidden = !offline;
  document.body.classList.toggle("sending", Boolean(sending));
  show(view && sending?.slow ? { ...now, dock: h("p.hindrance", say("phone.sending")) } : now);
}

/** Notes what has happened between two views. */
function takeNews(view, earlier) {
  const isNew = view.verdict?.number > (earlier?.verdict?.number ?? 0);
  // A phone that slept through the end of its check is still owed the verdict.
  if (isNew && (view.verdict.fresh || earlier?.challenge)) bringOut(view.verdict);
  if ((view.challenge && view.challenge.id !== earlier?.challenge?.id) || (view.choice && !earlier?.choice)) tell();
  if (earlier && view.notice && view.notice.serial !== earlier.notice?.serial) tell(view.notice.text);
  if (!earlier?.choice && view.choice) navigator.vibrate?.([200, 100, 200]);
  else if (!earlier?.challenge && view.challenge?.role === "target") navigator.vibrate?.(200);
}

menu.changed = draw;
start((earlier) => {
  if (live.view && live.view !== earlier) takeNews(live.view, earlier);
  draw();
});
setInterval(moveTimers, 250);
