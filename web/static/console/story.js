// Statuses, and what else outlives a night.

import { named } from "../common/words.js";
import { fill, h, redraw, say } from "../dom.js";
import { get, oneAtATime } from "./api.js";
import { forDialog } from "./ask.js";
import { correction } from "./corrections.js";
import { add, edit } from "./edit.js";
import { button, choice, line, note, opener, option, reason, stepper, worded } from "./fields.js";

/** The game's statuses, each a tap away from its form. */
export function statuses() {
  const list = h("section");
  const row = ({ id, name, told }) => opener(name, told, () => edit("statuses", id, name));
  return {
    title: say("forms.statuses"),
    back: "#prepare",
    action: button("forms.add", () => add("statuses"), ".primary"),
    body: [list, note(say("forms.statuses_note"))],
    refresh: async () => redraw(list, await get("statuses"), (all) => all.map(row)),
    take: () => true,
  };
}

export async function giveStatus(who) {
  const givable = (await forDialog(get("statuses"))).filter(({ follows }) => !follows);
  const which = choice("status", "", [...givable.map(({ id, name }) => [id, name]), ["", say("forms.a_mere_word")]]);
  const word = line("word", say("forms.field_status"), [], { maxlength: 100 });
  const lasts = choice("lasts", "", [
    ["", say("console.until_lifted")],
    ["timed", say("console.for_a_time")],
  ]);
  const minutes = stepper("minutes", say("console.for_minutes"), 15, 1, 1440);
  const form = correction(who, "give_status", "status", [which, word, lasts, minutes, reason("scene")], (sent) => ({
    status: sent.status || sent.word,
    seconds: sent.minutes ? sent.minutes * 60 : null,
    reason: sent.reason,
  }));

  function fit() {
    const isWord = !which.querySelector(":checked").value;
    which.hidden = !givable.length;
    word.hidden = word.disabled = !isWord;
    lasts.hidden = isWord;
    minutes.hidden = minutes.disabled = !(isWord || lasts.querySelector(":checked").value);
  }

  form.addEventListener("change", fit);
  fit();
}

export const liftable = (who) => who.statuses.filter(({ given }) => given !== false);

export function liftStatus(who) {
  const options = liftable(who).map(({ id, text }) => [id ?? text, text]);
  correction(who, "lift_status", "lift", [choice("status", "", options), reason("played_out", "mistake")]);
}

/** Sets an attribute or a trait, or how many of the wounds are aggravated. */
export function recountTrait(who) {
  const counts = [...(who.levels ?? []), { key: "aggravated", name: named("aggravated"), now: who.aggravated }];
  const menu = h(
    "select",
    { name: "pool", "aria-label": say("console.recount_trait") },
    counts.map(({ key, name }) => option([key, name])),
  );
  const fields = [menu, stepper("value", say("forms.a_number"), counts[0].now, 0, 999), reason("scene", "counted")];
  const form = correction(who, "recount_trait", "recount", fields, (sent) => ({ ...sent, value: Number(sent.value) }));
  menu.onchange = () => (form.elements.value.value = counts[menu.selectedIndex].now);
}

/** What a new night would keep and take. `refresh` is given the order as it stands. */
export function foresight() {
  const [kept, wiped] = [h(".stack"), note(say("console.story_wiped"))];
  const ways = worded("console.story_", ["keep", "clear"]);
  const list = (key, lines) => lines.length > 0 && h(".panel", h("b", say(`console.${key}`)), lines);
  const whom = ({ count, names }) =>
    count > names.length ? say("console.so_many", { number: count }) : names.join(", ");
  const content = h(".stack", { hidden: true }, choice("story", say("console.story"), ways), kept, wiped);
  let wanted;

  const ask = oneAtATime(async () => {
    const seen = await get("nights/next", { pools: wanted.pools, reset: (wanted.reset ?? []).join() }).catch(
      () => null,
    );
    content.hidden = seen?.has_story === false;
    if (!seen) return fill(kept, note(say("console.story_unknown")));
    fill(
      kept,
      list(
        "story_kept",
        seen.kept.map(({ name, text }) => h("p", `${name} — ${text}`)),
      ) || note(say("console.story_none")),
      list(
        "story_upkeep",
        seen.upkeep.map((each) => h("p", `${whom(each)} — ${each.text}`)),
      ),
    );
  });

  function refresh(sent) {
    wanted = sent;
    [kept.hidden, wiped.hidden] = [sent.story === "clear", sent.story !== "clear"];
    ask();
  }

  return { content, refresh };
}
