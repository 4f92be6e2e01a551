// The player's key: kept in the address, and remembered by the browser.
//
// Only the address goes along to "Open in Safari" or to the home screen. Each tab holds one key at a time, so two
// tabs can hold two characters. Back leads to earlier addresses, whose keys may be somebody else's: they are ignored.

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
const keyOfTab = () => stored((_, tab) => tab.getItem("key")); // empty if it was forgotten
const inAddress = new URLSearchParams(location.hash.slice(1)).get(VEIL) ?? location.hash.slice(1);
// An address that was just scanned or typed has no state yet.
const kept = history.state ? keyOfTab() : null;

export const key = kept ?? (inAddress || stored((browser) => browser.getItem("key")) || "");
let held = key;

const showKey = () =>
  history.replaceState(history.state ?? { depth: 0 }, "", location.pathname + location.search + fragment(held));

stored((_, tab) => tab.setItem("key", key));
showKey();
// A code that is scanned while the page is open changes only the fragment. So does Back.
addEventListener("hashchange", () => (history.state ? showKey() : location.reload()));
// Back may also wake an earlier page just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && (keyOfTab() ?? key) !== key && location.reload());

export const rememberKey = () => stored((browser) => browser.setItem("key", key));

export function forgetKey() {
  stored((browser, tab) => {
    if (browser.getItem("key") === key) browser.removeItem("key");
    tab.setItem("key", "");
  });
  held = "";
  showKey();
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
