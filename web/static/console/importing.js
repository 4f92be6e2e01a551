// A spreadsheet becomes the roster, after the GM has seen what would change.

import { fill, h, say } from "../dom.js";
import { Declined, send, upload } from "./api.js";
import { toast } from "./ask.js";
import { describe } from "./cast.js";
import { note } from "./fields.js";
import { capital, term } from "./live.js";

const MOST_ROWS = 100;
const TERMS = ["physical", "social", "mental", "willpower", "health", "blood", "generation", "disciplines", "merits"];
const fieldName = (field) => (TERMS.includes(field) ? term(field) : say(`console.field_${field}`));

export function importing() {
  const result = h(".stack");
  const input = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.zip", onchange: chosen });
  let file, mapping, renamed, latest;

  function chosen() {
    [file, mapping, renamed] = [input.files[0], {}, {}];
    input.value = ""; // or choosing the mended file again would be no change
    if (file) preview();
  }

  async function preview() {
    const form = (latest = new FormData());
    form.set("file", file);
    form.set("map", JSON.stringify(mapping));
    form.set("renamed", JSON.stringify(renamed));
    const open = Object.keys(mapping).length > 0;
    result.inert = true;
    const answer = await upload("import", form).catch((error) => error);
    if (form !== latest) return;
    result.inert = false;
    fill(result, h("h2", file.name), answer instanceof Error ? refusal(answer) : changes(answer), columns(answer, open));
  }

  const refusal = ({ message, problems = [] }) => [
    h("p.complaint", { role: "alert" }, message),
    problems.slice(0, 20).map((problem) => h("p.alert", problem.message)),
    problems.length > 20 && note(say("console.and_more", { number: problems.length - 20 })),
  ];

  function changes({ added, changed, removed, unchanged, left_out, notes, text, version, same }) {
    const counts = { added: added.length, changed: changed.length, removed: removed.length, unchanged };
    const part = (key, items, draw) => items.length > 0 && h("details", { open: items.length <= 8 },
      h("summary", `${say(`console.${key}`)} · ${items.length}`),
      items.slice(0, MOST_ROWS).map(draw),
      items.length > MOST_ROWS && note(say("console.and_more", { number: items.length - MOST_ROWS })));
    const line = (name, detail) => h(".row", h(".grow", h("strong", name), detail && h("small", detail)));
    const renamings = removed.length > 0 && added.length > 0 && unchanged + changed.length > 0;
    const brief = (sheet) => ["physical", "social", "mental"].map((each) => `${term(`score_${each}`)} ${sheet[each]}`).join(", ");
    return [
      h(".panel.attributes", Object.entries(counts).map(([key, count]) => h("div", h("b", count), h("small", say(`console.${key}`))))),
      left_out.length > 0 && note(say("console.left_out", { headers: left_out.join(", ") })),
      notes.map(({ message }) => h("p.alert", message)),
      renamings && note(say("console.renamed_note")),
      part("removed", removed, (sheet) => [line(sheet.name), renamings && newName(sheet, added)]),
      part("changed", changed, ({ before, after }) => line(after.name, differences(before, after))),
      part("added", added, (sheet) => line(sheet.name, brief(sheet))),
      same
        ? h("p.empty", say("console.no_changes"))
        : h("button.primary", { onclick: () => accept(text, version) }, say("console.accept")),
    ];
  }

  function newName({ id }, added) {
    const onchange = ({ target }) => preview((renamed[id] = target.value));
    return h("select", { onchange, "aria-label": say("console.renamed_to") },
      h("option", { value: "" }, say("console.renamed_to")), added.slice(0, MOST_ROWS).map(({ name }) => h("option", name)));
  }

  function columns({ headers, fields, columns: read }, open) {
    const select = (header) => {
      const current = mapping[header] ?? (read ? read[header] ?? "skip" : "");
      const options = [...(read ? [] : [["", say("console.field_guess")]]), ...fields.map((field) => [field, capital(fieldName(field))])];
      const onchange = ({ target }) => preview(target.value ? (mapping[header] = target.value) : delete mapping[header]);
      return h("select", { onchange, "aria-label": header }, options.map(([value, label]) => h("option", { value, selected: value === current }, label)));
    };
    return headers?.length > 0 && h("details", { open: open || !read },
      h("summary", say("console.columns")), headers.map((header) => h(".pair.column", h("span", header), select(header))));
  }

  async function accept(text, version) {
    result.inert = true;
    try {
      await send("PUT", "files/roster.yaml", { text, version, reason: say("console.imported", { file: file.name.slice(0, 200) }) });
      toast(say("console.saved"));
      location.hash = "#tags";
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      toast(error.message);
      preview();
    }
  }

  return {
    title: say("console.import"),
    back: "#more",
    body: [note(say("console.import_note")), h("label.button.upload", input, say("console.choose_file")), result],
  };
}

function differences(before, after) {
  const shown = (value) => {
    if (typeof value === "boolean") return say(value ? "console.yes" : "console.no");
    return String(value?.constructor === Object ? describe(value) : value ?? "") || "—";
  };
  return Object.keys(after).filter((field) => shown(before[field]) !== shown(after[field]))
    .map((field) => `${fieldName(field)} ${shown(before[field])} → ${shown(after[field])}`).join("; ");
}
