// One of the game's files. The station checks it before saving, and keeps the one it replaces.

import { Declined } from "../common/requests.js";
import { fill, h, say } from "../dom.js";
import { at, get, send } from "./api.js";
import { ask, closeDialogs, dialog, forDialog } from "./ask.js";
import { button, note } from "./fields.js";
import { clearToast, toast } from "./toast.js";

// Unsaved edits outlive a look at another screen, and a reload.
const drafts = new Map(JSON.parse(sessionStorage.drafts ?? "[]"));
const keepDrafts = () => (sessionStorage.drafts = JSON.stringify([...drafts]));
addEventListener("pagehide", keepDrafts);
document.addEventListener("visibilitychange", keepDrafts);

export function editor(name, line) {
  const path = at("files", name);
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off", wrap: "off" };
  const text = h("textarea", { ...plain, "aria-label": name, disabled: true, oninput: edited });
  const [numbers, messages, rescued] = [h("pre", { "aria-hidden": "true" }), h(".stack"), h(".stack")];
  const previous = button("console.previous", chooseVersion, "", { hidden: true });
  const discard = button("console.discard", dropDraft);
  const saveButton = button("console.save", save, ".primary");
  let version;
  let foreseen = []; // what the station has said that saving would do to the game in play
  text.onscroll = () => (numbers.scrollTop = text.scrollTop);

  function edited() {
    drafts.set(name, { text: text.value, version });
    numberLines();
  }

  function numberLines() {
    const count = text.value.split("\n").length + 3;
    if (numbers.count !== count) numbers.textContent = Array.from({ length: count }, (_, n) => n + 1).join("\n");
    numbers.count = count;
    saveButton.disabled = discard.hidden = !drafts.has(name);
  }

  function goTo(line) {
    const lines = text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    text.scrollTo(0, (line - 4) * parseFloat(getComputedStyle(text).lineHeight));
  }

  const problem = ({ message, line, file }) =>
    h("button.alert", { onclick: () => file === name && goTo(line ?? 1) }, message);

  async function load(line) {
    const file = await get(path);
    ({ text: text.value, version } = drafts.get(name) ?? file);
    text.disabled = false;
    previous.hidden = !file.has_previous;
    fill(messages, file.problems.slice(0, 5).map(problem));
    numberLines();
    if (line) goTo(line);
  }

  /** Does something that replaces the text, but asks first if that is not saved. */
  function overDraft(replace) {
    if (!drafts.has(name)) return replace();
    ask(say("console.previous"), note(say("console.lose_edits")), () => null, { done: replace });
  }

  async function chooseVersion() {
    const versions = await forDialog(get(`${path}/versions`));
    const choose = ({ id }) => {
      closeDialogs();
      overDraft(() => loadVersion(id));
    };
    const row = (each) => h("button.row", { onclick: () => choose(each) }, described(name, each));
    dialog(say("console.previous"), h("div", versions.map(row)));
  }

  async function loadVersion(id) {
    text.value = (await get(`${path}/versions/${id}`)).text;
    edited();
    toast(say("console.version_loaded"));
  }

  /** Loads the other GM's version. Our own text stays on the page, to copy from. */
  function loadTheirs() {
    fill(rescued, h("h3", say("console.your_text")), h("textarea", { ...plain, readonly: true, rows: 12 }, text.value));
    dropDraft();
  }

  function dropDraft() {
    drafts.delete(name);
    return load();
  }

  async function save() {
    const sent = text.value;
    saveButton.disabled = true;
    try {
      ({ version } = await send("PUT", path, { text: sent, version, foreseen }));
      foreseen = [];
      toast(say("console.saved"));
      if (text.value !== sent) return edited();
      await dropDraft();
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      clearToast();
      foreseen = error.consequences ?? [];
      fill(
        messages,
        h("p.complaint", { role: "alert" }, error.message),
        error.problems?.slice(0, 5).map(problem),
        error.error === "conflict" && button("console.load_theirs", loadTheirs),
      );
      numberLines();
      if (error.problems) goTo(error.problems[0].line ?? 1);
      scrollTo(0, 0);
    }
  }

  load(Number(line));
  const help = h(
    "details",
    h("summary", say("console.help")),
    h("p", say(`console.help_${name.replace(".yaml", "")}`)),
  );
  const body = [messages, h(".editor", numbers, text), h(".pair", previous, discard), rescued, help];
  return { title: name, back: "#prepare", action: saveButton, body };
}

/** Tells a kept version by its time, and by what it would bring back and take away. */
function described(file, { time, count, has, lacks }) {
  const facts = [
    count === null ? say("console.version_broken") : say(`console.version_${file.split(".")[0]}`, { number: count }),
    has.length > 0 && say("console.version_has", { names: has.join(", ") }),
    lacks.length > 0 && say("console.version_lacks", { names: lacks.join(", ") }),
  ];
  return h(
    ".grow",
    h("strong", say("console.version_until", { time: time.slice(0, 16).replace("T", " ") })),
    h("p.quiet", facts.filter(Boolean).join(" ")),
  );
}
