// New dice tumble into place. Their faces and totals are on the page from the first frame, so nothing waits.
import { beforePaint } from "./steady.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const TUMBLE = [
  { transform: "translateY(-35%) rotate(-70deg) scale(.7)" },
  { transform: "rotate(8deg)", offset: 0.7 },
  { transform: "none" },
];
const seen = new Set();

// A die is known by its entry, its place and its face, so that a redraw, a tab or an undo does not throw it again.
function newDice() {
  const fresh = [];
  for (const card of document.querySelectorAll(".result[id], .rolled[id]")) {
    for (const [row, dice] of card.querySelectorAll(".dice").entries()) {
      for (const [place, die] of dice.querySelectorAll(".die").entries()) {
        const key = [card.id, row, place, die.textContent].join();
        if (!seen.has(key)) fresh.push(die);
        seen.add(key);
      }
    }
  }
  return fresh;
}

function tumble() {
  const dice = newDice();
  if (still.matches) return;
  for (const [place, die] of dice.entries()) {
    die.animate(TUMBLE, { duration: 260 + (place % 5) * 35, easing: "ease-out" });
  }
}

newDice();
document.addEventListener("pushed", () => beforePaint(tumble));
