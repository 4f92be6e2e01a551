// Orders that the station has not answered. Each stays in view, across dialogs and reloads, until
// it is known to be done or not done.

import { newKey } from "../common/requests.js";
import { h, redraw, say } from "../dom.js";
import { send } from "./api.js";
import { live } from "./live.js";
import { clearToast } from "./toast.js";

const PREFIX = "order ";
const SHOWN_AFTER = 1000;
const RETRY = 1000;
const STALE = 120000; // after this an order is only asked about, and no longer carried out
const orders = new Map();

function keep(order) {
  orders.set(order.key, order);
  try {
    localStorage[PREFIX + order.key] = JSON.stringify(order);
  } catch {} // a browser may keep nothing, and the order then lasts until a reload
  draw();
}

function forget({ key }) {
  orders.delete(key);
  localStorage.removeItem(PREFIX + key);
  draw();
}

/**
 * Sends an order until the station answers. If it is declined while `watched()`, that is thrown.
 * Otherwise it stays in view as not done, and the result is null.
 */
export function deliver({ title, method, path, body = {} }, watched) {
  const order = { key: newKey(), title, method, path, body, sent: Date.now() };
  keep(order);
  setTimeout(draw, SHOWN_AFTER + 50);
  return pursue(order, watched);
}

/** Takes up the orders of an earlier page. `done` is told of each that was carried out. */
export function resumeOrders(done) {
  for (const name of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    const order = JSON.parse(localStorage[name]);
    keep(order);
    if (!order.failure) pursue(order, () => false).then((answer) => answer && done(answer, order.title));
  }
}

async function pursue(order, watched) {
  for (;;) {
    const headers = Math.abs(Date.now() - order.sent) > STALE ? { "Idempotency-Ask": "only" } : {};
    try {
      const answer = await send(order.method, order.path, order.body, order.key, { tries: 1, headers });
      live.seen = Math.max(live.seen, answer.number ?? 0);
      forget(order);
      return answer;
    } catch (error) {
      if (error.error === "unreachable") {
        await new Promise((resume) => setTimeout(resume, RETRY));
      } else if (watched()) {
        forget(order);
        throw error;
      } else {
        clearToast();
        keep({ ...order, failure: error.error === "changed" ? error.news : error.message });
        return null;
      }
    }
  }
}

function draw() {
  const shown = [...orders.values()].filter(({ sent, failure }) => failure || Date.now() - sent > SHOWN_AFTER);
  redraw(document.getElementById("outbox"), shown, () =>
    shown.map((order) =>
      h(
        ".banner.order",
        { role: "alert" },
        h(
          "p.grow",
          h("b", order.title),
          " ",
          order.failure ? say("console.not_done", { why: order.failure }) : say("console.no_answer"),
        ),
        order.failure && h("button.bare", { "aria-label": say("console.dismiss"), onclick: () => forget(order) }, "×"),
      ),
    ),
  );
}
