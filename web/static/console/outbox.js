// Orders that the station has not answered. They go one at a time, in the order given. Each stays in
// view, across dialogs and reloads, until the GM has been told what came of it.

import { newKey } from "../common/requests.js";
import { h, redraw, say } from "../dom.js";
import { send } from "./api.js";
import { cross } from "./fields.js";
import { live } from "./live.js";
import { stickerLines } from "./toast.js";

const PREFIX = "order ";
const SHOWN_AFTER = 1000;
const STALE = 120000; // after this an order is only asked about, and no longer carried out
const orders = new Map();
let queue = Promise.resolve();

/** @returns {[string, string[]]} what a done order did, and its stickers */
export const outcome = (answer, title) =>
  answer.sentence
    ? [`№${answer.number} ${answer.sentence}`, answer.stickers]
    : [say("console.was_done", { title }), []];

const isOver = ({ failure, done }) => Boolean(failure || done);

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
 * If nobody is watching, what came of it stays in view, and a declined one gives null.
 */
export function deliver({ title, method, path, body = {}, history = live.status?.history }, watched) {
  const place = Math.max(0, ...[...orders.values()].map((each) => each.place ?? 0)) + 1;
  const order = { key: newKey(), place, title, method, path, body, history, sent: Date.now() };
  keep(order);
  setTimeout(draw, SHOWN_AFTER + 50);
  return inTurn(order, watched);
}

/** Takes up the orders of an earlier page. */
export function resumeOrders() {
  const kept = Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => JSON.parse(localStorage[name]));
  for (const order of kept.sort((a, b) => a.place - b.place || a.sent - b.sent)) {
    keep(order);
    if (!isOver(order)) inTurn(order, () => false);
  }
  setTimeout(draw, SHOWN_AFTER + 50);
}

function inTurn(order, watched) {
  const answer = queue.then(() => pursue(order, watched));
  queue = answer.catch(() => {});
  return answer;
}

async function pursue(order, watched) {
  const { method, path, body, key, history, sent } = order;
  try {
    const answer = await send(method, path, body, { key, history, since: sent, stillMeant: STALE, tries: Infinity });
    live.seen = Math.max(live.seen, answer.number ?? 0);
    tellThoseWaiting(order, answer);
    if (watched()) forget(order);
    else keep({ ...order, done: outcome(answer, order.title) });
    return answer;
  } catch (error) {
    if (watched()) {
      forget(order);
      throw error;
    }
    keep({ ...order, failure: error.error === "changed" ? error.news : error.message });
    return null;
  }
}

/** A GM's own order is no news to their next ones, unless one is the same order given again. */
function tellThoseWaiting(done, answer) {
  const gist = ({ path, body: { reason, seen, own, ...rest } }) => JSON.stringify([path, rest]);
  const numbers = (answer.members ?? [answer]).map(({ number }) => number).filter(Boolean);
  for (const order of orders.values()) {
    if (isOver(order) || order.body.seen === undefined || gist(order) === gist(done)) continue;
    order.body.own = [...new Set([...(order.body.own ?? []), ...numbers])];
    keep(order);
  }
}

function draw() {
  const shown = [...orders.values()].filter((order) => isOver(order) || Date.now() - order.sent > SHOWN_AFTER);
  redraw(document.getElementById("outbox"), shown, () => shown.map(banner));
}

function banner(order) {
  const { title, failure, done } = order;
  const state = failure ? say("console.not_done", { why: failure }) : say("console.no_answer");
  return h(
    done ? ".banner.order.done" : ".banner.order",
    { role: "alert" },
    h(".grow", done ? [h("p", done[0]), stickerLines(done[1])] : h("p", h("b", title), " ", state)),
    isOver(order) && cross("console.dismiss", () => forget(order), ".bare"),
  );
}
