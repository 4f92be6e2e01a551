// Draws a station's public view. It knows nothing else, so it can give nothing away.

import { reveal } from "./cards.js";
import { embedded, fill, h, language, redraw, say, symbol } from "./dom.js";
import { shine } from "./light.js";
import { listen } from "./socket.js";

export const { station, rhythms } = embedded("stage");
const display = document.querySelector(".display");
const ROLES = { left: "actor", right: "target" };
const SLOTS = { fault: "slot-fault", paused: "slot-paused", enrol: "slot-badge" };

export function watch(onView = (_view) => {}, on = {}) {
  const cutOff = display.querySelector(".cut-off");
  listen(
    "/",
    { station, lang: language },
    {
      ...on,
      view(view) {
        cutOff.hidden = true;
        draw(view);
        onView(view);
      },
      lost: () => (cutOff.hidden = false),
    },
  );
  new ResizeObserver(resize).observe(display);
}

/** Sets the unit of every size. Older tablets have no `cqh` to do this in CSS. */
function resize() {
  display.style.setProperty("--u", `${Math.min(display.clientHeight, 0.62 * display.clientWidth) / 100}px`);
  fitText();
}

function draw(view) {
  const { verdict } = view;
  const shown = verdict ?? view.throw;
  const secret = verdict && say("display.secret_check");
  display.dataset.phase = view.throw ? "throw" : view.phase;
  display.classList.toggle("crowded", Boolean(shown) || view.owed.length > 0);
  display.querySelector(".check").textContent = verdict?.check ?? secret ?? view.check ?? "";
  display.querySelector(".number").textContent = verdict ? `№${verdict.number}` : "";
  redraw(
    display.querySelector(".epilogue"),
    [shown?.number, shown?.why, shown?.seconds],
    () =>
      shown && [
        h("span.why", shown.why),
        view.throw && h("b.unsettled", `${say("display.not_final")} · ${shown.seconds}`),
        shown.exceptional && h("b", say("display.exceptional")),
        shown.text && h("i", shown.text),
      ],
  );
  // An instruction of an earlier entry must not look like the cost of this verdict.
  fill(
    display.querySelector(".owed"),
    view.owed.map(({ number, text }) =>
      h(
        verdict && verdict.number !== number ? "p.stickers.earlier" : "p.stickers",
        h("small", `№${number}`),
        " ",
        text,
      ),
    ),
  );
  for (const half of display.querySelectorAll(".half")) {
    const { side } = half.dataset;
    const pad = view.pads[side];
    drawHalf(half, pad, shown && sideOf(shown, ROLES[side], Boolean(verdict)));
  }
  fitText();
}

function sideOf(verdict, role, final) {
  const standIn = role === "target" && verdict.stand_in;
  const outcome = verdict.winner === "draw" ? "draw" : verdict.winner === role ? "won" : "lost";
  return {
    name: verdict.names[role] ?? say(standIn ? "display.obstacle" : "display.station"),
    card: verdict.cards[role] ?? "relented",
    outcome: standIn ? "" : final ? outcome : `so_far_${outcome}`,
    standIn,
  };
}

function drawHalf(half, pad, result) {
  // The Beast does not wait for the cards to leave the screen.
  if (pad.choice) result = null;
  half.dataset.status = pad.status;
  half.dataset.mood = result ? result.outcome : pad.choice ? "choice" : pad.frenzy ? "frenzy" : "";
  half.querySelector(".role").textContent = say(`display.${pad.stands_in ? "for_obstacle" : ROLES[half.dataset.side]}`);
  half.querySelector(".name").textContent = result?.name ?? pad.name ?? "";
  shine(half.querySelector(".light"), pad.light, rhythms);

  const stage = half.querySelector(".stage");
  if (result) redraw(stage, { card: result.card }, reveal);
  else if (pad.choice) redraw(stage, pad.choice, countdown);
  else redraw(stage, slot(pad), symbol);

  const { notice, frenzy, choice, prompt } = pad;
  redraw(half.querySelector(".words"), [notice, frenzy, choice?.title, prompt, result], () => [
    result?.outcome && h("p.outcome", say(`display.${result.outcome}`)),
    result?.standIn && h("p.notice", say("display.played_by", { name: result.standIn })),
    choice && h("p.beast", choice.title),
    frenzy && [
      h("p.beast", `${say("display.frenzy")} · ${frenzy.title}`),
      // The answer to a tap takes the place of what the player has already read.
      !notice?.text && h("p.effect", frenzy.effect),
      h("p.rule", frenzy.rule),
    ],
    notice?.text && h(notice.refused ? "p.refusal" : "p.notice", notice.text),
    // A refusal says what to do instead.
    (!notice?.refused || choice) && h("p.prompt", prompt),
  ]);
}

function slot(pad) {
  if (SLOTS[pad.light]) return SLOTS[pad.light];
  if (pad.status === "locked") return "card-back";
  if (pad.frenzy) return "slot-beast";
  if (pad.vessel) return "slot-vessel";
  return pad.status === "ready" ? "slot-card" : "slot-badge";
}

function countdown({ seconds, of }) {
  const ring = { cx: 50, cy: 50, r: 46, pathLength: of };
  return h(
    "svg.countdown",
    { viewBox: "0 0 100 100" },
    h("circle", ring),
    h("circle.left", { ...ring, "stroke-dasharray": `${seconds} ${of}` }),
    h("text", { x: 50, y: 51 }, seconds),
  );
}

/** Shrinks long names and sentences until they fit. Words come last: they get the room that is left. */
function fitText() {
  const nodes = [...display.querySelectorAll(".name, .check, .epilogue, .owed"), ...display.querySelectorAll(".words")];
  for (const node of nodes) {
    const spills = () => node.scrollHeight > node.clientHeight + 2 || node.scrollWidth > node.clientWidth + 2;
    for (let scale = 1; scale > 0.35; scale *= 0.92) {
      node.style.setProperty("--scale", String(scale));
      if (!spills()) break;
    }
  }
  for (const stage of display.querySelectorAll(".stage")) {
    stage.classList.toggle("squeezed", stage.clientHeight < display.clientHeight / 12);
  }
}
