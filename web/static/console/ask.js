// Questions to the GM. Each is a dialog of its own, which no live update touches.

import { fill, h, say } from "../dom.js";
import { Declined, newKey, send } from "./api.js";

const TOAST_SHOWN = 7000;
const DOUBLE_TAP = 400;
let toastTimer;

export function toast(text, stickers = []) {
  const place = document.getElementById("toast");
  clearTimeout(toastTimer);
  fill(place, h(".toast", { onclick: () => fill(place) }, h("p", text), stickerLines(stickers)));
  toastTimer = setTimeout(fill, TOAST_SHOWN * (stickers.length ? 2 : 1), place);
}

export const stickerLines = (lines) => lines.map((line) => h("p.stickers", line));
const announce = (entry) => toast(`№${entry.number} ${entry.sentence}`, entry.stickers);

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) {
    open.close();
    open.remove();
  }
}

export function dialog(title, ...content) {
  closeDialogs();
  fill(document.getElementById("toast"));
  const close = h("button.bare", { type: "button", onclick: closeDialogs, "aria-label": say("console.close") }, "×");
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

/** `act(values, key)` talks to the station. If that is declined, the dialog says why and stays. */
export function ask(title, fields, act, { confirm = say("console.confirm"), done = announce } = {}) {
  const key = newKey();
  const complaint = h("p.complaint", { role: "alert" });
  const button = h("button.primary", { type: "submit" }, confirm);
  const form = h("form", { onsubmit: submit }, fields, h(".last", complaint, button));

  async function submit(event) {
    event.preventDefault();
    button.disabled = true;
    try {
      const answer = await act(Object.fromEntries(new FormData(form)), key);
      if (form.isConnected) closeDialogs();
      done(answer);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      complaint.textContent = error.message;
    } finally {
      button.disabled = false;
    }
  }

  dialog(title, form);
  return form;
}

/** The usual question: its answers, reshaped by `body` if need be, are posted to `path`. */
export function order(title, path, fields, { body = (values) => values, ...options } = {}) {
  return ask(title, fields, (values, key) => send("POST", path, body(values), key), options);
}
