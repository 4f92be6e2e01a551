// A short message at the bottom of the screen. It goes as soon as the GM does anything else.

import { fill, h } from "../dom.js";

const SHOWN = 7000;
const DOUBLE_TAP = 400;
const place = document.getElementById("toast");
let timer, shownAt;

export const stickerLines = (lines) => lines.map((line) => h("p.stickers", line));
export const clearToast = () => fill(place);

export function toast(text, stickers = []) {
  clearTimeout(timer);
  fill(place, h(".toast", { onclick: clearToast }, h("p", text), stickerLines(stickers)));
  timer = setTimeout(clearToast, SHOWN * (stickers.length ? 2 : 1));
  shownAt = performance.now();
}

for (const event of ["click", "input", "touchmove", "wheel"]) {
  addEventListener(event, () => performance.now() - shownAt > DOUBLE_TAP && clearToast(), {
    capture: true,
    passive: true,
  });
}
