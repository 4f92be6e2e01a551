// The game's words and times, as the console and a player's phone write them.

import { language, say } from "../dom.js";

export function minutes(seconds) {
  const whole = Math.max(Math.floor(seconds), 0);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const term = (word) => say(`terms.${word}`);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const named = (word) => capital(term(word));

/** The hours and minutes of a time that the station has noted. */
export const clock = (time) =>
  new Date(time).toLocaleTimeString(language, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
