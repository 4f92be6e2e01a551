// Fits text to its place on the paper with this device's own fonts, then the paper to the screen.
const SMALLEST = 0.3;
const LEGIBLE = 0.66; // of the guide's type: about 7.5 pt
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
