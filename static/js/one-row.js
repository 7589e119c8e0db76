// Keeps a row of controls to one line. Chips that do not fit go into its pick-list, and spare buttons are left out.
const words = (input) => input.parentElement.textContent.trim().replace(/\s+/g, " ");
const overflows = (row) => row.scrollWidth > row.clientWidth;
const rowsOf = (form) => [...form.querySelectorAll("[data-one-row]")];
const widths = (form) => `${rowsOf(form).map((row) => row.clientWidth)}`;
const fittedAt = new WeakMap();

// Puts everything back on the row, and gives what may leave it: the first to go is last.
function spread(row) {
  const pick = row.querySelector(".pick");
  const inputs = pick ? [...row.querySelectorAll("input:enabled")] : [];
  const chosen = inputs.find((input) => input.checked);
  const chips = inputs.filter((input) => input !== chosen).map((input) => input.parentElement);
  const spare = [...row.querySelectorAll(".spare"), ...chips];
  row.classList.add("measuring");
  for (const each of spare) each.hidden = false;
  if (chosen) chosen.parentElement.hidden = false;
  if (pick) [pick.hidden, pick.firstElementChild.textContent] = [true, ""];
  const fitting = { row, pick, inputs, chosen, spare };
  const most = Number(row.dataset.oneRow) || inputs.length;
  for (let count = inputs.length; count > most; count--) giveWay(fitting);
  return fitting;
}

function giveWay({ pick, spare }) {
  spare.pop().hidden = true;
  if (pick) pick.hidden = false;
}

function fillList({ pick, inputs, chosen, spare }) {
  // One chip and an arrow are better drawn as one list.
  const whole = !pick.hidden && !spare.length && Boolean(chosen);
  if (whole) chosen.parentElement.hidden = true;
  pick.classList.toggle("whole", whole);
  pick.firstElementChild.textContent = whole ? words(chosen) : "";
  const select = pick.querySelector("select");
  const options = inputs.map((input) => new Option(words(input), input.value));
  const listing = (all) => [...all].map((option) => option.value + option.text).join();
  // Redrawing a list that is open would close it.
  if (listing(options) !== listing(select.options)) select.replaceChildren(...options);
  select.selectedIndex = inputs.indexOf(chosen);
}

// The rows are measured together, since each measurement after a change lays the page out again.
export function fitRows(form) {
  const all = rowsOf(form).map(spread);
  const crowded = () => all.filter(({ row, spare }) => spare.length && overflows(row));
  for (let rows = crowded(); rows.length; rows = crowded()) rows.forEach(giveWay);
  fittedAt.set(form, widths(form));
  for (const fitting of all) {
    if (fitting.pick) fillList(fitting);
    fitting.row.classList.remove("measuring");
  }
}

export function refitRows(form) {
  if (fittedAt.get(form) !== widths(form)) fitRows(form);
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".pick select")) return;
  target.blur();
  target.closest("[data-one-row]").querySelectorAll("input:enabled")[target.selectedIndex].click();
});
