// The turn's form: shows the parts that apply to the chosen weapon and mode, and fetches the preview.
import { formFields, hold } from "./commands.js";

const NEW_TURN_MS = 800;
let fetching;
let lastAsked;
let lastShown;

export const findComposer = () => document.querySelector("[data-composer]");
export const tickedTargets = (form) => [...form.querySelectorAll("[name=targets]:checked")];

function shape(form, touched) {
  let words;
  // Twice, since one part can switch off a chip that another depends on.
  for (let pass = 0; pass < 2; pass++) {
    const chosen = [...form.querySelectorAll(":checked:enabled")];
    words = new Set(chosen.flatMap((input) => input.dataset.shape?.split(" ") ?? []));
    for (const input of tickedTargets(form)) words.add(`target-${input.value}`);
    for (const part of form.querySelectorAll("[data-if]")) {
      part.hidden = part.disabled = !part.dataset.if.split(" ").every((word) => words.has(word));
    }
  }
  if (words.has("many") && form.spread) {
    for (const input of form.querySelectorAll("[name=targets]")) input.checked = form.spread.includes(input.value);
    form.spread = null;
  }
  if (words.has("many") || (words.has("blast") && form.querySelector("[name^=apart]"))) return;
  const keep = touched?.name === "targets" ? touched : tickedTargets(form)[0];
  const extra = tickedTargets(form).filter((input) => input !== keep);
  // Remember a squad's several targets, to tick them again if the mode is changed back.
  if (extra.length) form.spread = touched?.name === "mode" ? tickedTargets(form).map((input) => input.value) : null;
  for (const input of extra) input.checked = false;
  if (keep) keep.checked = true;
  if (extra.length) shape(form);
}

async function preview(form) {
  const box = form.querySelector(".preview");
  if (!box) return;
  fetching?.abort();
  fetching = new AbortController();
  try {
    const response = await fetch(`preview?${formFields(form)}`, { signal: fetching.signal });
    if (response.ok && !response.redirected) box.innerHTML = await response.text();
  } catch (error) {
    if (error.name !== "AbortError") box.replaceChildren();
  }
  document.dispatchEvent(new CustomEvent("previewed"));
}

// Phones show no scroll bar, so a list with more targets below is marked.
function hintAtMore() {
  const list = document.querySelector("[data-cycle=t] > div");
  list?.parentElement.toggleAttribute("data-more", list.scrollHeight - list.scrollTop - list.clientHeight > 8);
}

export function refreshComposer(touched) {
  const form = findComposer();
  // A slow double tap must not land on whatever has taken the first tap's place.
  const calls = [...document.querySelectorAll("[data-call]")];
  const asked = calls.map((each) => (each === form ? form.elements.who.value : each.id)).join();
  if (asked !== lastAsked) hold(NEW_TURN_MS);
  lastAsked = asked;
  if (!form) return;
  shape(form, touched);
  const list = form.querySelector("[data-cycle=t] > div");
  const chip = tickedTargets(form)[0]?.parentElement;
  if (list?.contains(chip) && form.id !== lastShown) {
    list.scrollTop += chip.getBoundingClientRect().top - list.getBoundingClientRect().top - 50;
  }
  lastShown = form.id;
  hintAtMore();
  preview(form);
}

document.addEventListener("input", ({ target }) => target.closest("[data-composer]") && refreshComposer(target));
document.addEventListener("pushed", () => refreshComposer());
for (const name of ["scroll", "click"]) addEventListener(name, () => requestAnimationFrame(hintAtMore), true);
refreshComposer();

document.body.classList.toggle("no-odds", localStorage.getItem("odds") === "folded");
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-fold-odds]")) {
    localStorage.setItem("odds", document.body.classList.toggle("no-odds") ? "folded" : "");
  }
});
