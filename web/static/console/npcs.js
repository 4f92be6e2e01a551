// The NPCs, each on the players' own page. It stands in a frame, under a row of their names.

import { fill, h, language, redraw, say } from "../dom.js";
import { at } from "./api.js";
import { live } from "./live.js";
import { everyone } from "./roster.js";

export const phoneOf = (id) => `#${at("npcs", id)}`;

export function npcs(chosen) {
  const [calls, names, body] = [h("div"), h(".chips.npcs"), h(".npc")];
  let all = [];

  function choose(id) {
    chosen = id;
    history.replaceState(history.state, "", phoneOf(id));
    update();
  }

  function update() {
    // At the top, where it does not move an NPC's cards under the thumb.
    const call = live.status.attention.find(({ kind }) => kind === "call");
    redraw(calls, call?.text ?? null, (text) => text && h("a.banner.waits", { href: "#feed" }, h("p", text)));
    const waiting = live.status.attention.filter(({ kind }) => kind === "npc").map(({ character }) => character);
    const shown = all.find(({ id }) => id === (chosen ?? waiting[0])) ?? all[0];
    if (!shown) return;
    chosen = shown.id;
    const chip = ({ id, name }) =>
      h(
        "button",
        { "aria-pressed": String(id === chosen), "data-waits": waiting.includes(id), onclick: () => choose(id) },
        name,
      );
    const before = names.drawn;
    redraw(names, [all.map(({ id, name }) => id + name), waiting, chosen], () => all.map(chip));
    const wanted = names.querySelector("[data-waits]") ?? names.querySelector("[aria-pressed=true]");
    if (before !== names.drawn) wanted.scrollIntoView({ block: "nearest" });
    const src = `/gm/npc?${new URLSearchParams({ character: chosen, lang: language })}`;
    redraw(body, src, () => h("iframe", { src, title: shown.name }));
  }

  async function refresh() {
    all = (await everyone()).filter(({ npc }) => npc).sort((a, b) => a.name.localeCompare(b.name));
    if (all.length) return update();
    fill(names);
    redraw(body, null, () => h("p.empty", say("desk.no_npcs")));
  }

  return { tools: [calls, names], body, update, refresh };
}
