// Requests to the station, from the console or a player's phone, whose Wi-Fi comes and goes.

import { padded } from "./padding.js";

const BETWEEN_TRIES = 700;

/** The station's own answer, with its `error` code and `message`. */
export class Declined extends Error {
  error = "";
  /** @type {any[] | undefined} what is wrong with a file, line by line */
  problems;
  /** @type {string[] | undefined} what an edit would do to the game in play */
  consequences;

  constructor(answer) {
    super(answer.message);
    Object.assign(this, answer);
  }
}

/** No answer has come, so the station may or may not have heard. */
export class Unanswered extends Error {}

export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => String(part).padStart(10, "0")).join("-");

/** Makes one request, and gives its JSON. Throws Declined, or Unanswered after `patience` milliseconds. */
export async function request(address, options, patience) {
  const stop = new AbortController(); // iPhones before iOS 16 have no AbortSignal.timeout
  const timer = setTimeout(() => stop.abort(), patience);
  let response, answer;
  try {
    response = await fetch(address, { ...options, body: padded(options.body), signal: stop.signal });
    answer = await response.json();
  } catch {
    throw new Unanswered();
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Declined(answer);
  return answer;
}

/** Repeats `attempt` until the station answers, or `tries` are used up. `onMiss` is called before each repeat. */
export async function persist(attempt, { tries = Infinity, onMiss = () => {} } = {}) {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Unanswered) || tried >= tries) throw error;
    }
    onMiss();
    await new Promise((resume) => setTimeout(resume, BETWEEN_TRIES));
  }
}

/**
 * Sends a change through `call(options)` until the station answers. With the same `key` and body it acts only once.
 * `stillMeant` milliseconds after `since`, the station is only asked whether it has acted, and says "not_done" if not.
 */
export function sendOnce(call, method, body, /** @type {any} */ given = {}) {
  const { key = newKey(), since = Date.now(), stillMeant = Infinity, headers: own, ...repeats } = given;
  return persist(() => {
    const headers = { ...own, "Content-Type": "application/json", "Idempotency-Key": key };
    if (Math.abs(Date.now() - since) > stillMeant) headers["Idempotency-Ask"] = "only";
    return call({ method, headers, body: JSON.stringify(body) });
  }, repeats);
}
