// Sends commands: once each, whatever the network does, and never twice for a double tap.
import { saveTyped } from "./forms.js";
import { catchUp, momentOf } from "./moments.js";
import { csrf, dialog, showAlert } from "./site.js";
import { aboutToChange } from "./steady.js";

const DOUBLE_TAP_MS = 350;
const ATTEMPT_MS = 4000;
const GIVE_UP_MS = 60000;
// A tap shows at once, however long its answer takes. A filter moves nothing, and shows in both themes.
const FELT = { filter: ["contrast(.5)", "none"] };
const FELT_MS = 250;
let busy = false;
let tappedAt = -Infinity;

// randomUUID is missing over plain http.
function newKey() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function untilIdle() {
  while (busy) await pause(30);
}

export function asFields(values) {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) for (const each of [value].flat()) fields.append(name, each);
  return fields;
}

export function formFields(form, submitter) {
  const fields = new URLSearchParams(new FormData(form));
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  if (!("changesOnly" in form.dataset)) return fields;
  // A dialog may be stale, so what was left alone in it must not be sent.
  for (const input of form.querySelectorAll("input:not([type=hidden]), select")) {
    if (input.type === "checkbox") {
      if (input.checked === input.defaultChecked) fields.delete(input.name);
      else fields.set(input.name, input.checked);
    } else if (input.options) {
      const original = [...input.options].findIndex((option) => option.defaultSelected);
      if (input.selectedIndex === Math.max(original, 0)) fields.delete(input.name);
    } else if (input.value === input.defaultValue) fields.delete(input.name);
  }
  return fields;
}

// The key and the moment stay the same through every retry, so the server can tell a retry from a new command.
async function post(address, fields) {
  const started = performance.now();
  fields.set("key", newKey());
  while (performance.now() - started < GIVE_UP_MS) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), ATTEMPT_MS);
    try {
      const response = await fetch(address, {
        method: "POST",
        body: fields,
        headers: { "X-CSRFToken": csrf(), Accept: "application/json" },
        signal: stop.signal,
      });
      if (response.headers.get("Content-Type") === "application/json") {
        return { ...(await response.json()), moment: response.headers.get("Moment") };
      }
      if (response.status < 500) return { refusal: "The server would not take that. Reload the page, and try again." };
    } catch {
      // No answer: it may or may not have arrived.
    } finally {
      clearTimeout(timer);
    }
    showAlert("No answer from the server yet. Still trying…", { stay: true });
    await pause(500);
  }
  return { refusal: "The server did not answer. Check the log before you try again." };
}

// The buttons ignore taps until this long after the last command was sent.
export function hold(ms) {
  const left = tappedAt + ms - performance.now();
  if (left <= 0) return;
  document.body.classList.add("held");
  setTimeout(() => document.body.classList.remove("held"), left);
}

export async function send(kind, fields, source) {
  if (busy) return false;
  busy = true;
  tappedAt = performance.now();
  document.body.classList.add("busy");
  const guard = pause(DOUBLE_TAP_MS);
  const { encounter } = document.body.dataset;
  if (encounter && !fields.has("encounter")) fields.set("encounter", encounter);
  const drawnFor = momentOf(source);
  if (drawnFor) fields.set("moment", drawnFor);
  const closes = dialog.contains(source) && (!source.closest("[data-stay]") || source.closest("[data-leave]"));
  const { refusal, late, moment } = await post(kind.includes("/") ? kind : `do/${kind}`, fields);
  showAlert(refusal ?? "");
  if (late || (!refusal && dialog.contains(source))) catchUp(source, moment);
  if (!refusal) {
    aboutToChange();
    if (closes) dialog.close();
    if (source?.dataset.then && (await saveTyped())) location.assign(source.dataset.then);
    else document.body.dispatchEvent(new CustomEvent("commanded", { detail: { kind } }));
  }
  if (refusal) document.body.dispatchEvent(new CustomEvent("refused"));
  await guard;
  busy = false;
  document.body.classList.remove("busy");
  return !refusal;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button, summary");
  if (!button) return;
  button.animate(FELT, FELT_MS);
  // Otherwise Enter would press the last button clicked again, be it Undo or Remove. The command leaves first.
  if (event.detail) setTimeout(() => button.blur());
  if (button.dataset.do) {
    const fields = JSON.parse(button.dataset.with ?? "{}");
    if (button.parentElement.querySelector(":scope > .check > [name=real]:checked:not(form *)")) fields.real = true;
    const ticks = button.parentElement.querySelectorAll(":scope > .ticks:not(form *) :is(input:checked, select)");
    for (const { name, value } of ticks) fields[name] = value;
    send(button.dataset.do, asFields(fields), button);
  }
  if (button.dataset.submit) send(button.dataset.submit, formFields(button.form, button), button);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.command) return;
  event.preventDefault();
  send(form.dataset.command, formFields(form, event.submitter), form);
});

document.addEventListener("htmx:config:request", ({ detail }) => {
  const { encounter } = document.body.dataset;
  if (encounter) detail.ctx.request.body.set("encounter", encounter);
});

// A fragment can ask for a command, as the importer does to place what it has just saved.
document.addEventListener("htmx:after:settle", () => {
  const next = dialog.querySelector("[data-then-do]");
  if (!next) return;
  const kind = next.dataset.thenDo;
  next.removeAttribute("data-then-do");
  send(kind, asFields(JSON.parse(next.dataset.with)), next);
});

dialog.addEventListener("close", () => {
  if (!dialog.open) document.getElementById("dialog-body").replaceChildren();
  if (document.activeElement.matches("button")) document.activeElement.blur();
});
