// Running a game from beyond the feed, and what comes after it.

import { named } from "../common/words.js";
import { embedded, h, language, redraw, say } from "../dom.js";
import { order } from "./ask.js";
import { button, choice, note, reason, stepper, worded } from "./fields.js";
import { live, narrator } from "./live.js";
import { action, link, page } from "./prepare.js";
import { stationCard } from "./stations.js";
import { foresight } from "./story.js";

const { demo, gm, version } = embedded("kit");
const POOLS = ["blood", "willpower", "health"];

const section = (key, ...rows) => h("section", h("h3", say(`console.${key}`)), rows);

export function more() {
  const [clock, stations] = [h(".pair"), h(".stack")];
  const door = link("desk.door", "#door");
  const forPlayers = page("console.public_report", `/gm/report?public=1&lang=${language}`);

  function update() {
    forPlayers.hidden = !live.status.has_public_play;
    const { paused, stations: all, broker } = live.status;
    door.hidden = live.status.phones === "off";
    redraw(clock, paused, () => [
      button(paused ? "console.resume" : "console.pause", pauseOrResume),
      button("console.move_clock", skip),
    ]);
    redraw(stations, [all, broker], () => [
      broker &&
        h(
          "p.quiet",
          h(broker.connected ? "i.lamp.ok" : "i.lamp.fault"),
          say(broker.connected ? "console.broker_up" : "console.broker_down", { number: broker.ignored }),
        ),
      all.map(stationCard),
    ]);
  }

  const body = [
    section("running", link("desk.messages", "#messages"), door),
    !narrator && clock,
    stations,
    !narrator &&
      section(
        "afterwards",
        page("console.report", `/gm/report?lang=${language}`),
        forPlayers,
        link("console.export", `/api/v1/export.csv?lang=${language}`),
        link("console.backup", "/api/v1/backup"),
        !demo && link("console.restore", `/gm/rescue?lang=${language}`),
        action("console.new_night", newNight),
      ),
    narrator && note(say("desk.as_narrator")),
    gm && note(say("console.logged_in_as", { name: gm })),
    h(
      "form.pair",
      { method: "post", action: "/gm/logout" },
      h("a.button", { href: `/gm?lang=${say("console.other_code")}#more` }, say("console.other_language")),
      h("button", say("console.log_out")),
    ),
    note(say("console.version", { version })),
  ];
  return { body, update };
}

export function pauseOrResume() {
  const way = live.status.paused ? "resume" : "pause";
  const confirm = say(`console.${way}`);
  order(
    confirm,
    "clock",
    way === "pause" ? [note(say("console.pause_note")), reason("break", "dispute")] : reason("play_on"),
    { confirm, body: (values) => ({ ...values, action: way }) },
  );
}

function skip() {
  const confirm = say("console.move_clock");
  order(
    confirm,
    "clock",
    [stepper("minutes", say("console.by_minutes"), 15, 1, 1440), note(say("console.skip_note")), reason("time_passes")],
    { confirm, body: ({ minutes, reason }) => ({ action: "skip", seconds: minutes * 60, reason }) },
  );
}

function newNight() {
  const confirm = say("console.new_night");
  const ways = worded("console.pools_", ["reset", "carry", "apart"]);
  const apart = h(
    ".stack",
    { hidden: true },
    POOLS.map((pool) => choice(pool, named(pool), [ways[0], ["carry", say("console.pool_carry")]])),
  );
  const body = ({ pools, story, reason, ...each }) =>
    pools === "apart"
      ? { pools: "carry", reset: POOLS.filter((pool) => each[pool] === "reset"), story, reason }
      : { pools, story, reason };
  const next = foresight();
  const form = order(
    confirm,
    "nights",
    [
      note(say("console.night_note")),
      choice("pools", say("console.pools"), ways),
      apart,
      next.content,
      reason("next_night", "rehearsal"),
    ],
    { confirm, body },
  );

  function fit() {
    apart.hidden = form.elements.pools.value !== "apart";
    next.refresh(body(/** @type {any} */ (Object.fromEntries(new FormData(form)))));
  }

  form.addEventListener("change", fit);
  fit();
}
