// /api/v1, for a phone whose Wi-Fi comes and goes.

import { Declined, newKey } from "../common/requests.js";
import { language, reload, say } from "../dom.js";

const TRIES = 3;
const PATIENCE = 15000;

export const at = (...parts) => parts.map(encodeURIComponent).join("/");

export function get(path, query = {}) {
  return call(path, query, {});
}

/** Sends a change. With the same key and body the station acts only once, so trying again is safe. */
export function send(method, path, body = {}, key = newKey(), { tries = TRIES, headers = {} } = {}) {
  headers = { "Content-Type": "application/json", "Idempotency-Key": key, ...headers };
  return call(path, {}, { method, headers, body: JSON.stringify(body) }, PATIENCE, tries);
}

export const upload = (path, form) => call(path, {}, { method: "POST", body: form }, 4 * PATIENCE);

async function call(path, query, options, patience = PATIENCE, most = TRIES) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const address = `/api/v1/${path}?${new URLSearchParams([...given, ["lang", language]])}`;
  for (let tries = 1; tries <= most; tries++) {
    let response, answer;
    try {
      response = await fetch(address, { ...options, signal: AbortSignal.timeout?.(patience) });
      answer = await response.json();
    } catch {
      await new Promise((resume) => setTimeout(resume, 400 * tries));
      continue;
    }
    if (response.ok) return answer;
    if (response.status !== 401 && answer.error !== "rescue") throw new Declined(answer);
    reload(); // which leads to the login page, or to the page that restores the game
    await new Promise(() => {});
  }
  throw new Declined({ error: "unreachable", message: say("console.unreachable") });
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
