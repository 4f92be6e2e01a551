// Opens a form, and saves only the fields that the GM has changed.

import { h, say } from "../dom.js";
import { at, get } from "./api.js";
import { announce, ask } from "./ask.js";
import { note } from "./fields.js";
import { fields } from "./forms.js";

const drafts = new Map(); // forms that were closed with changes in them, by path

/** Opens the form of a new character, vessel or check. `done` is given the entry. */
export const add = (form, done) => open(form, null, say(`forms.add_${form}`), { isNew: true, done });

/** Opens the form of something that exists. Only what has an `id` can be removed. */
export const edit = (form, id, title, onRemoved) => open(form, id, title, { onRemoved });

async function open(form, id, title, options) {
  const { isNew, done = () => {}, onRemoved = () => {} } = options;
  const path = id ? at("forms", form, id) : at("forms", form);
  const isKept = drafts.get(path)?.isTouched();
  const filled = isKept ? drafts.get(path) : await get(path).then((sent) => fields(sent.layout, sent));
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
