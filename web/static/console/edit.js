// Opens a form, and saves only the fields that the GM has changed.

import { fill, h, say } from "../dom.js";
import { at, get } from "./api.js";
import { announce, ask } from "./ask.js";
import { note } from "./fields.js";
import { flat } from "./form-fields.js";
import { FORMS } from "./forms.js";

const drafts = new Map(); // forms that were closed with changes in them, by path
const pick = (values, name) => name.split(".").reduce((inside, key) => inside?.[key], values);
const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** Opens the form of a new character, vessel or check. `done` is given the entry. */
export const add = (form, done) => open(form, null, say(`forms.add_${form}`), { isNew: true, done });

/** Opens the form of something that exists. Only what has an `id` can be removed. */
export const edit = (form, id, title, onRemoved) => open(form, id, title, { onRemoved });

async function open(form, id, title, options) {
  const { isNew, done = () => {}, onRemoved = () => {} } = options;
  const path = id ? at("forms", form, id) : at("forms", form);
  const isKept = drafts.get(path)?.isTouched();
  const filled = isKept ? drafts.get(path) : fields(FORMS[form], await get(path));
  drafts.set(path, filled);

  async function save(_, send) {
    const values = isNew ? filled.all() : filled.changed();
    if (!isNew && !filled.isTouched()) return null;
    drafts.delete(path); // the outbox has it now
    filled.complain({});
    try {
      const entry = await send(
        isNew ? "POST" : "PATCH",
        path,
        isNew ? { values } : { values, version: filled.version },
      );
      if (!entry) drafts.set(path, filled); // it was declined after the dialog had closed
      return entry;
    } catch (error) {
      drafts.set(path, filled);
      if (error.error === "changed") filled.catchUp(error);
      else filled.complain(error.fields ?? {});
      throw error;
    }
  }

  function remove() {
    let { version } = filled;
    const name = `${say("forms.remove")} · ${title}`;
    ask(
      name,
      note(say("forms.remove_note")),
      (_, send) =>
        send("DELETE", path, { version }).catch((error) => {
          version = error.version ?? version;
          throw error;
        }),
      {
        confirm: say("forms.remove"),
        done: (entry) => {
          drafts.delete(path);
          announce(entry);
          onRemoved();
        },
      },
    );
  }

  const startAgain = () => {
    drafts.delete(path);
    open(form, id, title, options);
  };
  ask(
    title,
    [
      isKept &&
        h(
          ".pair",
          note(say("forms.kept_draft")),
          h("button", { type: "button", onclick: startAgain }, say("forms.start_again")),
        ),
      filled.node,
      id && form !== "checks" && note(say("forms.pools_note")),
      id && h("button", { type: "button", onclick: remove }, say("forms.remove_from_game")),
    ],
    save,
    {
      confirm: say("console.save"),
      name: isNew ? title : `${say("forms.edit")} · ${title}`,
      done: (entry) => {
        if (!entry) return;
        announce(entry);
        done(entry);
      },
    },
  );
}

/** Draws the fields with the station's `values`, and keeps track of what is typed in them. */
function fields(list, { values, version }) {
  const rows = list.map((field) => draw({ field, node: h(`fieldset.w${field.width}`) }));
  const node = h(
    ".fields",
    { onchange: fit },
    rows.map((row) => row.node),
  );

  function draw(row, value = pick(values, row.field.name)) {
    const { field } = row;
    const { content, read } = field.draw(value ?? undefined);
    const complaint = h("p.complaint");
    row.node.oninput = () => (complaint.textContent = "");
    fill(row.node, !field.labelsItself && h("legend", field.label), content, field.hint && note(field.hint), complaint);
    return Object.assign(row, { read, complaint, before: read() });
  }

  /** The values that count: a field that is not shown is empty. */
  function counted(valueIn) {
    const all = Object.fromEntries(rows.map((row) => [row.field.name, valueIn(row)]));
    return Object.fromEntries(
      rows.map(({ field }) => [field.name, field.when?.(all) === false ? null : all[field.name]]),
    );
  }

  const all = () => counted((row) => row.read());

  function changed() {
    const before = counted((row) => row.before);
    return Object.fromEntries(Object.entries(all()).filter(([name, value]) => !same(value, before[name])));
  }

  function fit() {
    const now = all();
    for (const { field, node } of rows) node.hidden = field.when?.(now) === false;
  }

  /** Shows each message under its field, and scrolls to the first. */
  function complain(messages) {
    for (const { field, complaint } of rows) complaint.textContent = messages[field.name] ?? "";
    rows.find(({ field }) => messages[field.name])?.node.scrollIntoView({ block: "center" });
  }

  /** Takes in another GM's edit, and points it out. What was typed here stays. */
  function catchUp(newer) {
    const [mine, older, messages] = [changed(), values, {}];
    ({ values, version } = newer);
    for (const row of rows) {
      const { name } = row.field;
      if (same(pick(older, name), pick(values, name))) continue;
      const theirs = name in mine ? draw({ field: row.field, node: h("div") }) : draw(row);
      if (name in mine && row.field.merge)
        draw(row, row.field.merge(mine[name], pick(older, name), pick(values, name)));
      row.before = theirs.before;
      messages[name] = say("forms.theirs", { value: flat(theirs.before) || say("forms.nothing") });
    }
    fit();
    complain(messages);
  }

  fit();
  return {
    node,
    all,
    changed,
    complain,
    catchUp,
    isTouched: () => Object.keys(changed()).length > 0,
    get version() {
      return version;
    },
  };
}
