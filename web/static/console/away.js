// A check away from the station. No public display shows it.

import { say } from "../dom.js";
import { get } from "./api.js";
import { order } from "./ask.js";
import { showResult } from "./entries.js";
import { choice, note, picker, reason, stepper } from "./fields.js";
import { capital, term } from "./live.js";
import { everyone } from "./roster.js";
import { CARDS } from "./tag-orders.js";

const USUAL_DIFFICULTY = 3;

export async function checkAway(actor) {
  const [checks, holders] = await Promise.all([get("checks"), everyone()]);
  const characters = holders.filter((who) => !who.vessel);
  const cards = [["", say("console.drawn")], ...CARDS.map((card) => [card, say(`display.${card}`)])];
  const compared = note("");
  const against = choice("against", "", ["character", "difficulty"].map((way) => [way, say(`console.against_${way}`)]));
  const target = picker("target", say("display.target"), characters);
  const difficulty = stepper("difficulty", capital(say("console.difficulty")), USUAL_DIFFICULTY, 0, 999);
  const answer = choice("target_card", say("console.target_card"), [...cards, ["relent", say("display.relented")]]);

  const form = order(say("console.check_away"), "checks", [
    choice("check", "", checks.map((check) => [check.id, check.name]), checks.find((check) => check.default).id),
    compared,
    picker("actor", say("display.actor"), characters, actor),
    choice("actor_card", say("console.actor_card"), cards),
    against, target, difficulty, answer,
    reason("scene", "secret"),
  ], {
    confirm: say("console.settle"),
    done: showResult,
    body: ({ against, difficulty, actor_card, target_card, ...rest }) => ({
      ...rest,
      difficulty: difficulty && Number(difficulty),
      cards: { actor: actor_card || null, target: target_card || null },
    }),
  });

  /** Shows only what the chosen check needs. */
  function fit(changed) {
    const { elements } = form;
    const check = checks.find(({ id }) => id === elements.check.value);
    if (changed === "check") elements.difficulty.value = check.difficulty ?? USUAL_DIFFICULTY;
    const opposed = Boolean(check.target) && elements.against.value === "character";
    const relent = answer.querySelector("[value=relent]");
    against.hidden = !check.target;
    difficulty.hidden = difficulty.disabled = opposed;
    target.hidden = target.disabled = relent.parentNode.hidden = !opposed;
    if (!opposed && relent.checked) elements.target_card.value = "";
    compared.textContent = say("console.compared", {
      actor: term(`score_${check.actor}`),
      target: term(`score_${opposed ? check.target : "difficulty"}`),
    });
  }

  form.addEventListener("change", (event) => fit(event.target.name));
  fit("check");
}
