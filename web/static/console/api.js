// /api/v1, for a phone whose Wi-Fi comes and goes.

import { persist, request, sendOnce } from "../common/requests.js";
import { language, reload, say } from "../dom.js";
import { live } from "./live.js";

const TRIES = 3;
const PATIENCE = 15000;

export const at = (...parts) => parts.map(encodeURIComponent).join("/");

export const get = (path, query = {}) => persist(() => call(path, query, {}), { tries: TRIES });

/**
 * Sends a change, which the station carries out only once. It refuses one that was made in another `history`,
 * that is before a restore. The other options are those of `sendOnce`.
 */
export function send(method, path, body = {}, /** @type {any} */ given = {}) {
  const { history = live.status?.history, ...options } = given;
  const headers = history ? { "Station-History": history } : {};
  return sendOnce((sent) => call(path, {}, sent), method, body, { tries: TRIES, headers, ...options });
}

export const upload = (path, form) =>
  persist(() => call(path, {}, { method: "POST", body: form }, 4 * PATIENCE), { tries: TRIES });

async function call(path, query, options, patience = PATIENCE) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const address = `/api/v1/${path}?${new URLSearchParams([...given, ["lang", language]])}`;
  try {
    return await request(address, options, patience);
  } catch (error) {
    if (error.error === "unreachable") error.message = say("console.unreachable");
    if (error.error !== "stranger" && error.error !== "rescue") throw error;
    reload(); // which leads to the login page, or to the page that restores the game
    await new Promise(() => {});
  }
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
