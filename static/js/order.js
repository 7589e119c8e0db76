// The dashboard's turn order: a portrait or a pip picks the target, and whoever is acting stays in view.
import { findComposer, tickedTargets } from "./composer.js";

const roster = document.getElementById("roster");
let acting;

// Friends are left to the turn's form, so that a slip of the finger does not aim at one.
function targetInput(mark) {
  if (mark.closest(".side").querySelector(".now")) return null;
  return findComposer()?.querySelector(`[name=targets][value="${mark.dataset.aims}"]:enabled`);
}

function markTargets() {
  const form = findComposer();
  const aimed = new Set(form ? tickedTargets(form).map((input) => input.value) : []);
  for (const mark of roster.querySelectorAll("[data-aims]")) {
    mark.classList.toggle("aimed", aimed.has(mark.dataset.aims));
    mark.classList.toggle("can-aim", Boolean(targetInput(mark)));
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
document.addEventListener("pushed", followTheTurn);
markTargets();
followTheTurn();
