// Keeps a row of controls to one line. Chips that do not fit go into its pick-list, and spare buttons are left out.
const words = (input) => input.parentElement.textContent.trim().replace(/\s+/g, " ");

function fitChips(row, pick, overflows) {
  const inputs = [...row.querySelectorAll("input:enabled")];
  const most = Number(row.dataset.oneRow) || inputs.length;
  const chosen = inputs.find((input) => input.checked);
  const spare = inputs.filter((input) => input !== chosen);
  const listed = [];
  const list = (input) => {
    listed.unshift(input);
    input.parentElement.hidden = true;
    pick.hidden = false;
  };
  for (const input of inputs) input.parentElement.hidden = false;
  pick.hidden = true;
  pick.firstElementChild.textContent = "";
  while (spare.length && (inputs.length - listed.length > most || overflows())) list(spare.pop());
  // One chip and an arrow are better drawn as one list.
  const whole = listed.length > 0 && !spare.length && Boolean(chosen);
  if (whole) list(chosen);
  pick.classList.toggle("whole", whole);
  pick.firstElementChild.textContent = whole ? words(chosen) : "";
  const select = pick.querySelector("select");
  const options = inputs.map((input) => new Option(words(input), input.value));
  const listing = (all) => [...all].map((option) => option.value + option.text).join();
  // Redrawing a list that is open would close it.
  if (listing(options) !== listing(select.options)) select.replaceChildren(...options);
  select.selectedIndex = inputs.indexOf(chosen);
}

export function fitRows(form) {
  for (const row of form.querySelectorAll("[data-one-row]")) {
    const overflows = () => row.scrollWidth > row.clientWidth;
    const pick = row.querySelector(".pick");
    const spare = [...row.querySelectorAll(".spare")];
    row.classList.add("measuring");
    if (pick) fitChips(row, pick, overflows);
    for (const button of spare) button.hidden = false;
    while (spare.length && overflows()) spare.pop().hidden = true;
    row.classList.remove("measuring");
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".pick select")) return;
  target.blur();
  target.closest("[data-one-row]").querySelectorAll("input:enabled")[target.selectedIndex].click();
});
