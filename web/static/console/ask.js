// Questions to the GM. Each is a dialog of its own, which no live update touches.

import { Declined } from "../common/requests.js";
import { h, say } from "../dom.js";
import { cross } from "./fields.js";
import { live } from "./live.js";
import { deliver, outcome } from "./outbox.js";
import { clearToast, toast } from "./toast.js";

export { toast };

const DOUBLE_TAP = 400;
const SLOW = 2000;
const NOTICED = 500;
let turn = 0; // counts the dialogs and screens that the GM has asked for

export const announce = (entry, title) => toast(...outcome(entry, title));

export function closeDialogs() {
  turn++;
  for (const open of document.querySelectorAll("dialog")) {
    open.close();
    open.remove();
  }
}

export function dialog(title, ...content) {
  closeDialogs();
  clearToast();
  const close = cross("console.close", closeDialogs, ".bare");
  // The heading takes the focus, or the phone's keyboard would cover the question.
  const node = h("dialog", h("header", h("h2", { tabindex: -1, autofocus: true }, title), close), content);
  node.onclose = () => node.remove();
  document.body.append(node);
  node.showModal();
  // Its button may lie just where the one that opened it did.
  node.style.pointerEvents = "none";
  setTimeout(() => (node.style.pointerEvents = ""), DOUBLE_TAP);
  return node;
}

/**
 * Waits for what a dialog needs. If the GM has turned to something else by then, it never returns,
 * so that no dialog opens by itself.
 */
export async function forDialog(loading) {
  let mine = ++turn;
  let waiting;
  const slow = setTimeout(() => {
    if (mine !== turn) return;
    waiting = dialog(say("console.loading"));
    mine = turn;
  }, NOTICED);
  await Promise.allSettled([loading]);
  clearTimeout(slow);
  if (mine !== turn || waiting?.open === false) await new Promise(() => {});
  if (waiting) closeDialogs();
  return loading;
}

/**
 * Asks, and then calls `act(values, send)`, which gives the station's answer. If the station
 * declines, the dialog says why and stays. If the dialog is closed first, the outbox takes over.
 * What it sends is refused if the game has been restored since it opened.
 */
export function ask(title, fields, act, /** @type {any} */ given = {}) {
  const { confirm = say("console.confirm"), done = announce, name = title, history = live.status.history } = given;
  const complaint = h("p.complaint", { role: "alert" });
  const yes = h("button.primary", { type: "submit" }, confirm);
  const form = h("form", { onsubmit: submit, onkeydown, oninput }, fields, h(".last", complaint, yes));
  const send = (method, path, body) => deliver({ title: name, method, path, body, history }, () => form.isConnected);

  /** A refusal goes once the GM begins to mend it. */
  function oninput() {
    if (!yes.disabled) complaint.textContent = "";
  }

  /** Enter only puts the phone's keyboard away. It must not confirm a form that is half filled in. */
  function onkeydown(event) {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    event.target.blur();
  }

  async function submit(event) {
    event.preventDefault();
    if (yes.disabled) return; // a form may have other buttons that submit it
    yes.disabled = true;
    complaint.textContent = "";
    const slow = setTimeout(() => (complaint.textContent = say("console.waiting")), SLOW);
    try {
      const answer = await act(Object.fromEntries(new FormData(form)), send);
      if (!form.isConnected) return; // the outbox tells of it
      closeDialogs();
      done(answer, name);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      clearToast();
      complaint.textContent = error.message;
    } finally {
      clearTimeout(slow);
      yes.disabled = false;
    }
  }

  dialog(title, form);
  return form;
}

/**
 * Asks for an order, whose answers, reshaped by `body` if need be, are posted to `path`. If its
 * subject has changed since the entry `seen`, the station says how, and the GM confirms again.
 */
export function order(title, path, fields, /** @type {any} */ given = {}) {
  let { body = (values) => values, seen = live.seen, ...options } = given;
  return ask(
    title,
    fields,
    (values, send) =>
      send("POST", path, { ...body(values), seen }).catch((error) => {
        seen = error.seen ?? seen;
        throw error;
      }),
    options,
  );
}
