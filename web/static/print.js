// Fits text to its place on the paper with this device's own fonts, then the paper to the screen.
const SMALLEST = 0.3;
const PAPER = 810; // pixels across a previewed page

const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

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
