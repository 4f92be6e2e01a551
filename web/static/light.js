// Plays on a node the same rhythm that the station plays on its LED.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const SHADES = 12; // a second, in a fade. Each is painted, by a Pi or from a phone's battery
// An LED at a tenth of its power looks about a third as bright.
const css = (colour) => `rgb(${colour.map((part) => Math.round(255 * Math.sqrt(part))).join(" ")})`;

export function shine(node, signal, rhythms) {
  if (node.dataset.signal === signal) return;
  node.dataset.signal = signal;
  const beats = rhythms[signal];
  const brightness = ([colour]) => Math.max(...colour);
  node.style.color = css(beats.reduce((a, b) => (brightness(b) > brightness(a) ? b : a))[0]);
  for (const animation of node.getAnimations()) animation.cancel();
  if (still.matches) return;

  const total = beats.reduce((sum, [, seconds]) => sum + seconds, 0);
  let elapsed = 0;
  const frames = beats.flatMap(([colour, seconds, fade], index) => {
    const start = elapsed;
    elapsed += seconds;
    const from = fade ? beats[(index || beats.length) - 1][0] : colour;
    return [
      { color: css(from), offset: Math.min(start / total, 1), easing: `steps(${Math.ceil(seconds * SHADES)})` },
      { color: css(colour), offset: Math.min(elapsed / total, 1) },
    ];
  });
  node.animate(frames, { duration: total * 1000, iterations: Infinity });
}
