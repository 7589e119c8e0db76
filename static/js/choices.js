// What has been chosen on the turn's form. A push redraws the form with the server's defaults; this puts it back.
const HABITS = ["weapon", "targets", "band", "mode", "control", "cover", "stun"];
const SURROUNDINGS = ["light", "arc"];
let kept = { chosen: new Map(), shown: [] };

const isTick = (field) => field.type === "radio" || field.type === "checkbox";
const fields = (form) => [...form.querySelectorAll("input[name]:not([type=hidden]), select[name]")];
const named = (form, name) => fields(form).filter((field) => field.name === name);

function valuesOf(form, name) {
  return named(form, name).flatMap((field) => (!isTick(field) || field.checked ? [field.value] : []));
}

export function remember(form, name) {
  kept.chosen.set(name, valuesOf(form, name));
  kept.fired = false;
}

export function noteShown(form) {
  kept.shown = valuesOf(form, "targets");
}

// After an attack the server knows these choices, and knows better whether the target still stands.
function carryOver(form) {
  const carried = kept.call !== form.dataset.call ? [] : kept.fired ? SURROUNDINGS : [...SURROUNDINGS, ...HABITS];
  const chosen = new Map([...kept.chosen].filter(([name]) => carried.includes(name)));
  kept = { id: form.id, call: form.dataset.call, chosen, shown: [] };
}

export function restore(form) {
  if (kept.id !== form.id || kept.call !== form.dataset.call) carryOver(form);
  const all = fields(form);
  const offered = (name, value) => all.some((field) => field.name === name && field.value === value);
  // If a target goes, nobody is shot in their place.
  if (!kept.shown.every((who) => offered("targets", who))) kept.chosen.set("targets", kept.shown);
  for (const field of all) {
    const values = kept.chosen.get(field.name);
    if (isTick(field)) {
      const stands = values && (field.type === "checkbox" || offered(field.name, values[0]));
      field.checked = stands ? values.includes(field.value) : field.defaultChecked;
    } else if (field !== document.activeElement) {
      const usual = field.options ? (field.querySelector("[selected]") ?? field.options[0]).value : field.defaultValue;
      const meant = values?.[0] ?? usual;
      if (field.value !== meant) field.value = meant;
    }
  }
}

// The push may come before the command's answer, and the map fires without submitting the form.
document.addEventListener("submit", ({ target }) => (kept.fired ||= target.id === kept.id));
document.body.addEventListener("commanded", ({ detail }) => (kept.fired ||= detail.kind === "attack"));
