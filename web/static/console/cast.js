// Everyone in the game, and one character's page.

import { h, redraw, say } from "../dom.js";
import { at, get } from "./api.js";
import { checkAway } from "./away.js";
import * as correct from "./corrections.js";
import { entryList } from "./entries.js";
import { matching, note, searchBox } from "./fields.js";
import { live, named } from "./live.js";
import { asOfNow, everyone, marks, row } from "./roster.js";
import { enrol, manageTag } from "./tag-orders.js";

const MOST_ROWS = 100;
const MOST_PIPS = 15;

export function cast(id) {
  if (id) return character(id);
  const list = h("section");
  const search = searchBox(say("console.type_a_name"), show);
  let all = [];

  function show() {
    const found = matching(all, search.value);
    redraw(list, [found.slice(0, MOST_ROWS).map(asOfNow), found.length], ([shown, count]) => [
      shown.map((who) => row(who, marks(who))),
      count > shown.length && note(say("console.and_more", { number: count - shown.length })),
      !count && h("p.empty", say("console.nobody")),
    ]);
  }

  async function refresh() {
    all = await everyone();
    all.sort((a, b) => a.vessel - b.vessel || a.name.localeCompare(b.name));
    show();
  }

  return { tools: search, body: list, refresh };
}

function character(id) {
  const [title, top, kit] = [h("span"), h(".stack"), h("section")];
  const history = entryList({ character: id });
  let kitRevision;

  async function refresh() {
    history.refresh();
    let who;
    try {
      who = await get(at("characters", id));
    } catch (error) {
      if (error.error !== "not_in_game") throw error;
      title.textContent = id;
      return redraw(top, error.message, note);
    }
    title.textContent = who.name;
    redraw(top, who, () => [
      who.alias && note(say("console.known_as", { alias: who.alias })),
      marks(who),
      h(".gauges", Object.keys(who.pools).map((pool) => gauge(who, pool))),
      who.sheet && [actions(who), sheet(who.sheet)],
    ]);
    const { revision } = live.status;
    if (kitRevision !== revision) redraw(kit, await get("tags", { character: id }), tags);
    kitRevision = revision;
  }

  return { title, back: "#cast", body: [top, kit, h("h3", say("console.history")), history.node], refresh, take: (entry) => !(id in entry.names) };
}

function gauge(who, pool) {
  const { now, most } = who.pools[pool];
  const pips = most <= MOST_PIPS ? Array.from({ length: most }, (_, n) => h(n < now ? "i.full" : "i")) : [];
  return h(`button.gauge.${pool}`, { onclick: () => correct.recount(who, pool) },
    h("small", named(pool)), h("span", h("b", now), ` / ${most}`), h("span.pips", pips));
}

function actions(who) {
  const button = (key, act) => h("button", { onclick: () => act(who) }, say(`console.${key}`));
  const calmable = who.frenzy ? button("end_frenzy", correct.calm) : button("resist", correct.resist);
  return h(".actions",
    button("wound", correct.wound),
    button("heal", correct.heal),
    button("bonus", correct.bonus),
    (!who.sheet.mortal || who.frenzy) && [button("provoke", correct.provoke), calmable],
    button("new_check", () => checkAway(who.id)));
}

function sheet({ generation, disciplines, merits, extra, mortal, ...attributes }) {
  const lines = [
    [say("console.mortal"), mortal && say("console.yes")],
    [named("generation"), generation],
    [named("disciplines"), describe(disciplines)],
    [named("merits"), merits.join(", ")],
    ...Object.entries(extra),
  ];
  return h(".panel",
    h(".attributes", ["physical", "social", "mental"].map((each) => h("div", h("b", attributes[each]), h("small", named(each))))),
    h("dl", lines.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)])));
}

export const describe = (levels) => Object.entries(levels).map(([name, level]) => `${name} ${level ?? ""}`.trim()).join(", ");

function tags({ enrolled, missing }) {
  const short = (tag) => (tag.kind === "vessel" ? tag.label : named(tag.kind === "badge" ? "badge" : tag.name));
  return [
    h("h3", say("console.tags")),
    enrolled.map((tag) => h("button.row", { onclick: () => manageTag(tag) }, h(".grow", short(tag)), h("small", tag.uid))),
    missing.length > 0 && h("button.row", { onclick: () => enrol(missing) },
      h(".grow.complaint", say("console.lacks", { tags: missing.map(short).join(", ") })), h("b", say("console.enrol"))),
  ];
}
