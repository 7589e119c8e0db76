// What the dashboard shows beside the fight: the party, the log, the rules, and a pinned stat block.
import { dialog, showAlert } from "./site.js";

const main = document.querySelector("main");
const pinned = document.getElementById("pinned");
const tabs = document.querySelectorAll("[data-show-pane]");
const PIN = `pin ${location.pathname}`;
const fetching = new Map();

// Resolves to false if the server no longer has it. A lost connection leaves what is there until the next push.
async function load(id, address, part) {
  fetching.get(id)?.abort();
  fetching.set(id, new AbortController());
  const target = document.getElementById(id);
  try {
    const response = await fetch(address, { signal: fetching.get(id).signal });
    if (!response.ok || response.redirected) return response.status >= 500;
    let text = await response.text();
    if (part) text = new DOMParser().parseFromString(text, "text/html").querySelector(part).innerHTML;
    window.htmx.swap({ text, target, sourceElement: target, swap: "innerMorph" });
  } catch (error) {
    if (error.name !== "AbortError" && !target.children.length) showAlert("The server did not answer. Try again.");
  }
  return true;
}

function refreshPane() {
  if (main.dataset.pane === "party") load("party", "party");
  if (main.dataset.pane === "rules") load("handout", "our-rules", "main");
}

async function refreshPin() {
  const who = sessionStorage.getItem(PIN);
  pinned.hidden = !who;
  if (who && !(await load("pinned", `actor/${who}/pinned`))) pin("");
}

function pin(who) {
  sessionStorage.setItem(PIN, who);
  pinned.replaceChildren();
  refreshPin();
}

document.addEventListener("click", ({ target }) => {
  const { showPane, pin: who } = target.closest("[data-show-pane], [data-pin]")?.dataset ?? {};
  if (showPane) {
    main.dataset.pane = showPane;
    for (const tab of tabs) tab.ariaPressed = tab.dataset.showPane === showPane;
    refreshPane();
  } else if (who !== undefined) {
    dialog.close();
    pin(who);
  }
});
document.addEventListener("pushed", () => {
  refreshPane();
  refreshPin();
});
refreshPin();
