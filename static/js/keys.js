// The dashboard by keyboard. A key presses the control that carries it in `data-key`, or steps through `data-cycle`.
import { dialog } from "./site.js";

const shown = (selector) =>
  [...document.querySelectorAll(selector)].find((each) => each.closest(".menu") || each.offsetParent);

function cycle(group, step, adding) {
  const all = [...group.querySelectorAll("input:enabled")];
  const inputs = all.filter((input) => input.name === all[0].name);
  const from = inputs.findLastIndex((input) => input.checked);
  const next = inputs[(from + step + inputs.length) % inputs.length];
  if (!next) return;
  if (!adding) for (const input of inputs) input.checked = false;
  next.checked = false;
  next.click();
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const typing = event.target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
  const ownEnter = key === "enter" && event.target.matches("button, a, summary");
  if (typing && key === "escape" && !dialog.open) event.target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || dialog.open || typing || ownEnter) return;
  const quoted = JSON.stringify(key);
  const control = shown(`[data-key=${quoted}]`) ?? shown(`[name=actions][value=${quoted}]`);
  const group = shown(key === "x" ? "[data-cycle=t]" : `[data-cycle=${quoted}]`);
  if (!control && !group) return;
  event.preventDefault();
  if (event.repeat && control) return;
  if (control) control.click();
  else cycle(group, event.shiftKey ? -1 : 1, key === "x");
});

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-show]")?.dataset.show;
  if (!name) return;
  document.getElementById("dialog-body").replaceChildren(document.getElementById(name).content.cloneNode(true));
  dialog.showModal();
});

document.addEventListener("pushed", () => {
  // Real dice are typed at once, unless the GM is busy with something else.
  if (document.activeElement === document.body) document.querySelector("#stage [data-focus]")?.focus();
});
