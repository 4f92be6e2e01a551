// The menus that are open, one over another. The phone's own Back closes the top one.

import { complain } from "./screen.js";

/** Each of `open` is a function from the view to a scene. One that `stays` waits behind a question. */
export const menus = { open: [], changed: null };

function set(open) {
  menus.open = open;
  menus.changed();
}

export function enter(menu) {
  complain();
  set([...menus.open, menu]);
}

export const back = () => set(menus.open.slice(0, -1));
export const closeMenus = () => set(menus.open.filter((menu) => menu.stays));

// Back needs a place in the history for each menu, and one more so that a stray swipe does not leave
// the page. Browsers honour only the places that a touch has made.
addEventListener("click", () => {
  if (window !== top) return; // a frame shares its history with the page around it
  for (let depth = history.state?.depth ?? 0; depth <= menus.open.length; ) history.pushState({ depth: ++depth }, "");
});
addEventListener("popstate", back);
