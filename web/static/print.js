// Fits text to its place on the paper with this device's own fonts, then the paper to the screen.
const SMALLEST = 0.3;
const LEGIBLE = 0.66; // of the guide's type: about 7.5 pt
const SHEET_SIZES = [0.92, 0.84, 0.76]; // the last gives about 8.5 pt
const PAPER = 810; // pixels across a previewed page

const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// A guide that would be too small to read gives its checks a page of their own.
const guide = document.querySelector(".guide");
if (guide) {
  guide.style.setProperty("--fit", String(LEGIBLE));
  if (spills(guide)) {
    const back = guide.cloneNode();
    for (const section of guide.querySelectorAll(".overleaf")) back.appendChild(section);
    document.querySelector("main").appendChild(guide.parentNode.cloneNode()).appendChild(back);
  }
  for (const each of document.querySelectorAll(".guide")) each.style.removeProperty("--fit");
}

// All boxes shrink together, so sixty kits need no more layouts than one.
let boxes = [...document.querySelectorAll("[data-fit]")];
for (let fit = 0.97; boxes.length && fit >= SMALLEST; fit *= 0.97) {
  boxes = boxes.filter(spills);
  for (const box of boxes) {
    box.style.setProperty("--fit", String(fit));
    box.classList.toggle("tight", fit < 0.5);
  }
}

// A long character sheet gets smaller type. If that is not enough, its lists go on overleaf.
const isTooLong = (sheet) => {
  const { height, minHeight } = getComputedStyle(sheet);
  return parseFloat(height) > parseFloat(minHeight) + 0.5;
};
let sheets = [...document.querySelectorAll(".sheet")];
for (const size of SHEET_SIZES) {
  sheets = sheets.filter(isTooLong);
  for (const sheet of sheets) {
    sheet.style.setProperty("--size", String(size));
    sheet.classList.toggle("dense", size < 0.85);
  }
}
sheets.filter(isTooLong).forEach(continueOverleaf);

/** Moves the last lines of a sheet's lists to a new page, which is headed with the character's name. */
function continueOverleaf(sheet) {
  const lines = [...sheet.querySelectorAll(".long li")];
  if (lines.length < 2) return;
  const [next, heading] = [sheet.cloneNode(), document.createElement("h2")];
  heading.className = "continued";
  heading.textContent = sheet.dataset.continued;
  next.append(heading);
  const copies = new Map(); // of each list, on the new page
  while (lines.length > 1 && isTooLong(sheet)) {
    const line = lines.pop();
    const [list, row] = [line.parentNode, line.closest(".row")];
    if (!copies.has(list)) {
      copies.set(list, list.cloneNode());
      const copy = row.cloneNode();
      copy.append(row.querySelector("h2").cloneNode(true), copies.get(list));
      heading.after(copy);
    }
    copies.get(list).prepend(line);
    if (!list.children.length) row.remove();
  }
  sheet.after(next);
  if (isTooLong(next)) continueOverleaf(next);
}

const root = document.documentElement;
const preview = () => root.style.setProperty("--zoom", String(Math.min(1, root.clientWidth / PAPER)));
preview();
addEventListener("resize", preview);

// Not every browser prints what is folded away.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("main details:not([open])");
  const unfold = (open) => {
    for (const each of folded) each.toggleAttribute("open", open);
  };
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});
document.querySelector("[data-print]").addEventListener("click", () => print());
