// The line to the station, for a phone that sleeps and whose Wi-Fi comes and goes.

import { newKey, request, sendOnce } from "../common/requests.js";
import { language, say } from "../dom.js";
import { listen } from "../socket.js";
import { forgetKey, key, npc, rememberKey } from "./key.js";

const ME = npc ? `/api/v1/characters/${encodeURIComponent(npc)}/me` : "/api/v1/me";
const PATIENCE = 4000;
const STILL_MEANT = 3000; // after this, a touch that never arrived is not sent again
const KNOCK_AGAIN = 5000;

/** `shut` is why the station will not have this phone. `sending` is the touch that awaits its answer. */
export const live = { view: null, heardAt: 0, offline: false, shut: key || npc ? null : "no_key", sending: null };
let changed;
let undelivered = null;

/** Connects, and calls `onChange(earlierView)` whenever anything in `live` changes. */
export function start(onChange) {
  changed = onChange;
  changed(null);
  if (live.shut) return;
  connect();
  // A phone that wakes has not yet noticed that its socket is dead.
  document.addEventListener("visibilitychange", () => document.hidden || live.shut || refresh());
}

function set(news) {
  const earlier = live.view;
  Object.assign(live, news);
  changed(earlier);
}

function connect() {
  let refused = false;
  listen(
    "/me",
    {},
    {
      view(view) {
        if (!live.view) rememberKey();
        take(view);
        set({ offline: false, shut: null });
      },
      refused(why) {
        if (!["wrong_key", "phones_off", "throttled"].includes(why)) return;
        refused = true;
        if (why === "wrong_key") forgetKey();
        else setTimeout(connect, KNOCK_AGAIN);
        set({ shut: why === "wrong_key" && live.view ? "replaced" : why, view: null, offline: false });
      },
      stopped: () => refused,
      lost: () => set({ offline: true }),
    },
    npc ? { npc, language } : { key, language },
  );
}

/** Keeps a view, unless a later one has overtaken it. */
function take(view) {
  if (view.run !== live.view?.run || view.serial >= live.view.serial) set({ view, heardAt: Date.now() });
}

const refresh = () => get("").then(take, () => {});

/** Counts down `seconds` of the view. It goes by the date, since other clocks stop while a phone sleeps. */
export function left({ seconds, still = false }) {
  const passed = live.view.paused || still ? 0 : Math.max(Date.now() - live.heardAt, 0) / 1000;
  return Math.max(Math.ceil(seconds - passed), 0);
}

export const get = (path) => call(path, { headers: {} });

/** Like `get`, for a request that may be lost or repeated with no harm, and must stay out of the address. */
export const inquire = (path, body) => call(path, { method: "POST", headers: {}, body: JSON.stringify(body) });

/**
 * Sends one touch, and does not rest until it knows whether the station acted on it.
 * Throws Declined if it did not.
 */
export async function send(path, body) {
  // The same touch again keeps its key, in case the first is still on its way.
  const touch = JSON.stringify([path, body, live.view.history[0]?.number]);
  const once = undelivered?.touch === touch ? undelivered.once : newKey();
  undelivered = null;
  set({ sending: { ...body, slow: false } });
  const options = { key: once, stillMeant: STILL_MEANT, onMiss: () => set({ sending: { ...body, slow: true } }) };
  try {
    return take(await sendOnce((sent) => call(path, sent), "POST", body, options));
  } catch (error) {
    if (error.error === "not_done") {
      undelivered = { touch, once };
      error.message = say("phone.not_done");
    }
    if (error.error === "gone") await refresh(); // the screen was stale, so the socket may be dead
    throw error;
  } finally {
    set({ sending: null });
  }
}

function call(path, { headers, ...options }) {
  if (!npc) headers = { ...headers, Authorization: `Bearer ${key}` };
  return request(`${ME}${path}?language=${language}`, { ...options, headers }, PATIENCE);
}
