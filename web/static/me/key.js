// The player's key: taken from the address, and then remembered out of sight.
//
// Each tab keeps its own in its history, so two characters can be open at once.

/** Runs `use` on the browser's storage, which a private window may refuse and the demo must not touch. */
export function stored(use) {
  try {
    return window === top ? use(localStorage) : null;
  } catch {
    return null;
  }
}

export const key = location.hash.slice(1) || history.state?.key || stored((kept) => kept.getItem("key"));
history.replaceState({ key }, "", location.pathname);
// A code that is scanned while the page is open changes only the fragment.
addEventListener("hashchange", () => location.reload());

export const rememberKey = () => stored((kept) => kept.setItem("key", key));

export function forgetKey() {
  stored((kept) => kept.getItem("key") === key && kept.removeItem("key"));
  history.replaceState(null, "");
}

/** Opens the page again with a key that was typed, or with a whole address that was pasted. */
export function useKey(typed) {
  history.replaceState({ key: typed.split("#").pop().replace(/\s/g, "") }, "");
  location.reload();
}

export const switchTo = (language) => location.replace(`/me?lang=${language}#${key ?? ""}`);
