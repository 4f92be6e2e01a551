// The news: what has happened to this player. It has a panel of its own, above whatever else is on the screen.

import { h, patch, say } from "../dom.js";
import { inquire } from "./line.js";
import { act, button, ignoreTouches } from "./screen.js";
import { faceUp } from "./table.js";

const panel = document.getElementById("news");
const list = panel.querySelector("ol");
const READ_IN = 700; // what has been in sight for less than this may not have been noticed
const firstSeen = new Map(); // by id
let shown = [];
let through = null;
let passed = []; // put away here, before the station has answered

// The newest is in sight first. Nothing is put away before its owner has been shown the rest.
const earlier = button("earlier", () => list.scrollBy(0, -0.8 * list.clientHeight));
const gotIt = button("got_it", () => act("/news", { through, step: undefined }));
panel.append(earlier, gotIt);
list.addEventListener("scroll", chooseButton);
new ResizeObserver(showNewest).observe(list);

/** With `room`, a verdict is shown large until something else has happened. */
export function showNews(all, room) {
  passed = passed.filter((id) => all.some((item) => item.id === id));
  const news = all.filter(({ id }) => !passed.includes(id));
  shown = news;
  noteWhatIsInSight();
  const large = room && news.at(-1)?.verdict && news.at(-1);
  panel.hidden = !news.length;
  panel.classList.toggle("roomy", room);
  const items = news.map((item) => told(item, item === large));
  if (!patch(list, items)) return;
  through = news.at(-1)?.id;
  ignoreTouches();
  showNewest();
}

function noteWhatIsInSight() {
  for (const id of firstSeen.keys()) if (document.hidden || !shown.some((item) => item.id === id)) firstSeen.delete(id);
  for (const { id } of document.hidden ? [] : shown) if (!firstSeen.has(id)) firstSeen.set(id, Date.now());
}

document.addEventListener("visibilitychange", noteWhatIsInSight);

/** Puts away the news that has been read and asks for nothing, up to the first that must stay. */
export function moveOn() {
  if (gotIt.hidden) return false; // some of it is still scrolled out of sight
  const stays = shown.findIndex(({ id, waits }) => waits || !(Date.now() - firstSeen.get(id) >= READ_IN));
  const read = shown.slice(0, stays < 0 ? Infinity : stays).map(({ id }) => id);
  if (!read.length) return false;
  passed.push(...read);
  inquire("/news", { through: read.at(-1) }).catch(() => {}); // or it goes with the next news
  return true;
}

function showNewest() {
  list.scrollTop = list.scrollHeight;
  chooseButton();
}

function chooseButton() {
  gotIt.hidden = list.scrollTop > 4;
  earlier.hidden = !gotIt.hidden;
}

function told({ id, number, text, lines, aside, verdict, dodged }, large) {
  return h(
    large ? "li.verdict" : "li.brief",
    { "data-id": id },
    large
      ? atLength(verdict, lines)
      : [verdict && faceUp(verdict, verdict), h("p.text", number && h("small", `№${number}`), text)],
    lines.map((line) => h("p.line", { "data-kind": line.kind }, line.text)),
    aside && h("p.quiet", aside),
    dodged && button("call_about", () => callAbout(id, dodged)),
  );
}

async function callAbout(id, challenge) {
  if (!(await act("/calls", { about: challenge, step: undefined }))) return;
  if (shown[0]?.id === id) act("/news", { through: id, step: undefined });
}

function atLength(verdict, lines) {
  const { number, check, outcome, why, exceptional, text } = verdict;
  return [
    h("h2", h("small", `№${number}`), check),
    faceUp(verdict, verdict),
    h(
      ".result",
      { "data-mood": outcome },
      h("p.outcome", say(`phone.${outcome}`)),
      h("p", why),
      exceptional && h("b", say("display.exceptional")),
      text && !lines.some((line) => line.text === text) && h("i", text),
    ),
  ];
}
