// A card that turns over, for the display and for phones.

import { h, say, symbol } from "./dom.js";

export function reveal({ card }) {
  const face = symbol(`card-${card}`);
  face.append(h("text", { x: 50, y: 125 }, say(`display.${card}`)));
  return h(".card", { "data-card": card }, h(".turning", symbol("card-back"), face));
}
