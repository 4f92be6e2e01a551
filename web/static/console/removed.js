// Characters who were removed, and the way to bring one back.

import { Declined } from "../common/requests.js";
import { fill, h, say } from "../dom.js";
import { at, get, send } from "./api.js";
import { toast } from "./ask.js";
import { button, note } from "./fields.js";
import { pageOf } from "./roster.js";

/** A folded list. It is fetched only when opened, since the station has to read old rosters. */
export function removedCharacters() {
  const list = h("section");
  const node = h("details", { ontoggle: load }, h("summary", say("importing.removed")), list);

  async function load() {
    if (!node.open) return;
    const all = await get("removed");
    fill(list, all.length ? all.map(row) : note(say("importing.nobody_removed")));
  }

  function row({ id, name }) {
    const spoken = { "aria-label": say("importing.bring_back_one", { name }) };
    const bring = button("importing.bring_back", () => bringBack(id), "", spoken);
    return h(".row", h(".grow", name), bring);
  }

  async function bringBack(id) {
    list.inert = true;
    try {
      await send("POST", at("removed", id));
      node.open = false;
      location.hash = pageOf(id);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      toast(error.problems?.[0].message ?? error.message);
      load();
    } finally {
      list.inert = false;
    }
  }

  return node;
}
