// The list of stations, on a machine that has no pads of its own.

import { h, language, redraw, say } from "./dom.js";
import { listen } from "./socket.js";

const list = document.getElementById("stations");
const link = (station) => h("a.button", { href: `/?${new URLSearchParams({ station, lang: language })}` }, station);

listen(
  "/",
  { board: 1 },
  {
    stations: (names) =>
      redraw(list, names, () => (names.length ? names.map(link) : h("p.quiet", say("pads.no_stations")))),
    lost: () => redraw(list, null, () => h("p.complaint", say("display.lost_connection"))),
  },
);
