// Virtual pads: every button lays one tag on one pad.

import { rhythms, station, watch } from "./display.js";
import { language, say } from "./dom.js";
import { shine } from "./light.js";

const { tap } = document.querySelector("nav").dataset;
const hint = document.getElementById("hint");
const all = (selector) => [...document.querySelectorAll(selector)];
let turn = Promise.resolve();
let played = false;

/** One after another, or a quick card could overtake its badge. */
function send(address, body) {
  turn = turn
    .then(() => fetch(`${address}?lang=${language}`, { method: "POST", body: JSON.stringify(body) }))
    .then(async (answer) => answer.ok || (hint.textContent = (await answer.json()).message))
    .catch(() => (hint.textContent = say("display.lost_connection")));
}

function blankUid() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return [4, ...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

for (const button of all(".tray button")) {
  const { side } = button.closest(".tray").dataset;
  const { kind, name } = button.dataset;
  button.onclick = () => {
    send(tap, { station, side, ...(kind === "blank" ? { uid: blankUid() } : { tag: { kind, name } }) });
    const trace = document.querySelector(`.pad[data-side=${side}] b`);
    // Others may be looking at this screen.
    trace.textContent = kind === "card" ? say("pads.a_card") : button.textContent;
    trace.animate({ opacity: [1, 1, 0] }, 1500);
  };
}

document.getElementById("skip")?.addEventListener("click", () => {
  send("/demo/skip", {});
  hint.textContent = say("pads.skipped");
});

/** What a newcomer should click next, until they have seen a verdict. */
function guide({ pads, verdict }) {
  played ||= Boolean(verdict);
  const side = ["left", "right"].find((each) => pads[each].status !== "locked") ?? "left";
  const kind = pads[side].status === "ready" ? "card" : "badge";
  const choices = all(`.tray[data-side=${side}] [data-kind=${kind}]`);
  const free = choices.find((button) => button.textContent !== pads.left.name);
  const next = played ? [] : kind === "card" ? choices : [free];
  for (const button of all(".tray button")) button.classList.toggle("next", next.includes(button));
  hint.textContent = say(played ? "pads.hint_more" : `pads.hint_${side}_${kind}`);
}

watch((view) => {
  for (const pad of all(".pad")) shine(pad.querySelector(".light"), view.pads[pad.dataset.side].light, rhythms);
  guide(view);
});
