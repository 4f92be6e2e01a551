// The player's key: kept in the address, and remembered by the browser.
//
// Only the address goes along to "Open in Safari" or to the home screen. It also lets two tabs hold two characters.

import { embedded } from "../dom.js";

/** The id of the NPC, if this page is in the console. It then has a login in place of a key. */
export const npc = embedded("npc");

// It pushes the key past the edge of a phone's address bar, away from a neighbour's eyes.
const VEIL = "this-address-is-your-secret-so-show-it-to-nobody";

/** Runs `use` on the browser's storage, which a private window may refuse and the demo must not touch. */
export function stored(use) {
  try {
    return window === top && !npc ? use(localStorage, sessionStorage) : null;
  } catch {
    return null;
  }
}

const fragment = (key) => (key ? `#${new URLSearchParams({ [VEIL]: key })}` : "");

// Back must not bring a forgotten key back. An address that was scanned has no state yet.
const forgotten = history.state && stored((_, tab) => tab.getItem("forgotten"));
const inAddress = new URLSearchParams(location.hash.slice(1)).get(VEIL) ?? location.hash.slice(1);
export const key = (!forgotten && inAddress) || stored((kept) => kept.getItem("key"));

history.replaceState(history.state ?? { depth: 0 }, "", location.pathname + location.search + fragment(key));
// A code that is scanned while the page is open changes only the fragment.
addEventListener("hashchange", () => location.reload());

export const rememberKey = () =>
  stored((kept, tab) => {
    kept.setItem("key", key);
    tab.removeItem("forgotten");
  });

export function forgetKey() {
  stored((kept, tab) => {
    if (kept.getItem("key") === key) kept.removeItem("key");
    tab.setItem("forgotten", "yes");
  });
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** Opens the page again with a key that was typed, or with a whole address that was pasted. */
export function useKey(typed) {
  history.replaceState(null, "", fragment(typed.split(/[#=]/).pop().replace(/\s/g, "")));
  location.reload();
}

export function switchTo(language) {
  const query = new URLSearchParams(location.search);
  query.set("lang", language);
  location.replace(`/me?${query}${location.hash}`);
}

/** Takes the code of a vessel out of the address, if that is what was scanned. */
export function takeVessel() {
  const code = new URLSearchParams(location.search).get("vessel");
  if (code) history.replaceState(history.state, "", location.pathname + location.hash);
  return code;
}
