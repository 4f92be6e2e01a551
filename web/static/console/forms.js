// A form: draws the fields that the station has sent, and keeps track of what is typed in them.

import { fill, h, say } from "../dom.js";
import { note } from "./fields.js";
import { flag, flat, frame, legend, list, notes, number, text, time, word } from "./form-fields.js";
import { amounts, cost, names, sum } from "./rule-fields.js";

const KINDS = {
  text,
  line: text,
  trait: text,
  levels: text,
  who: text,
  number,
  flag,
  word,
  list,
  notes,
  sum,
  amounts,
  cost,
  blocks,
  seconds: time,
  minutes: time,
  ids: names,
};
const pick = (values, name) => name.split(".").reduce((inside, key) => inside?.[key], values);
const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** A list of blocks, such as effects. Each is a small form. */
function blocks(field, value = []) {
  const [stack, forms] = [h(".stack"), new Map()];

  function add(values) {
    const form = fields(field.fields, { values });
    const remove = h("button", { type: "button", onclick: () => node.remove() }, say("forms.remove"));
    const node = h(".panel", form.node, remove);
    const isOld = Object.keys(values).length > 0;
    const read = () => Object.entries(isOld ? { ...values, ...form.changed() } : form.all());
    forms.set(node, { ...form, read: () => Object.fromEntries(read().filter(([, one]) => one !== null)) });
    stack.append(node);
  }

  const shown = () => [...stack.children].map((node) => forms.get(node));
  [value].flat().forEach(add);
  return {
    content: [stack, h("button", { type: "button", onclick: () => add({}) }, say("forms.add"))],
    read: () => (shown().length ? shown().map((form) => form.read()) : null),
  };
}

/** Draws the fields with the station's `values`, and keeps track of what is typed in them. */
export function fields(layout, { values, version = null }) {
  const rows = layout.map((field) => draw({ field, node: frame(field) }));
  const node = h(
    ".fields",
    { onchange: fit },
    rows.map((row) => row.node),
  );

  function draw(row, value = pick(values, row.field.name)) {
    const { field } = row;
    const { content, read } = KINDS[field.kind](field, value ?? undefined);
    const complaint = h("p.complaint");
    row.node.oninput = () => (complaint.textContent = "");
    fill(row.node, legend(field), content, field.hint && note(field.hint), complaint);
    return Object.assign(row, { read, complaint, before: read() });
  }

  function applies(field, now) {
    const isSet = (name) => Boolean(now[name] ?? layout.find((each) => each.name === name).usual);
    return Object.entries(field.when).every(([name, wanted]) => isSet(name) === wanted);
  }

  /** The values that count: a field that is not shown is empty. */
  function counted(valueIn) {
    const all = Object.fromEntries(rows.map((row) => [row.field.name, valueIn(row)]));
    return Object.fromEntries(rows.map(({ field }) => [field.name, applies(field, all) ? all[field.name] : null]));
  }

  const all = () => counted((row) => row.read());

  function changed() {
    const before = counted((row) => row.before);
    return Object.fromEntries(Object.entries(all()).filter(([name, value]) => !same(value, before[name])));
  }

  function fit() {
    const now = all();
    for (const { field, node } of rows) node.hidden = !applies(field, now);
  }

  /** Shows each message under its field, and scrolls to the first. */
  function complain(messages) {
    for (const { field, complaint } of rows) {
      const own = Object.keys(messages).find((at) => `${at}.`.startsWith(`${field.name}.`));
      complaint.textContent = messages[own] ?? "";
    }
    rows.find(({ complaint }) => complaint.textContent)?.node.scrollIntoView({ block: "center" });
  }

  /** Takes in another GM's edit, and points it out. What was typed here stays. */
  function catchUp(newer) {
    const [mine, older, messages] = [changed(), values, {}];
    ({ values, version } = newer);
    for (const row of rows) {
      const { name } = row.field;
      if (same(pick(older, name), pick(values, name))) continue;
      const theirs = name in mine ? draw({ field: row.field, node: h("div") }) : draw(row);
      const { merge } = KINDS[row.field.kind];
      if (name in mine && merge) draw(row, merge(mine[name], pick(older, name), pick(values, name)));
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
