// The news: what has happened to this player. It has a panel of its own, above whatever else is on the screen.

import { h, patch, say } from "../dom.js";
import { act, button, ignoreTouches } from "./screen.js";
import { faceUp } from "./table.js";

const panel = document.getElementById("news");
const list = panel.querySelector("ol");
let through = null;

// The newest is in sight first. Nothing is put away before its owner has been shown the rest.
const earlier = button("earlier", () => list.scrollBy(0, -0.8 * list.clientHeight));
const gotIt = button("got_it", () => act("/news", { through, step: undefined }));
panel.append(earlier, gotIt);
list.addEventListener("scroll", chooseButton);
new ResizeObserver(showNewest).observe(list);

/** With `room`, a verdict is shown large until something else has happened. */
export function showNews(news, room) {
  const large = room && news.at(-1)?.verdict && news.at(-1);
  panel.hidden = !news.length;
  panel.classList.toggle("roomy", room);
  const items = news.map((item) => told(item, item === large));
  if (!patch(list, items)) return;
  through = news.at(-1)?.id;
  ignoreTouches();
  showNewest();
}

function showNewest() {
  list.scrollTop = list.scrollHeight;
  chooseButton();
}

function chooseButton() {
  gotIt.hidden = list.scrollTop > 4;
  earlier.hidden = !gotIt.hidden;
}

function told({ id, number, text, lines, aside, verdict }, large) {
  return h(
    large ? "li.verdict" : "li.brief",
    { "data-id": id },
    large
      ? atLength(verdict, lines)
      : [verdict && faceUp(verdict, verdict), h("p.text", number && h("small", `№${number}`), text)],
    lines.map((line) => h("p.line", { "data-kind": line.kind }, line.text)),
    aside && h("p.quiet", aside),
  );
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
