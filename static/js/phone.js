// The phone's tabs, and making sure that a turn or a question is noticed.
import { dialog } from "./site.js";

const main = document.querySelector("main");
const title = document.title;
let calling = "";

function showTab(name) {
  for (const tab of document.querySelectorAll("[data-tab]")) tab.hidden = tab.dataset.tab !== name;
  for (const button of document.querySelectorAll("[data-show-tab]")) {
    button.setAttribute("aria-pressed", button.dataset.showTab === name);
  }
  main.scrollTop = 0;
}

function notice() {
  const call = document.querySelector("#act .question[data-call]") ?? document.querySelector("#act [data-call]");
  const heading = call?.querySelector("h2").firstChild.textContent.trim();
  document.title = call ? `${heading} · ${title}` : title;
  if (call && call.id !== calling) {
    showTab("fight");
    // A dialog with nothing typed in it must not hide a question.
    const inputs = [...dialog.querySelectorAll("input, textarea")];
    if (inputs.every((input) => input.value === input.defaultValue)) dialog.close();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(call.matches(".question") ? [200, 80, 200] : 150);
    main.scrollTop = main.scrollHeight;
    // Keep the card's heading in view. The Fire button is sticky, so it shows anyway.
    main.scrollTop += Math.min(call.getBoundingClientRect().top - main.getBoundingClientRect().top, 0);
    // One of their turns has followed another, and they want to see how that shot went.
    if (calling.startsWith("turn-") && call.id.startsWith("turn-")) main.scrollTop = 0;
  } else if (calling && !call) main.scrollTop = 0;
  calling = call?.id ?? "";
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const name = target.closest("[data-show-tab]")?.dataset.showTab;
  if (name) showTab(name);
  if (!event.isTrusted || !target.matches(".folded :is(div, .group) > .chip input")) return;
  const fold = target.closest(".folded");
  // The tap that unfolds the targets must not also untick one, and several may need ticking.
  if (!fold.hasAttribute("open") && target.type === "checkbox") event.preventDefault();
  fold.toggleAttribute("open", target.type === "checkbox" || !fold.hasAttribute("open"));
});
document.body.addEventListener("commanded", ({ detail }) => detail.kind === "roll" && showTab("fight"));
document.addEventListener("pushed", notice);
notice();
