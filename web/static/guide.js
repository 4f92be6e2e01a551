// The guide of the virtual pads: it lights what a newcomer should click next, and gives a hint.

import { say } from "./dom.js";

const SIDES = ["left", "right"];
const all = (selector) => [...document.querySelectorAll(selector)];
const buttons = (side, kind) => all(`.tray[data-side=${side}]:enabled [data-kind=${kind}]`);
const tokens = (side, ...names) => buttons(side, "token").filter(({ dataset }) => names.includes(dataset.name));
let played = false;

/** Lights the buttons for this view, and gives the hint. `retesters` are the sides whose sheets allow a retest. */
export function guide(view, retesters = []) {
  played ||= Boolean(view.verdict);
  const { hint, next = [] } = nextStep(view, retesters);
  for (const button of all(".tray button")) button.classList.toggle("next", next.includes(button));
  return hint ? say(`pads.hint_${hint}`) : "";
}

/** The Beast, retests and powers are always guided. A plain check is, until one has had its verdict. */
function nextStep({ pads, paused, check, throw: thrown }, retesters) {
  const lit = (...lights) => SIDES.filter((side) => lights.includes(pads[side].light));
  const blanks = lit("enrol").flatMap((side) => buttons(side, "blank"));
  if (blanks.length) return { hint: "enrol", next: blanks };
  if (paused || lit("fault", "enrol").length) return {};
  const choosing = SIDES.find((side) => pads[side].choice);
  if (choosing) return { hint: "resist", next: tokens(choosing, "willpower") };
  const doubted = SIDES.find((side) => pads[side].needs_badge);
  if (doubted) return { hint: "badge_again", next: badge(pads, doubted) };
  if (thrown) {
    const able = lit("retest").filter((side) => retesters.includes(side));
    const next = [
      ...able.map((side) => tokens(side, "retest")),
      ...lit("retest").map((side) => tokens(side, "relent")),
    ];
    return { hint: able.length ? "retest" : "accept", next: next.flat() };
  }
  if (pads.left.seconds || pads.right.seconds) {
    return { hint: "play_again", next: lit("ready").flatMap((side) => buttons(side, "card")) };
  }
  if (all(".powers button").some((power) => power.textContent === check)) {
    return { hint: "power", next: badge(pads, "right") };
  }
  if (played) return { hint: all(".powers").length ? "more_powers" : "more" };
  const side = SIDES.find((each) => pads[each].status !== "locked") ?? "left";
  if (isSeated(pads[side])) return { hint: `${side}_card`, next: buttons(side, "card") };
  return { hint: `${side}_badge`, next: badge(pads, side) };
}

const isSeated = (pad) => pad.name && !pad.vessel;

/** One badge that this pad will accept: that of its player, or else of anyone who is not across. */
function badge(pads, side) {
  const [pad, across] = [pads[side], pads[side === "left" ? "right" : "left"]];
  const fits = ({ dataset }) => (isSeated(pad) ? dataset.shown === pad.name : dataset.shown !== across.name);
  return buttons(side, "badge").filter(fits).slice(0, 1);
}
