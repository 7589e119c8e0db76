// The import page and the stat block.
let ticking;

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-most-bytes]") || !target.files.length) return;
  const most = Number(target.dataset.mostBytes);
  target.setCustomValidity(target.files[0].size > most ? `An import may hold at most ${most / 2 ** 20} MB.` : "");
  target.form.requestSubmit();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".importing")) return;
  if (form.classList.contains("busy")) return event.preventDefault();
  const doing = event.submitter?.name === "save" ? "Saving" : "Reading";
  const status = form.querySelector("[data-working]");
  let seconds = 0;
  status.textContent = `${doing}…`;
  ticking = setInterval(() => (status.textContent = `${doing}… ${++seconds} s`), 1000);
  form.classList.add("busy");
});

// The Back button can bring the page back just as it was left.
addEventListener("pageshow", () => {
  clearInterval(ticking);
  document.querySelector(".importing")?.classList.remove("busy");
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy-block]")) {
    document.getElementById("stat-block").select();
    // navigator.clipboard is missing over plain http.
    target.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
  }
});
