// Questions to the GM. Each is a dialog of its own, which no live update touches.

import { Declined } from "../common/requests.js";
import { h, say } from "../dom.js";
import { live } from "./live.js";
import { deliver } from "./outbox.js";
import { clearToast, toast } from "./toast.js";

export { toast };

const DOUBLE_TAP = 400;
const SLOW = 2000;

export const announce = (entry, title) =>
  entry.sentence
    ? toast(`№${entry.number} ${entry.sentence}`, entry.stickers)
    : toast(say("console.was_done", { title }));

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) {
    open.close();
    open.remove();
  }
}

export function dialog(title, ...content) {
  closeDialogs();
  clearToast();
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

/**
 * Asks, and then calls `act(values, send)`, which gives the station's answer. If the station
 * declines, the dialog says why and stays. If the dialog is closed first, the outbox takes over.
 */
export function ask(title, fields, act, { confirm = say("console.confirm"), done = announce, name = title } = {}) {
  const complaint = h("p.complaint", { role: "alert" });
  const button = h("button.primary", { type: "submit" }, confirm);
  const form = h("form", { onsubmit: submit, onkeydown, oninput }, fields, h(".last", complaint, button));
  const send = (method, path, body) => deliver({ title: name, method, path, body }, () => form.isConnected);

  /** A refusal goes once the GM begins to mend it. */
  function oninput() {
    if (!button.disabled) complaint.textContent = "";
  }

  /** Enter only puts the phone's keyboard away. It must not confirm a form that is half filled in. */
  function onkeydown(event) {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    event.target.blur();
  }

  async function submit(event) {
    event.preventDefault();
    button.disabled = true;
    complaint.textContent = "";
    const slow = setTimeout(() => (complaint.textContent = say("console.waiting")), SLOW);
    try {
      const answer = await act(Object.fromEntries(new FormData(form)), send);
      if (!form.isConnected) return answer && announce(answer, name);
      closeDialogs();
      done(answer, name);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      clearToast();
      complaint.textContent = error.message;
    } finally {
      clearTimeout(slow);
      button.disabled = false;
    }
  }

  dialog(title, form);
  return form;
}

/**
 * Asks for an order, whose answers, reshaped by `body` if need be, are posted to `path`. If its
 * subject has changed since the dialog opened, the station says how, and the GM confirms again.
 */
export function order(title, path, fields, /** @type {any} */ { body = (values) => values, ...options } = {}) {
  let { seen } = live;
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
