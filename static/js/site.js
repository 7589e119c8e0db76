// What every page shares: the CSRF header, the dialog, and the line that shows a refusal.
import { csrfCookie } from "./forms.js";

export const dialog = document.getElementById("dialog");
// The cookie is fresher than the page after a new login in another tab.
export const csrf = () => csrfCookie() ?? document.body.dataset.csrf;

const LOGGED_OUT = "You are logged out. Log in from another tab, then try again here.";
const CHOSEN = "input:checked:not([checked]), [data-command] option:checked:not([selected], :first-child)";
let fade;

export function showAlert(text, { stay = false } = {}) {
  for (const line of document.querySelectorAll("#alert, #dialog-alert")) line.textContent = "";
  const line = document.getElementById(dialog.open ? "dialog-alert" : "alert");
  line.textContent = text;
  clearTimeout(fade);
  if (text && !stay && !dialog.open) fade = setTimeout(() => showAlert(""), 8000);
}

document.addEventListener("htmx:config:request", ({ detail }) => {
  detail.ctx.request.headers["X-CSRFToken"] = csrf();
});

// A swap that a script asks for has no response.
document.addEventListener("htmx:before:swap", (event) => {
  const { response, target, text, select, sourceElement } = event.detail.ctx;
  if (response?.status >= 500) {
    event.preventDefault();
    // Nobody asked for what the page fetches by itself.
    if (sourceElement?.matches("[hx-trigger*=every]")) return;
    const advice = new DOMParser().parseFromString(text, "text/html").getElementById("advice");
    showAlert(advice?.textContent ?? "No answer from the server. Try again in a moment.");
  } else if (/^\s*<!doctype/i.test(text) && (!select || response.status >= 400 || response.raw.redirected)) {
    // An error page, or the login page, does not belong inside a fragment.
    event.preventDefault();
    const loggedOut = response.raw.redirected && new URL(response.raw.url).pathname === "/login";
    showAlert(loggedOut ? LOGGED_OUT : "That is no longer available. If it keeps happening, reload the page.");
  } else if (target?.id === "dialog-body") {
    showAlert("");
    if (!dialog.open) dialog.showModal();
  }
});

document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx?.target?.id === "dialog-body") showAlert("The server did not answer. Try again.");
});

// A fold at the foot of a dialog would otherwise open out of sight.
dialog?.addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold && !fold.open) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});

const typedIn = () =>
  [...dialog.querySelectorAll("input:not([type=search], [name=q]), textarea")].some(
    (field) => field.value !== field.defaultValue && !field.matches("[type=checkbox], [type=radio]"),
  );

// A page in the dialog that follows the game is fetched again, unless that would lose a choice made on it.
document.addEventListener("pushed", () => {
  const page = dialog?.open && dialog.querySelector("[data-follows]");
  if (!page || typedIn() || page.querySelector(CHOSEN)) return;
  page.dispatchEvent(new Event("outdated"));
});

document.addEventListener("click", ({ target }) => {
  // A stray tap beside the dialog must not throw away what was typed in it.
  if ((target === dialog && !typedIn()) || target.closest("[data-close]")) dialog.close();
  if (target.closest("#alert")) showAlert("");
  if (target.closest("[data-print]")) print();
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.querySelector("summary").contains(target)) menu.open = false;
  }
});
