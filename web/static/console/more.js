// The clock, the stations, and all that comes before and after a game.

import { named } from "../common/words.js";
import { embedded, h, language, redraw, say } from "../dom.js";
import { order } from "./ask.js";
import { showNarrators } from "./desk.js";
import { edit } from "./edit.js";
import { choice, note, reason, stepper } from "./fields.js";
import { live, narrator } from "./live.js";
import { choosePreset } from "./new-game.js";
import { setUpPhones } from "./phones.js";
import { stationCard } from "./stations.js";
import { foresight } from "./story.js";

const { demo, gm } = embedded("kit");
const POOLS = ["blood", "willpower", "health"];
const FILES = ["roster", "rules", "tags"];
const PRINTS = ["sheets", "badges", "cards", "labels", "guide", "pools"];

const section = (key, ...rows) => h("section", h("h3", say(`console.${key}`)), rows);
const screen = (key, href, detail) =>
  h("a.row", { href }, h(".grow", say(`console.${key}`)), detail && h("small", detail));
const page = (key, href) => h("a.row", { href, target: "_blank" }, say(`console.${key}`));

export function more() {
  const [clock, stations] = [h(".pair"), h(".stack")];

  function update() {
    const { paused, stations: all, broker } = live.status;
    redraw(clock, paused, () => [
      h("button", { onclick: pauseOrResume }, say(paused ? "console.resume" : "console.pause")),
      h("button", { onclick: skip }, say("console.move_clock")),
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
    h(
      "section",
      h("a.row", { href: "#messages" }, say("desk.messages")),
      h("a.row", { href: "#door" }, say("desk.door")),
      !narrator && h("button.row", { onclick: showNarrators }, say("desk.narrators")),
    ),
    !narrator && section("game_clock", clock),
    section("stations", stations),
    !narrator && [
      !demo && h("a.row", { href: "#machine" }, h(".grow", say("machine.title"), h("small", say("machine.about")))),
      h(
        "section",
        h("h3", say("forms.settings")),
        h("a.row", { href: "#checks" }, say("forms.checks")),
        h("a.row", { href: "#statuses" }, say("forms.statuses")),
        h("button.row", { onclick: choosePreset }, say("machine.preset")),
        h("button.row", { onclick: setUpPhones }, say("console.phones")),
        ["rules", "beast", "defaults", "display"].map((form) =>
          h("button.row", { onclick: () => edit(form, null, say(`forms.${form}`)) }, say(`forms.${form}`)),
        ),
      ),
      section(
        "files",
        screen("import", "#import"),
        FILES.map((file) => screen(`file_${file}`, `#file/${file}.yaml`, `${file}.yaml`)),
      ),
      section(
        "print",
        PRINTS.map((what) => page(`print_${what}`, `/gm/print/${what}?lang=${language}`)),
      ),
      section(
        "afterwards",
        page("report", `/gm/report?lang=${language}`),
        page("public_report", `/gm/report?public=1&lang=${language}`),
        screen("export", `/api/v1/export.csv?lang=${language}`),
        screen("backup", "/api/v1/backup"),
        !demo && screen("restore", `/gm/rescue?lang=${language}`),
        h("button.row", { onclick: newNight }, say("console.new_night")),
      ),
    ],
    narrator && note(say("desk.as_narrator")),
    gm && note(say("console.logged_in_as", { name: gm })),
    h(
      "form.pair",
      { method: "post", action: "/gm/logout" },
      h("a.button", { href: `/gm?lang=${say("console.other_code")}#more` }, say("console.other_language")),
      h("button", say("console.log_out")),
    ),
  ];
  return { body, update };
}

export function pauseOrResume() {
  const action = live.status.paused ? "resume" : "pause";
  const confirm = say(`console.${action}`);
  order(
    confirm,
    "clock",
    action === "pause" ? [note(say("console.pause_note")), reason("break", "dispute")] : reason("play_on"),
    { confirm, body: (values) => ({ ...values, action }) },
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
  const ways = ["reset", "carry", "apart"].map((way) => [way, say(`console.pools_${way}`)]);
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
