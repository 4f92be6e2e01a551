// Pages are built from nodes, never from markup, so a player's name can only ever be text.

const SVG = new Set(["svg", "use", "text", "circle"]);
const RELOAD_PATIENCE = 60000;

export const language = document.documentElement.lang;
export const embedded = (id) => JSON.parse(document.getElementById(id).textContent);
const words = embedded("words");

let reloading;

/** Loads the page again. A second reload would abort the first, and a slow page would never come. */
export function reload() {
  if (!reloading) location.reload();
  reloading ??= setTimeout(() => (reloading = null), RELOAD_PATIENCE);
}

/** Makes an element: h("button.primary", {onclick}, "text", child). Falsy children are left out, except 0. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  if (classes.length) node.setAttribute("class", classes.join(" "));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value || value === 0 || value === "") node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** Draws the node again only if `data` has changed, so that no tap or animation is cut short. */
export function redraw(node, data, draw) {
  const drawn = JSON.stringify(data);
  if (node.drawn === drawn) return;
  node.drawn = drawn;
  fill(node, draw(data));
}

/** Replaces only the children that differ, so that no touch or animation is cut short. Says whether any did. */
export function patch(parent, children) {
  const wanted = [children].flat(Infinity).filter(Boolean);
  const old = [...parent.children];
  const nodes = wanted.map((node) => {
    node.built ??= node.outerHTML;
    const same = old.findIndex((each) => each.built === node.built);
    return same < 0 ? node : old.splice(same, 1)[0];
  });
  for (const node of old) node.remove();
  const added = nodes.filter((node) => !node.isConnected);
  for (const [place, node] of nodes.entries()) {
    if (!node.isConnected) parent.insertBefore(node, parent.children[place] ?? null);
  }
  return added.length + old.length > 0;
}

export const symbol = (name) => h("svg", { viewBox: "0 0 100 140" }, h("use", { href: `#${name}` }));

/** What follows `prefix` in the keys of a page of the catalogue, in the page's order. */
export const wordsAfter = (page, prefix) =>
  Object.keys(words[page]).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));

/** A line of the catalogue, as on the server: say("page.key", {name: …}). */
export function say(key, values = {}) {
  const [page, name] = key.split(".");
  let line = words[page][name];
  if (typeof line !== "string") line = line[new Intl.PluralRules(language).select(values.count)];
  return line.replace(/\{(\w+)\}/g, (_, field) => values[field]);
}
