// Enrolment as it goes, and whose kit is incomplete.

import { matching, searchBox } from "../common/search.js";
import { term } from "../common/words.js";
import { h, redraw, say, symbol } from "../dom.js";
import { get, send } from "./api.js";
import { button, note, opener } from "./fields.js";
import { live } from "./live.js";
import { everyone } from "./roster.js";
import { assignTag, emptyBox, enrol, enrolSpares, manageTag, prove } from "./tag-orders.js";

const MOST_ROWS = 60;

export const stopEnrolment = () => send("DELETE", "enrolment");

export function tags() {
  const [top, kits, found] = [h(".stack"), h("section"), h("section")];
  const search = searchBox(say("console.find_tag"), update);
  let known;

  function update() {
    const { enrolment } = live.status;
    if (!known) return;
    const { enrolled, missing, names, from_box } = known;
    top.hidden = Boolean(search.value) && !enrolment;
    kits.hidden = Boolean(search.value);
    redraw(top, enrolment ?? [enrolled.length, missing.length, from_box], () =>
      enrolment ? progress(enrolment) : overview(known),
    );
    redraw(kits, [missing, [...names]], () => known.in_use && incomplete(missing, names));
    const options = enrolled.map((tag) => ({
      ...tag,
      words: `${tag.label} ${tag.uid} ${tag.uid.replaceAll(":", "")}`,
    }));
    const searching = search.value && !enrolment?.on;
    redraw(
      found,
      searching && matching(options, search.value).slice(0, MOST_ROWS),
      (shown) =>
        shown && [
          shown.map((tag) =>
            h("button.row", { onclick: () => manageTag(tag) }, h(".grow", tag.label), h("small", tag.uid)),
          ),
          !shown.length && h("p.empty", say("console.none_found")),
        ],
    );
  }

  async function refresh() {
    const [lists, holders] = await Promise.all([get("tags"), everyone()]);
    known = { ...lists, names: new Map(holders.map(({ id, name }) => [id, name])) };
    update();
  }

  return {
    back: "#prepare",
    tools: search,
    body: [top, found, kits],
    update,
    refresh,
    take: () => true,
    showsEnrolment: () => true,
  };
}

function overview({ enrolled, missing, from_box, in_use }) {
  const state = missing.length ? "missing" : "all_enrolled";
  return [
    h(
      ".panel.centred",
      h("h2", say(`console.${in_use ? state : "no_tags"}`, { number: missing.length })),
      note(say(`console.${in_use ? "enrolled" : "no_tags_note"}`, { number: enrolled.length })),
      missing.length > 0 && button("console.enrol_missing", () => enrol(), ".primary"),
    ),
    h(".pair", button("console.prove", prove), button("console.spares", enrolSpares)),
    from_box > 0 && [
      note(say("console.box_note", { number: from_box })),
      button("console.empty_box", () => emptyBox(from_box)),
    ],
  ];
}

export function progress({
  station,
  side,
  mode,
  on,
  step,
  steps,
  enrolled,
  next,
  card,
  in_public,
  news,
  refused,
  uid,
}) {
  const move = (way) => () => send("POST", `enrolment/${way}`, { step });
  const proof = mode === "proof";
  const isVirtual = live.status.stations.find(({ name }) => name === station)?.pads[side].virtual;
  const tapBlank = async () => send("POST", "taps", { station, side, uid: (await get("tags/box")).blank });
  return h(
    ".panel.centred.walk",
    note(`${station}, ${term(side)}`),
    !proof && [
      h("progress", { value: step, max: steps }),
      note(say("console.progress", { step: Math.min(step + 1, steps), steps })),
    ],
    h(
      ".wanted",
      on && card && symbol(`card-${card}`),
      h(
        "h2.grow",
        !on ? say("console.walk_over") : proof ? say("console.tap_any_tag") : next[0],
        on && in_public && in_public !== next[0] && h("small", say("console.shown_as", { alias: in_public })),
      ),
    ),
    !proof &&
      h(
        "p.quiet.then",
        !on
          ? say("console.enrolled", { number: enrolled })
          : next[1]
            ? say("console.then", { tag: next[1] })
            : say("console.tap_it"),
      ),
    h(refused ? "p.news.refused" : "p.news", { role: "status" }, news),
    on && !proof && isVirtual && button("console.tap_blank", tapBlank),
    proof && refused && button("console.assign", () => assignTag(uid)),
    !proof &&
      h(
        ".pair",
        button("console.step_back", move("back"), "", { disabled: step === 0 }),
        button("console.skip", move("skip"), "", { disabled: step === steps }),
      ),
    button(on ? "console.stop" : "console.done", stopEnrolment, ".primary"),
  );
}

function incomplete(missing, names) {
  const kits = new Map();
  for (const tag of missing) {
    const owner = tag.kind === "badge" ? tag.name : tag.owner;
    kits.set(owner, [...(kits.get(owner) ?? []), tag]);
  }
  const short = (tag) => (tag.kind === "badge" ? term("badge") : tag.owner ? term(tag.name) : tag.label);
  const row = ([owner, lacking]) =>
    opener(names.get(owner) ?? say("console.station_kit"), lacking.map(short).join(", "), () => enrol(lacking));
  return (
    kits.size > 0 && [
      h("h3", `${say("console.incomplete")} · ${kits.size}`),
      [...kits].slice(0, MOST_ROWS).map(row),
      kits.size > MOST_ROWS && note(say("console.and_more", { number: kits.size - MOST_ROWS })),
    ]
  );
}
