// A spreadsheet becomes the roster, after the GM has seen what would change.

import { Declined } from "../common/requests.js";
import { capital } from "../common/words.js";
import { fill, h, say, wordsAfter } from "../dom.js";
import { send, upload } from "./api.js";
import { toast } from "./ask.js";
import { describe } from "./cast.js";
import { button, choice, note, worded } from "./fields.js";
import { flat } from "./form-fields.js";

const MOST_ROWS = 100;
const MOST_PROBLEMS = 20;
const REMEMBERED = "import-columns";
const fieldName = (field) => say(`importing.field_${field}`);
const andMore = (items, shown) =>
  items.length > shown && note(say("console.and_more", { number: items.length - shown }));

export function importing() {
  const result = h(".stack");
  // It names no file types, since a phone would grey out those that it does not know, such as .gex.
  const input = h("input", { type: "file", onchange: chosen });
  const remembered = recall();
  const ways = worded("importing.", ["replace", "add"]);
  const how = h("form", { onchange: () => file && preview() }, choice("how", say("importing.how"), ways));
  const adding = () => how.elements.how.value === "add";
  const keep = new Set();
  const unfolded = new Map(); // each choice draws the lists again, and must leave them as they were
  let file, mapping, renamed, latest, choosing;

  function chosen() {
    [file, mapping, renamed, choosing] = [input.files[0], new Map(), new Map(), false];
    keep.clear();
    unfolded.clear();
    input.value = ""; // or choosing the mended file again would be no change
    if (file) preview();
  }

  async function preview() {
    const form = new FormData();
    latest = form;
    form.set("file", file);
    for (const [part, choices] of Object.entries({ map: mapping, renamed, remembered }))
      form.set(part, asJson(choices));
    form.set("keep", JSON.stringify([...keep]));
    form.set("add", String(adding()));
    form.set("skip_bad", "true");
    result.inert = true;
    const answer = await upload("import", form).catch((error) => error);
    if (form !== latest) return;
    // Someone who was to be kept may have been removed meanwhile, by another GM.
    if (answer.error === "bad_file" && !answer.needs_columns && keep.size) {
      keep.clear();
      return preview();
    }
    result.inert = false;
    const control = columns(answer);
    fill(
      result,
      h("h2", file.name),
      answer instanceof Error ? refusal(answer, control) : changes(answer, control),
      control,
    );
  }

  function leadTo(control) {
    const onclick = () => {
      control.open = true;
      control.scrollIntoView({ block: "start" });
    };
    return control && button("importing.choose_columns", onclick);
  }

  const refusal = ({ message, problems = [], needs_columns = false }, control) => [
    h("p.complaint", { role: "alert" }, message),
    problems.slice(0, MOST_PROBLEMS).map(problemLine),
    andMore(problems, MOST_PROBLEMS),
    needs_columns && leadTo(control),
  ];

  function changes(
    {
      added,
      changed,
      removed,
      unchanged,
      kept,
      returned,
      skipped,
      renamed: ids,
      why_left_out,
      columns: read,
      consequences,
      still_lost,
      notes,
      text,
      version,
      same,
    },
    control,
  ) {
    const counts = { added: added.length, changed: changed.length, removed: removed.length, unchanged };
    const mayBeRenamed = ({ id }) => added.length > 0 && (unchanged + changed.length > 0 || renamed.has(id));
    const renamings = changed.filter(({ before }) => ids.includes(before.id));
    const returning = added.filter(({ id }) => returned.includes(id));
    const isUnknown = (why) => why === say("importing.why_unknown");
    const unknown = Object.keys(why_left_out).filter((header) => isUnknown(why_left_out[header]));
    const forPlayers = Object.keys(read).filter((header) => read[header] === "about");
    const reasons = [...new Set(Object.values(why_left_out))].filter((why) => !isUnknown(why));
    const leftOut = (why) =>
      Object.keys(why_left_out)
        .filter((header) => why_left_out[header] === why)
        .join(", ");
    return [
      h(
        ".panel.attributes",
        Object.entries(counts).map(([key, count]) => h("div", h("b", count), h("small", say(`console.${key}`)))),
      ),
      panel("skipped", skipped, problemLine),
      panel("renamed", renamings, ({ before, after }) => doubted(before.id, `${before.name} → ${after.name}`)),
      panel("returned", returning, ({ id, name }) => doubted(id, name)),
      panel("in_play", consequences, (line) => h("p.alert", line)),
      panel("still_lost", still_lost, (line) => h("p", line)),
      panel("unknown", unknown, placing),
      panel("for_players", forPlayers.length ? [forPlayers.join(", ")] : [], (line) => h("p", line)),
      reasons.map((why) => note(say("importing.left_out", { headers: leftOut(why), why }))),
      Object.keys(why_left_out).length + forPlayers.length > 0 && leadTo(control),
      notes.map(problemLine),
      removed.some(mayBeRenamed) && note(say("console.renamed_note")),
      part("console.removed", removed, (sheet) => [
        keeping(sheet, "keep"),
        mayBeRenamed(sheet) && newName(sheet, added),
      ]),
      part("importing.kept", kept, (sheet) => (adding() ? line(sheet.name) : keeping(sheet, "drop"))),
      part("console.changed", changed, ({ before, after }) =>
        line(after.name, differences(before, after), everyField(after, before)),
      ),
      part("console.added", added, (sheet) => line(sheet.name, null, everyField(sheet))),
      same
        ? h("p.empty", say("console.no_changes"))
        : button("console.accept", () => accept(text, version, consequences), ".primary"),
    ];
  }

  /** A column that the station does not know, with the two places that one touch sends it to. */
  function placing(header) {
    const to = (field) =>
      button(`importing.to_${field}`, () => choose(header, field, choosing), "", {
        "aria-label": say(`importing.to_${field}_one`, { header }),
      });
    return h(".stack", h("p", header), h(".pair", to("about"), to("extra")));
  }

  /** The file's name heads the screen, so a problem says its place only if that tells more. */
  const problemLine = ({ file: where, line, text, message }) =>
    h("p.alert", where === file.name && (!line || text.includes(String(line))) ? capital(text) : message);

  function rename(id, to) {
    renamed.set(id, to);
    preview();
  }

  const doubted = (id, text) => [h("p", text), button("importing.not_renamed", () => rename(id, ""))];

  function keeping({ id, name }, action) {
    const onclick = () => {
      action === "keep" ? keep.add(id) : keep.delete(id);
      preview();
    };
    const spoken = { "aria-label": say(`importing.${action}_one`, { name }) };
    return h(".row", h("strong.grow", name), button(`importing.${action}`, onclick, "", spoken));
  }

  function part(title, items, draw) {
    const ontoggle = ({ target }) => unfolded.set(title, target.open);
    return (
      items.length > 0 &&
      h(
        "details",
        { open: unfolded.get(title) ?? items.length <= 8, ontoggle },
        h("summary", `${say(title)} · ${items.length}`),
        items.slice(0, MOST_ROWS).map(draw),
        andMore(items, MOST_ROWS),
      )
    );
  }

  function newName({ id }, added) {
    const onchange = ({ target }) => rename(id, target.value);
    return h(
      "select",
      { onchange, "aria-label": say("console.renamed_to") },
      h("option", { value: "" }, say("console.renamed_to")),
      added.slice(0, MOST_ROWS).map(({ name }) => h("option", name)),
    );
  }

  function choose(header, field, amongAll = true) {
    for (const choices of [mapping, remembered]) field ? choices.set(header, field) : choices.delete(header);
    remember(remembered);
    choosing = amongAll;
    preview();
  }

  function columns({ headers = [], fields, columns: read, why_left_out: why, needs_columns }) {
    const row = (header) => {
      const picked = mapping.get(header) ?? remembered.get(header) ?? "";
      const guess = !picked && (Object.hasOwn(read, header) ? read[header] : Object.hasOwn(why, header) && "skip");
      const options = [
        ["", guess ? say("importing.guessed", { field: capital(fieldName(guess)) }) : say("console.field_guess")],
        ...fields.map((field) => [field, capital(fieldName(field))]),
      ];
      const select = h(
        "select",
        { onchange: ({ target }) => choose(header, target.value), "aria-label": header },
        options.map(([value, label]) => h("option", { value, selected: value === picked }, label)),
      );
      const overruled = picked && picked !== "skip" && Object.hasOwn(why, header);
      return [h(".row", h("label.grow", header, select)), overruled && h("p.alert.column", capital(why[header]))];
    };
    const control =
      headers.length > 0 &&
      h(
        "details",
        { open: choosing || needs_columns },
        h("summary", say("console.columns")),
        headers.map(row),
        note(say("importing.remembered")),
      );
    if (control) control.style.scrollMarginTop = "72px"; // clear of the top bar
    return control;
  }

  async function accept(text, version, foreseen) {
    result.inert = true;
    try {
      await send("PUT", "files/roster.yaml", {
        text,
        version,
        foreseen,
        reason: say("console.imported", { file: file.name.slice(0, 200) }),
      });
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
    back: "#prepare",
    body: [note(say("importing.note")), how, h("label.button.upload", input, say("console.choose_file")), result],
  };
}

const asJson = (choices) => JSON.stringify(Object.fromEntries(choices));

/** The column choices of earlier imports. A browser may refuse to store anything. */
function recall() {
  try {
    return new Map(Object.entries(JSON.parse(localStorage.getItem(REMEMBERED))));
  } catch {
    return new Map();
  }
}

function remember(choices) {
  try {
    localStorage.setItem(REMEMBERED, asJson(choices));
  } catch {
    // They still hold until this screen is left.
  }
}

const panel = (key, items, draw) =>
  items.length > 0 &&
  h(".panel", h("strong", say(`importing.${key}`)), note(say(`importing.${key}_note`)), items.map(draw));

const line = (name, changes, rest) =>
  h(
    ".row",
    h(
      ".grow",
      h("strong", name),
      changes?.map((change) => h("span", change)),
      rest && h("small", rest),
    ),
  );

const fieldsOf = (sheet) => wordsAfter("importing", "field_").filter((field) => field in sheet && field !== "id");

/** One field of a sheet on one line. Traits and disciplines are named in the GM's language. */
function shown(sheet, field) {
  const value = sheet[field];
  if (field === "about" || field === "extra") return flat(value) || "—";
  if (field === "untold") return value.map((name) => sheet.labels[name]).join(", ") || "—";
  if (typeof value === "boolean") return say(value ? "console.yes" : "console.no");
  if (Array.isArray(value)) return value.join(", ") || "—";
  return String(value && typeof value === "object" ? describe(value, sheet.labels) : (value ?? "")) || "—";
}

function differences(before, after) {
  return fieldsOf(after)
    .filter((field) => shown(before, field) !== shown(after, field))
    .map((field) => `${fieldName(field)} ${shown(before, field)} → ${shown(after, field)}`);
}

/** Every field that has a value, except the name and those that differ from `before`. */
function everyField(sheet, before = sheet) {
  return fieldsOf(sheet)
    .slice(1)
    .filter(
      (field) => sheet[field] !== false && shown(sheet, field) !== "—" && shown(sheet, field) === shown(before, field),
    )
    .map((field) => `${fieldName(field)}:\u00a0${shown(sheet, field)}`)
    .join(" · ");
}
