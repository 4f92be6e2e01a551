// The station's latest status, and the game clock that runs on between two of them.

import { minutes } from "../common/words.js";
import { embedded, h } from "../dom.js";

/** Whether this is a narrator's console, which leaves out what only the GM may use. */
export const { narrator } = embedded("kit");

export const live = {
  status: null,
  heardAt: 0,
  connected: false,
  seen: 0, // the number of the last entry that the GM can have read
  // Counts the breaks in what we have heard. Whatever was fetched before the last one is out of date.
  breaks: 0,
  lastOf: {}, // the number of the last entry of each type, or of its undo
};

/** Changes when `revision` does, and whenever a change may have been missed. */
export const edition = (revision = "revision") => `${live.breaks} ${live.status[revision]}`;

/** The alerts of those who are waiting for a narrator. */
export const summonses = () => live.status?.attention.filter(({ kind }) => kind === "npc" || kind === "call") ?? [];

export function now() {
  const { status, heardAt, connected } = live;
  return status.now + (status.paused || !connected ? 0 : (performance.now() - heardAt) / 1000);
}

export const countdown = (until) => h("time", { "data-until": until }, minutes(Math.ceil(until - now())));
export const stopwatch = (since) => h("time", { "data-since": since }, minutes(now() - since));

/** Updates every timer on the screen, and says whether a countdown has run out. */
export function moveTimers() {
  let expired = false;
  for (const timer of document.querySelectorAll("time[data-until], time[data-since]")) {
    const [until, since] = [timer.dataset.until, timer.dataset.since].map(Number);
    timer.textContent = minutes(until ? Math.ceil(until - now()) : now() - since);
    expired ||= until < now();
  }
  return expired;
}
