// Each station's health, and clearing its pads.

import { named } from "../common/words.js";
import { h, language, say } from "../dom.js";
import { at } from "./api.js";
import { order } from "./ask.js";
import { button, reason } from "./fields.js";
import { narrator } from "./live.js";

/** @returns {string} */
export function health(station, side) {
  const { fault, virtual } = station.pads[side];
  return !station.online ? "offline" : fault ? "fault" : virtual ? "virtual" : "ok";
}

function padLine(station, side) {
  const { name, locked } = station.pads[side];
  const state = health(station, side);
  return h(
    "p",
    h(`i.lamp.${state}`),
    `${named(side)}: `,
    [say(`console.pad_${state}`), name, locked && say("console.card_locked")].filter(Boolean).join(" · "),
  );
}

export function stationChip(station) {
  const states = ["left", "right"].map((side) => health(station, side));
  const worst = ["offline", "fault", "ok", "virtual"].find((state) => states.includes(state));
  return h(
    "button.station",
    { onclick: () => clearPads(station) },
    states.map((state) => h(`i.lamp.${state}`)),
    station.name,
    h("small", say(`console.pad_${worst}`)),
  );
}

export function stationCard(station) {
  const query = new URLSearchParams({ station: station.name, lang: language });
  const page = (key, path) => h("a.button", { href: `${path}?${query}`, target: "_blank" }, say(`console.${key}`));
  return h(
    ".panel",
    h("strong", station.name),
    padLine(station, "left"),
    padLine(station, "right"),
    h(
      ".pair",
      button("console.clear_pads", () => clearPads(station)),
      page("its_display", "/"),
    ),
    !narrator && (station.pads.left.virtual || station.pads.right.virtual) && page("virtual_pads", "/gm/pads"),
  );
}

function clearPads(station) {
  order(
    station.name,
    at("stations", station.name, "clear"),
    [padLine(station, "left"), padLine(station, "right"), reason("stuck", "left_early")],
    { confirm: say("console.clear_pads"), name: `${say("console.clear_pads")} · ${station.name}` },
  );
}
