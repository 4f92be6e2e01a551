// This machine: its readers, lights and backups, what is amiss with it, and its date, Wi-Fi and power.

import { named } from "../common/words.js";
import { h, redraw, say } from "../dom.js";
import { get, oneAtATime, send } from "./api.js";
import { announce, ask, toast } from "./ask.js";
import { edit } from "./edit.js";
import { button, line, note } from "./fields.js";
import { live } from "./live.js";
import { changeStation, findPads } from "./pad-search.js";
import { health } from "./stations.js";

const USUAL_LIGHTS = { left: { red: 17, green: 27, blue: 22 }, right: { red: 5, green: 6, blue: 13 } };
const USUAL_BUZZER = { pin: 12 };

const words = (key, values) => say(`machine.${key}`, values);
const section = (key, ...rows) => h("section.stack", h("h3", words(key)), rows);
const change = (key, values) =>
  button(`machine.${key}`, () => changeStation(values).then((entry) => entry && announce(entry)));

export function machine() {
  const [problems, settings, checked] = [h(".stack", note(words("looking"))), h(".stack"), h(".stack")];
  const again = button("machine.look_again", () => lookAgain());
  let form, found, faults;

  const lookAgain = oneAtATime(async () => {
    again.disabled = true;
    try {
      form = await get("forms/station");
      draw();
      found = await get("hardware");
      draw();
    } finally {
      again.disabled = false;
    }
  });

  function draw() {
    if (!found) return;
    const own = live.status.stations.find(({ name }) => name === found.station);
    const amiss = found.findings.filter(({ mark }) => mark === "mend");
    const states = ["left", "right"].map((side) => (own ? health(own, side) : "virtual"));
    const can = (what) => found.can.includes(what);
    redraw(problems, amiss, () => amiss.map(({ text }) => h(".alert", h("p", text))));
    redraw(settings, [form, found, states], () => [
      can("readers") && readers(form.values, found, states),
      can("pins") && signals(form.values),
      backups(form.values, found),
      section(
        "settings",
        button("machine.by_hand", () => edit("station", null, words("title"))),
        form.previous && change("take_back", form.previous),
      ),
      can("off") && system(found, lookAgain),
    ]);
    redraw(checked, found.findings, (findings) => findings.map(({ text }) => note(text)));
  }

  /** A reader that fails or recovers changes the findings. */
  function update() {
    const before = faults;
    faults = JSON.stringify(live.status.stations.map(({ pads }) => [pads.left.fault, pads.right.fault]));
    if (before && before !== faults) lookAgain();
  }

  return {
    title: words("title"),
    back: "#prepare",
    action: again,
    body: [problems, settings, h("details", h("summary", words("all_findings")), checked)],
    update,
    refresh: lookAgain,
    take: (entry) => entry.form !== "station",
  };
}

function readers(values, found, states) {
  function pad(side, place) {
    const kind = found.readers.find((reader) => reader.pad === side)?.kind;
    const state = states[place];
    return h(
      "p",
      h(`i.lamp.${state}`),
      `${named(side)}: `,
      [say(`console.pad_${state}`), kind && words(`kind_${kind}`)].filter(Boolean).join(" · "),
      state !== "virtual" && h("small.address", values.readers?.[side]),
    );
  }

  const spare = found.readers.filter((reader) => !reader.pad).map(({ kind }) => words(`kind_${kind}`));
  return section(
    "readers",
    values.readers && ["left", "right"].map(pad),
    spare.length > 0 && note(words("spare", { kinds: spare.join(", ") })),
    button("machine.find", findPads, ".primary"),
    live.status.stations.some(({ name }) => name !== found.station) && note(words("other_stations")),
  );
}

function signals({ leds, buzzer }) {
  const tryThem = () => send("POST", "hardware/signals").then(() => toast(words("trying")));
  return section(
    "signals",
    !(leds && buzzer) && note(words("usual_pins")),
    h(
      ".pair",
      leds ? change("no_lights", { leds: null }) : change("add_lights", { leds: USUAL_LIGHTS }),
      buzzer ? change("no_buzzer", { buzzer: null }) : change("add_buzzer", { buzzer: USUAL_BUZZER }),
    ),
    (leds || buzzer) && button("machine.try", tryThem),
  );
}

function backups(values, { stick, can }) {
  const place = values.backups?.copy_to;
  return section(
    "backups",
    place && note(place === stick ? words("on_stick") : words("in_folder", { place })),
    stick && place !== stick && change("stick", { "backups.copy_to": stick }),
    !place && !stick && note(words(can.includes("off") ? "no_stick" : "no_folder")),
    place && change("no_copies", { backups: null }),
  );
}

function system({ date, host, network }, lookAgain) {
  async function setDate() {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    await send("POST", "hardware/date", { seconds: Math.round(Date.now() / 1000), zone });
    toast(words("date_set"));
    lookAgain();
  }

  function joinWifi() {
    const address = new URL("/gm", location.href);
    address.hostname = `${host}.local`;
    address.protocol = "http:"; // the browser will warn again there, which the doorstep explains
    const fields = [line("name", words("network")), line("password", words("password"), [], { required: false })];
    for (const field of fields)
      Object.assign(field.querySelector("input"), { autocapitalize: "off", spellcheck: false });
    confirmOrder("wifi", fields, { address });
  }

  return section(
    "system",
    note(words("its_date", { date })),
    button("machine.date", setDate),
    network && note(network),
    button("machine.wifi", joinWifi),
    h(
      ".pair",
      ["restart", "off"].map((order) => button(`machine.${order}`, () => confirmOrder(order))),
    ),
  );
}

/** It is sent once, and never through the outbox, which would repeat it when the station is back. */
function confirmOrder(order, fields = [], values = {}) {
  ask(
    words(order),
    [fields, note(words(`${order}_note`, values))],
    (body) => send("POST", `hardware/${order}`, body, { tries: 1 }),
    { done: () => toast(words(`${order}_begun`)) },
  );
}
