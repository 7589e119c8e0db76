// The phone's tabs, which of the seat's characters it shows, and what it does when one of them is called on.
import { callAttention } from "./attention.js";
import { dialog } from "./site.js";
import { beforePaint } from "./steady.js";

const CONFIRMED_MS = 4000;
const ANSWERS = ["answer", "choose-order", "guide"];
const deck = document.querySelector(".deck");
const latest = document.getElementById("latest");
const title = document.title;
const noticed = new Set();
let playing = "";
let pressed = "";
let fading;
let lastResult;
let firstOffer;

function showTab(name) {
  deck.dataset.showing = name;
  for (const button of document.querySelectorAll("nav [data-show-tab]")) {
    button.setAttribute("aria-pressed", button.dataset.showTab === name);
  }
}

// A push leaves the `open` attribute alone, so nothing blinks or loses its place.
function play(who) {
  const parts = [...deck.querySelectorAll("[data-of]")];
  playing = parts.some((part) => part.dataset.of === who) ? who : parts[0]?.dataset.of;
  for (const part of parts) part.toggleAttribute("open", part.dataset.of === playing);
  for (const button of deck.querySelectorAll("[data-play]")) {
    button.classList.toggle("called", Boolean(deck.querySelector(`.called[data-of="${button.dataset.play}"]`)));
  }
}

function enlarge(part) {
  document.getElementById("dialog-body").replaceChildren(part.cloneNode(true));
  dialog.showModal();
}

const nameOf = (call) => call.dataset.call || call.id;
const ownerOf = (call) => call.closest("[data-of]").dataset.of;

function noticeCalls() {
  const calls = [...deck.querySelectorAll(".question[data-call]"), ...deck.querySelectorAll("[data-call]")];
  const call = calls.find((each) => ownerOf(each) === playing) ?? calls[0];
  const heading = call?.querySelector("h2").firstChild.textContent.trim();
  const isNew = calls.some((each) => !noticed.has(nameOf(each)));
  const moved = [...noticed].some((name) => !calls.some((each) => nameOf(each) === name));
  document.title = call ? `${heading} · ${title}` : title;
  noticed.clear();
  for (const each of calls) noticed.add(nameOf(each));
  play(call && (isNew || moved) ? ownerOf(call) : playing);
  if (!isNew) return;
  showTab("fight");
  // A dialog with nothing typed in it must not hide a question.
  const inputs = [...dialog.querySelectorAll("input, textarea")];
  if (inputs.every((input) => input.value === input.defaultValue)) dialog.close();
  callAttention({ question: call.matches(".question") });
}

// A new result is shown from its top, or from the line about this character if the headline is about another.
function showResult() {
  const result = latest.firstElementChild;
  if (result?.id === lastResult) return;
  lastResult = result?.id;
  const name = deck.querySelector(".me[open] .title")?.textContent;
  const own = [...(result?.querySelectorAll(".beat") ?? [])].find((beat) => beat.textContent.includes(name));
  latest.scrollTop = 0;
  if (own) latest.scrollTop = own.getBoundingClientRect().top - latest.getBoundingClientRect().top;
}

// An earlier swipe must not hide what has just come.
function showFirstOffer() {
  const offers = document.getElementById("offers");
  const first = offers.firstElementChild.textContent;
  if (first !== firstOffer) offers.scrollLeft = 0;
  firstOffer = first;
}

function afterPush() {
  noticeCalls();
  beforePaint(showResult);
  beforePaint(showFirstOffer);
  if (deck.dataset.showing === "map" && !deck.querySelector("[data-map]")) showTab("fight");
}

function confirmAnswer() {
  const line = document.getElementById("confirmed");
  line.textContent = `Answered: ${pressed}`;
  clearTimeout(fading);
  fading = setTimeout(() => line.replaceChildren(), CONFIRMED_MS);
}

// A keyboard covers the page without making it shorter, so the page is fitted to what is left.
function fitAboveKeyboard() {
  if (visualViewport.scale > 1.01) return;
  document.body.style.height = `${visualViewport.height}px`;
  scrollTo(0, 0);
  if (document.activeElement.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { showTab: tab, play: who } = button.dataset;
  if (tab) showTab(tab);
  if (who) play(who);
  if ("enlargeOrder" in button.dataset) enlarge(deck.querySelector(".everyone"));
  if ("enlargeState" in button.dataset) enlarge(button.querySelector(".standing"));
  if (button.closest("[data-call]")) pressed = (button.querySelector("[data-answer]") ?? button).textContent.trim();
});
document.body.addEventListener("commanded", ({ detail }) => {
  if (["roll", "oppose", "call-dark-side"].includes(detail.kind)) showTab("fight");
  if (ANSWERS.includes(detail.kind)) confirmAnswer();
});
visualViewport.addEventListener("resize", fitAboveKeyboard);
document.addEventListener("pushed", afterPush);
afterPush();
