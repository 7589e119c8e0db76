// The turn's form: shows the parts that apply to the chosen weapon and mode, and fetches the preview.
import { noteShown, remember, restore } from "./choices.js";
import { formFields, hold } from "./commands.js";
import { fitRows, refitRows } from "./one-row.js";
import { beforePaint } from "./steady.js";

const NEW_TURN_MS = 800;
let fetching;
let lastAsked;
let lastShown;

export const findComposer = () => document.querySelector("[data-composer]");
export const tickedTargets = (form) => [...form.querySelectorAll("[name=targets]:checked")];

// A house rule can give one weapon's ranges numbers of their own.
function numberRanges(form) {
  const row = form.querySelector("[data-needs]");
  const needs = row && JSON.parse(row.dataset.needs)[form.querySelector("[name=weapon]:checked")?.value];
  for (const [band, number] of Object.entries(needs ?? {})) {
    row.querySelector(`[value="${band}"] ~ small`)?.replaceChildren(number);
  }
}

function shape(form, touched) {
  numberRanges(form);
  const shots = Number(form.dataset.left ?? form.elements.actions.value);
  for (const count of form.querySelectorAll("[data-shots]")) count.textContent = shots;
  let words;
  const holds = (word) => (word.startsWith("!") ? !words.has(word.slice(1)) : words.has(word));
  // Twice, since one part can switch off a chip that another depends on.
  for (let pass = 0; pass < 2; pass++) {
    const chosen = [...form.querySelectorAll(":checked:enabled")];
    words = new Set(chosen.flatMap((input) => input.dataset.shape?.split(" ") ?? []));
    for (const input of tickedTargets(form)) words.add(`target-${input.value}`);
    if (shots > 1) words.add("several");
    for (const part of form.querySelectorAll("[data-if]")) {
      part.hidden = part.disabled = !part.dataset.if.split(" ").every(holds);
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
    box.toggleAttribute("data-refused", response.headers.has("Refused"));
  } catch (error) {
    if (error.name !== "AbortError") box.replaceChildren();
  }
  document.dispatchEvent(new CustomEvent("previewed"));
}

// The button that folds the modifiers away says whether any is set.
function markModifiers(form) {
  const button = form.querySelector("[data-modifiers]");
  const isSet = (field) => (field.type === "checkbox" ? field.checked : field.value && field.value !== "0");
  button?.classList.toggle("on", [...form.querySelectorAll(".modifiers [name]:enabled")].some(isSet));
  button?.setAttribute("aria-expanded", form.hasAttribute("open"));
}

function showTarget(form) {
  const list = form.querySelector(".targets");
  const chip = list?.querySelector(":checked")?.parentElement;
  if (!chip) return;
  const [it, view] = [chip, list].map((each) => each.getBoundingClientRect());
  if (it.left < view.left || it.right > view.right) list.scrollLeft += it.left - view.left - it.width;
  if (it.top < view.top || it.bottom > view.bottom) list.scrollTop += it.top - view.top;
}

// A form has no size while its tab is put away.
const sizes = new ResizeObserver(([{ target }]) =>
  requestAnimationFrame(() => {
    refitRows(target);
    showTarget(target);
  }),
);

function draw(form) {
  noteShown(form);
  markModifiers(form);
  preview(form);
}

function fit() {
  const form = findComposer();
  if (!form) return;
  fitRows(form);
  if (form === lastShown) return;
  lastShown = form;
  showTarget(form);
  sizes.disconnect();
  sizes.observe(form);
}

// Call it when the user has changed the form. `touched` is the field, if there was one.
export function refreshComposer(touched) {
  const form = findComposer();
  const before = `${tickedTargets(form).map((input) => input.value)}`;
  shape(form, touched);
  if (touched) remember(form, touched.name);
  if (!touched || before !== `${tickedTargets(form).map((input) => input.value)}`) remember(form, "targets");
  if (touched?.name === "targets") showTarget(form);
  draw(form);
  fitRows(form);
}

function afterPush() {
  const form = findComposer();
  // A slow double tap must not land on whatever has taken the first tap's place.
  const calls = [...document.querySelectorAll("[data-call]")];
  const asked = calls.map((each) => (each === form ? form.elements.who.value : each.id)).join();
  if (asked !== lastAsked) hold(NEW_TURN_MS);
  lastAsked = asked;
  if (!form) return;
  restore(form);
  shape(form);
  draw(form);
  beforePaint(fit);
}

document.addEventListener("input", ({ target }) => {
  if (target.name && target.closest("[data-composer]")) refreshComposer(target);
});
document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-modifiers]")?.form;
  if (!form) return;
  if (form.toggleAttribute("open")) form.querySelector(".modifiers .field").scrollIntoView({ block: "center" });
  markModifiers(form);
});
// A mouse's wheel cannot scroll a single row of targets by itself.
document.addEventListener("wheel", ({ target, deltaY }) => target.closest(".targets")?.scrollBy(deltaY, 0));
document.addEventListener("pushed", afterPush);
afterPush();

document.body.classList.toggle("no-odds", localStorage.getItem("odds") === "folded");
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-fold-odds]")) {
    localStorage.setItem("odds", document.body.classList.toggle("no-odds") ? "folded" : "");
  }
});
