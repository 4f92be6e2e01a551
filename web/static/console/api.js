// /api/v1, for a phone whose Wi-Fi comes and goes.

import { Declined, persist, request, sendOnce, Unanswered } from "../common/requests.js";
import { language, reload, say } from "../dom.js";
import { live } from "./live.js";

const TRIES = 3;
const PATIENCE = 15000;

export const at = (...parts) => parts.map(encodeURIComponent).join("/");

export const get = (path, query = {}) => persist(() => call(path, query, {}), { tries: TRIES }).catch(explain);

/**
 * Sends a change, which the station carries out only once. It refuses one that was made in another `history`,
 * that is before a restore. The other options are those of `sendOnce`.
 */
export function send(method, path, body = {}, /** @type {any} */ given = {}) {
  const { history = live.status?.history, ...own } = given;
  const options = { tries: TRIES, headers: history ? { "Station-History": history } : {}, ...own };
  return sendOnce((sent) => call(path, {}, sent), method, body, options).catch(explain);
}

export const upload = (path, form) =>
  persist(() => call(path, {}, { method: "POST", body: form }, 4 * PATIENCE), { tries: TRIES }).catch(explain);

function call(path, query, options, patience = PATIENCE) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return request(`/api/v1/${path}?${new URLSearchParams([...given, ["lang", language]])}`, options, patience);
}

function explain(error) {
  if (error instanceof Unanswered) throw new Declined({ error: "unreachable", message: say("console.unreachable") });
  if (error.error !== "stranger" && error.error !== "rescue") throw error;
  reload(); // which leads to the login page, or to the page that restores the game
  return new Promise(() => {});
}

/** Wraps `work` so that calls never overlap. One that is asked for meanwhile runs afterwards. */
export function oneAtATime(work) {
  let running = null;
  let again = false;
  return () => {
    again = true;
    running ??= (async () => {
      try {
        while (again) {
          again = false;
          await work();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}
