// The map by mouse, touch and keyboard.
import { aimAt, aimAtGround, say } from "./map-aim.js";
import { canMove, carry, holding, putBack, setDown, snapped } from "./map-drag.js";
import {
  apart,
  board,
  fit,
  inView,
  pan,
  panel,
  placeOf,
  pointAt,
  roundLength,
  tokens,
  view,
  zoom,
} from "./map-view.js";

const REACH_PIXELS = { mouse: 20, pen: 20, touch: 26 };
const TAP_PIXELS = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const pointers = new Map();
let press = null;

const spotOf = (event) => [event.clientX, event.clientY];
const less = (one, other) => [one[0] - other[0], one[1] - other[1]];

// The nearest, not the topmost, so that a finger can pick one out of a crowd.
function tokenUnder(event, among = tokens()) {
  const point = pointAt(spotOf(event));
  const near = among.reverse().map((token) => [apart(placeOf(token), point) / view.pixel, token]);
  const reach = REACH_PIXELS[event.pointerType] ?? REACH_PIXELS.touch;
  return near.filter(([pixels]) => pixels <= reach).sort(([one], [other]) => one - other)[0]?.[1];
}

function pinch(from, to, other) {
  pan(less(from, to).map((pixels) => pixels / 2));
  zoom(
    Math.max(apart(from, other), 1) / Math.max(apart(to, other), 1),
    pointAt(to.map((pixels, axis) => (pixels + other[axis]) / 2)),
  );
}

// Taking the focus would stop Enter from firing.
board.addEventListener("mousedown", (event) => event.preventDefault());

board.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  if (board.contains(document.activeElement)) document.activeElement.blur();
  board.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, spotOf(event));
  putBack();
  const mine = tokenUnder(event, tokens().filter(canMove));
  const grip = mine && less(pointAt(spotOf(event)), placeOf(mine));
  press = pointers.size > 1 ? { moved: true } : { start: spotOf(event), id: mine?.id, grip, moved: false };
});

board.addEventListener("pointermove", (event) => {
  const [from, to] = [pointers.get(event.pointerId), spotOf(event)];
  if (!from) {
    const token = tokenUnder(event);
    board.classList.toggle("over-token", Boolean(token));
    if (!holding()) say(token?.ariaLabel);
    return;
  }
  if (!press.moved && apart(press.start, to) < TAP_PIXELS) return;
  press.moved = true;
  pointers.set(event.pointerId, to);
  const other = [...pointers].find(([id]) => id !== event.pointerId);
  if (other) pinch(from, to, other[1]);
  else if (press.id) carry(press.id, snapped(less(pointAt(to), press.grip)), event.shiftKey);
  else pan(less(from, to));
});

board.addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId)) return;
  if (press.moved) return void setDown();
  const token = tokenUnder(event);
  if (token) aimAt(token);
  else aimAtGround(snapped(pointAt(spotOf(event))));
});

board.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && putBack());

board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A touchpad's pinch comes as a fine wheel with Ctrl held, and some mice count in lines.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    zoom(2 ** (Math.min(Math.max(pixels, -300), 300) / 300), pointAt(spotOf(event)));
  },
  { passive: false },
);

board.addEventListener("keydown", (event) => {
  const [token, arrow] = [event.target.closest(".token"), ARROWS[event.key]];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (arrow && token && canMove(token)) {
    const to = (holding()?.to ?? placeOf(token)).map((metres, axis) => metres + arrow[axis] * roundLength(10));
    carry(token.id, snapped(to, 0.1), event.shiftKey);
    if (!inView(to)) pan(arrow.map((step) => step * 60));
  } else if (arrow) pan(arrow.map((step) => step * 30));
  else if (event.key === "Enter" && holding()) setDown();
  else if (event.key === " " && token) aimAt(token);
  else if (event.key === " ") aimAtGround(snapped(view.centre));
  else return;
  event.preventDefault();
  event.stopPropagation();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !holding()) return;
  press = { moved: true };
  putBack();
});

// On the panel: Chromium makes a tab stop of any SVG element that listens for the focus.
panel.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".token")) return;
  if (!inView(placeOf(target))) pan(less(placeOf(target), view.centre).map((metres) => metres / view.pixel));
  say(target.ariaLabel);
});
panel.addEventListener("focusout", ({ target }) => target.matches(".token") && putBack());

panel.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.ariaPressed) button.ariaPressed = button.ariaPressed !== "true";
  if (button.dataset.zoom) zoom(Number(button.dataset.zoom));
  if ("fit" in button.dataset) fit();
  if ("enlarge" in button.dataset) document.body.classList.toggle("enlarged", button.ariaPressed === "true");
});
