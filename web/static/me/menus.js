// What a player starts: a check, a power, or one of the view's actions.
//
// Whatever costs something at once is asked about first, so no stray touch can spend it.

import { Declined } from "../common/requests.js";
import { h, say, symbol } from "../dom.js";
import { back, closeMenus, enter } from "./back.js";
import { callButton } from "./desk.js";
import { forgetKey, npc, stored } from "./key.js";
import { inquire, live } from "./line.js";
import { chooseOther, loadOthers } from "./names.js";
import { act, button, complain, pair, priced } from "./screen.js";
import { pool } from "./sheet.js";

const TRIGGERS = ["rage", "hunger", "terror"];
const ELSEWHERE = [...TRIGGERS, "calm", "combat", "pass", "leave"];
const FIRST = ["give", "drink", "vessel"];

/** Every action that has no place of its own is under Blood and wounds, so a new token needs no line here. */
const theRest = (view) =>
  [...new Set([...FIRST, ...view.actions.map(({ name }) => name)])].filter((name) => !ELSEWHERE.includes(name));

let lastVessel = "";

async function finish(path, body) {
  await act(path, body);
  if (!live.sending) closeMenus();
}

function list(name, rows) {
  enter((view) => ({
    name,
    body: [h("h1", say(`phone.${name}`)), h(".choices", rows(view))],
    dock: button("back", back),
  }));
}

/** `price` is read from each new view, since the GM may change it while this is open. */
function confirm(title, detail, price, yes) {
  enter((view) => ({
    name: "confirm",
    body: [h("h1", title), detail && h("p.prompt", detail)],
    dock: pair(button("back", back), priced("confirm", say("phone.confirm"), price(view), yes, true)),
  }));
}

/** The buttons under the sheet. */
export function actions(view) {
  const triggers = (now) => offered(now, TRIGGERS);
  const pools = (now) => offered(now, theRest(now));
  return h(
    ".actions",
    offered(view, ["calm"]),
    has(view, "pass") && button("pass", () => act("/taps", { kind: "token", name: "pass" })),
    triggers(view).length > 0 && button("trigger", () => list("trigger", triggers)),
    pools(view).length > 0 && button("pools", () => list("pools", (now) => [whyNoDrink(now), pools(now)])),
    callButton(view),
    pair(
      view.checks.length > 0 && button("check", chooseCheck, true),
      view.again && priced("again", view.again.label, view.again.names, again, true),
    ),
  );
}

const has = (view, name) => view.actions.some((action) => action.name === name);

/** Beginning a combat and leaving one are rare, so they stand under the sheet. */
export function combatButtons(view) {
  const asking = (key, name) => {
    const tap = () => finish("/taps", { kind: "token", name, step: undefined });
    const ask = () => confirm(say(`phone.${key}`), say(`phone.about_${key}`), () => null, tap);
    return has(view, name) && button(key, ask);
  };
  return pair(asking("combat", "combat"), asking("leave_combat", "leave"));
}

const whyNoDrink = ({ pools: { blood } }) => blood.now >= blood.most && h("p.quiet", say("phone.full"));

function again() {
  const { check, targets, names } = live.view.again;
  begin(checkOf(live.view, check), targets, names);
}

const checkOf = (view, id) => view.checks.find((check) => check.id === id);

/** A button for each of these actions that the view offers. */
function offered(view, names) {
  const found = names.flatMap((name) => view.actions.filter((action) => action.name === name));
  return found.map((action) => priced(action.name, say(`phone.${action.name}`), action.price, () => start(action)));
}

function start({ name }) {
  const price = (view) => view.actions.find((action) => action.name === name)?.price;
  const ask = (path, body, other) =>
    confirm(say(`phone.${name}`), say(`phone.about_${name}`, { name: other?.name }), price, () => finish(path, body));
  if (name === "vessel") typeVessel();
  else if (name === "give") chooseOther(say("phone.give"), (other) => ask("/gifts", { to: other.handle }, other));
  else if (name === "drink") chooseOther(say("phone.drink"), (other) => ask("/drinks", { from: other.handle }, other));
  else ask("/taps", { kind: "token", name });
}

function chooseCheck() {
  loadOthers().catch(() => {}); // so that the names are here by the next touch
  list("check", ({ checks }) => {
    const barred = checks.filter(({ why_not }) => why_not);
    const folded = h("summary", say("phone.not_now", { number: barred.length }));
    return [
      checks.filter(({ why_not }) => !why_not).map(checkButton),
      barred.length > 0 && h("details", folded, h(".choices", barred.map(checkButton))),
    ];
  });
}

function checkButton(check) {
  const against = (...others) =>
    begin(
      check,
      others.map(({ handle }) => handle),
      others.map(({ name }) => name).join(", "),
    );
  const onclick = () => (check.needs_target ? chooseOther(check.name, against, check.targets) : against());
  return h(
    "button",
    { "data-do": check.id, onclick, disabled: Boolean(check.why_not) },
    check.name,
    h("small", [check.power && say("phone.power"), check.cost].filter(Boolean).join(" · ")),
    check.why_not && h("small.complaint", check.why_not),
  );
}

function begin(check, targets, names) {
  const challenge = () => finish("/challenges", { check: check.id, targets });
  if (check.power) confirm(check.name, names, (view) => checkOf(view, check.id)?.cost, challenge);
  else challenge();
}

/** A form of one box, for a key or a code. */
export function codeForm(label, value, submit, use) {
  const plain = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const input = h("input", { required: true, value, "aria-label": label, placeholder: label, ...plain });
  const onsubmit = (event) => {
    event.preventDefault();
    use(input.value.trim());
  };
  return h(
    "form.stack",
    { onsubmit },
    input,
    button(submit, () => {}, true),
  );
}

function typeVessel() {
  const form = codeForm(say("phone.vessel_code"), lastVessel, "next", (code) => {
    closeMenus();
    drinkFrom(code);
  });
  const body = [h("h1", say("phone.vessel")), form, h("p.quiet", say("phone.about_vessel"))];
  enter(() => ({ name: "code", body, dock: button("back", back) }));
}

/**
 * Asks about one point from a vessel, and stays for the next one.
 * A scanned label opens whichever sheet this phone last had, so the screen says who would drink.
 */
export async function drinkFrom(vessel) {
  const found = await inquire("/vessels", { vessel }).catch((error) =>
    complain(error instanceof Declined ? error.message : say("phone.no_vessel")),
  );
  lastVessel = vessel;
  if (!found) return;
  const scene = (view) => ({
    name: "vessel",
    body: [
      h("header", h("h1", found.name), h("p.prompt", say("phone.drinker", { name: view.name }))),
      !npc && button("not_me", leave),
      h(".sign", symbol("slot-vessel")),
      pool(view, "blood"),
    ],
    dock: pair(
      button("back", back),
      button("drink_one", () => act("/drinks", { vessel }), true),
    ),
  });
  enter(Object.assign(scene, { stays: true }));
}

export function leave() {
  const forget = () => {
    stored((kept) => kept.removeItem("key"));
    forgetKey();
    location.reload();
  };
  confirm(say("phone.leave"), say("phone.about_leave"), () => null, forget);
}
