// Messages from the narrators, and this player's call for one. Both have a strip of their own, which covers nothing.

import { clock } from "../common/words.js";
import { h, patch, say, symbol } from "../dom.js";
import { back, enter } from "./back.js";
import { get, live } from "./line.js";
import { act, button, complain, ignoreTouches } from "./screen.js";

const strip = document.getElementById("desk");
const where = h("input", { maxlength: 200, placeholder: say("phone.where"), "aria-label": say("phone.where") });
const close = h("button.close", { type: "button", "aria-label": say("phone.back"), onclick: () => offer(false) }, "×");
const form = h(
  "form.slip",
  { onsubmit: call },
  where,
  button("call_now", () => {}, true),
  close,
);
const heard = new Set();
let offered = false;
new ResizeObserver(chooseButton).observe(strip);

// These answer no question, so they hold at any step.
const tell = (path, body) => act(path, { ...body, step: undefined });

function offer(shown) {
  offered = shown;
  showDesk(live.view);
}

async function call(event) {
  event.preventDefault();
  if (!(await tell("/calls", { text: where.value }))) return;
  where.value = "";
  offer(false);
}

/** The first touch of a call. Beside a question there is room only for a bell. */
export function callButton(view) {
  if (!view.may_call || view.call) return null;
  const label = say("phone.call");
  const about = { "data-do": "call", "aria-label": label, onclick: () => offer(!offered) };
  return view.question ? h("button.bell", about, symbol("bell")) : h("button", about, label);
}

export function showDesk(view) {
  const { messages = [], call } = view ?? {};
  if (messages.some(({ id }) => !heard.has(id)) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  for (const { id } of messages) heard.add(id);
  strip.classList.toggle("tight", Boolean(view?.question));
  if (patch(strip, [messages.length > 0 && message(messages), call ? called(call) : view && offered && form]))
    ignoreTouches();
  chooseButton();
}

const heading = ({ by, time }) => `${by ?? say("phone.from_narrator")} · ${clock(time)}`;

/** Shows all of tonight's messages to this player, newest first. */
export async function readAgain() {
  const all = await get("/messages").catch(() => complain(say("phone.no_messages")));
  if (!all) return;
  const rows = all.reverse().map((each) => h("li", h("small", heading(each)), h("p", each.text)));
  const body = [h("h1", say("phone.messages")), h("section.history", h("ul", rows))];
  enter(() => ({ name: "sheet", body, dock: button("back", back, true) }));
}

function message([{ id, text, by, time }, ...later]) {
  const from = [heading({ by, time }), later.length > 0 && say("phone.more", { number: later.length })];
  const words = h("p", { onscroll: chooseButton }, h("small", from.filter(Boolean).join(" · ")), text);
  return h(
    ".slip.letter",
    { "data-id": id },
    words,
    button("read_on", () => words.scrollBy(0, 0.8 * words.clientHeight)),
    button("have_read", () => tell("/messages", { read: id })),
  );
}

/** No message is put away before its end has been in sight. */
function chooseButton() {
  const words = strip.querySelector(".letter p");
  words?.parentElement.classList.toggle("longer", words.scrollHeight - words.scrollTop > words.clientHeight + 4);
}

const called = ({ told, taken }) =>
  h(
    ".slip.called",
    h("p", told),
    button(taken ? "call_over" : "never_mind", () => tell("/calls/end", {})),
  );
