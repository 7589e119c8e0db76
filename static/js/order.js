// The dashboard's turn order: a portrait or a pip picks the target, and whoever is acting stays in view.
import { findComposer, tickedTargets } from "./composer.js";
import { beforePaint } from "./steady.js";

const roster = document.getElementById("roster");
let acting;

// Friends are left to the turn's form, so that a slip of the finger does not aim at one.
const isFriendly = (side) => Boolean(side.querySelector(".now"));

function targetInput(mark) {
  if (isFriendly(mark.closest(".side"))) return null;
  return findComposer()?.querySelector(`[name=targets][value="${mark.dataset.aims}"]:enabled`);
}

function markTargets() {
  const form = findComposer();
  const ids = (inputs) => new Set(Array.from(inputs ?? [], (input) => input.value));
  const [aimed, open] = [ids(form && tickedTargets(form)), ids(form?.querySelectorAll("[name=targets]:enabled"))];
  for (const side of roster.querySelectorAll(".side")) {
    const foes = !isFriendly(side);
    for (const mark of side.querySelectorAll("[data-aims]")) {
      mark.classList.toggle("aimed", aimed.has(mark.dataset.aims));
      mark.classList.toggle("can-aim", foes && open.has(mark.dataset.aims));
    }
  }
}

// A tap on someone who cannot be aimed at, or who is the one target already, goes on to open their details.
roster.addEventListener(
  "click",
  (event) => {
    const mark = event.target.closest("[data-aims]");
    const input = mark && event.detail && targetInput(mark);
    if (!input || (input.checked && tickedTargets(input.form).length === 1)) return;
    event.stopPropagation();
    mark.closest("button").blur();
    input.click();
  },
  { capture: true },
);

function followTheTurn() {
  const now = roster.querySelector(".now");
  const name = now?.querySelector(".name").textContent;
  if (!now || name === acting) return;
  acting = name;
  const list = roster.querySelector(".order");
  const [row, view] = [now, list].map((each) => each.getBoundingClientRect());
  if (row.top < view.top || row.bottom > view.bottom) list.scrollTop += row.top - view.top - 80;
}

for (const name of ["input", "pushed", "previewed"]) document.addEventListener(name, markTargets);
document.addEventListener("pushed", () => beforePaint(followTheTurn));
markTargets();
followTheTurn();
