// The list of stations, on a machine that has no pads of its own.

import { h, language, redraw, say } from "./dom.js";
import { listen } from "./socket.js";

const list = document.getElementById("stations");

const link = ([station, online]) =>
  h(
    "a.button",
    { href: `/?${new URLSearchParams({ station, lang: language })}` },
    station,
    !online && h("small.complaint", say("pads.cut_off")),
  );

const links = (stations) => (stations.length ? stations.map(link) : h("p.quiet", say("pads.no_stations")));

listen(
  "/",
  { board: 1 },
  {
    stations: (online) => redraw(list, Object.entries(online), links),
    lost: () => redraw(list, null, () => h("p.complaint", say("display.lost_connection"))),
  },
);
