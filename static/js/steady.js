// A control that has just taken another's place ignores the finger that was on its way to the other.
const CONTROLS = "[data-do], [data-submit], form[data-command] button:not([type=button])";
const SLOW_DOUBLE_TAP_MS = 800;
const REACTION_MS = 400;
const OVERLAP_PIXELS = 4;
// These are pressed several times running on purpose.
const REPEATED = ["undo", "redo"];
let tapped = { at: -Infinity };
let before = null;
const measuring = new Set();

function sight(control) {
  const kind = control.dataset.do ?? control.dataset.submit ?? control.form.dataset.command;
  const hidden = control.dataset.do ? [] : control.form.querySelectorAll("[type=hidden]");
  const fields = [control.dataset.with, control.value, ...[...hidden].map((input) => input.value)];
  return { control, kind, meaning: `${kind} ${fields}`, box: control.getBoundingClientRect() };
}

const sights = () => [...document.querySelectorAll(CONTROLS)].map(sight).filter(({ box }) => box.width);

const samePlace = (one, other) => one.x === other.x && one.y === other.y;

function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.min(across, down) > OVERLAP_PIXELS;
}

function holdNewcomers() {
  const left = tapped.at + SLOW_DOUBLE_TAP_MS - performance.now();
  const earlier = before;
  before = null;
  for (const now of sights()) {
    if (left > 0 && now.kind === tapped.kind && REPEATED.includes(now.kind)) continue;
    const replaces = (old) => old.meaning !== now.meaning && overlap(old.box, now.box);
    const stayed = earlier.some((old) => old.meaning === now.meaning && samePlace(old.box, now.box));
    const ms = Math.max(left > 0 && replaces(tapped) ? left : 0, !stayed && earlier.some(replaces) ? REACTION_MS : 0);
    // An animation outlives a morph, which would wipe a class.
    if (ms) now.control.animate({ pointerEvents: ["none", "none"] }, ms);
  }
}

function settle() {
  for (const work of measuring) {
    measuring.delete(work);
    work();
  }
  if (before) holdNewcomers();
}

// For work that measures the page. It waits for the next frame, so that several pushes are laid out once.
export function beforePaint(work) {
  measuring.add(work);
  requestAnimationFrame(settle);
}

// Call it just before the page changes. The two layouts are compared before the new one is painted.
export function aboutToChange() {
  if (before) return;
  before = sights();
  requestAnimationFrame(settle);
}

function noteTap({ target, detail }) {
  const control = target.closest(CONTROLS);
  // A key has no place on the screen.
  if (control && detail) tapped = { ...sight(control), at: performance.now() };
}

document.addEventListener("click", noteTap, true);
for (const name of ["pushing", "htmx:before:swap"]) document.addEventListener(name, aboutToChange);
