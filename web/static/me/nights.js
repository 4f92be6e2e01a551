// What the player did and suffered on earlier nights.

import { h, say } from "../dom.js";
import { back, enter } from "./back.js";
import { get } from "./line.js";
import { button, complain } from "./screen.js";
import { line } from "./sheet.js";

export async function lookBack() {
  const nights = await get("/nights").catch(() => complain(say("phone.no_nights")));
  if (!nights) return;
  const told = ({ night, history }) =>
    h("section.history", h("h3", say("phone.night", { number: night })), h("ul", history.map(line)));
  enter(() => ({
    name: "sheet",
    body: [h("h1", say("phone.earlier_nights")), nights.map(told), !nights.length && h("p", say("phone.quiet_nights"))],
    dock: button("back", back, true),
  }));
}
