// The version of the campaign that each control was drawn for. The server refuses a tap whose meaning has passed.
import { dialog } from "./site.js";

// By element, since a morph would wipe an attribute.
const fetched = new WeakMap();

function fetchedPart(control) {
  let part = control;
  while (part && !fetched.has(part)) part = part.parentElement;
  return part;
}

// Pushes keep a live page's regions at its version. A dialog stays at the one that it was fetched at.
export function momentOf(control) {
  const page = document.body.dataset.version ?? document.querySelector("meta[name=moment]")?.content;
  return fetched.get(fetchedPart(control)) ?? page;
}

// They have been told how things stand, so their next tap here is meant for now, and what they typed is not stranded.
export function catchUp(control, moment) {
  if (!moment) return;
  const part = fetchedPart(control) ?? (document.body.dataset.version ? null : document.body);
  if (part) fetched.set(part, moment);
}

document.addEventListener("htmx:before:swap", (event) => {
  const { response, target } = event.detail.ctx;
  const moment = response?.status === 200 && response.raw.headers.get("Moment");
  if (moment && target instanceof Element && !event.defaultPrevented) fetched.set(target, moment);
});

dialog.addEventListener("close", () => dialog.open || fetched.delete(document.getElementById("dialog-body")));
