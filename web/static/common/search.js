// Finding a name by a few letters.

import { h } from "../dom.js";

export function searchBox(placeholder, oninput) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return h("input", { type: "search", placeholder, "aria-label": placeholder, ...plain, oninput });
}

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Finds the options whose `words` hold every typed word: exact names first, then whole words, then beginnings. */
export function matching(options, typed) {
  const wanted = fold(typed).split(/\s+/).filter(Boolean);
  if (!wanted.length) return [...options];
  const rank = ({ label, name, alias, other_names = [], words }) => {
    const spaced = ` ${fold(words)} `;
    if ([label, name, alias, ...other_names].some((each) => each && fold(each) === wanted.join(" "))) return 0;
    return wanted.every((word) => spaced.includes(` ${word} `)) ? 1 : spaced.includes(` ${wanted[0]}`) ? 2 : 3;
  };
  const found = options.filter(({ words }) => wanted.every((word) => fold(words).includes(word)));
  return found
    .map((option) => [rank(option), option])
    .sort(([a], [b]) => a - b)
    .map(([, option]) => option);
}
