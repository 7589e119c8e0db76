// The import page, the same form in an encounter's dialog, and the stat block.
const importing = {
  MOST_MEGABYTES: 10,

  // Refused here, a paste that is too large stays in its box.
  fits(field) {
    const size = field.files ? (field.files[0]?.size ?? 0) : new Blob([field.value]).size;
    const most = importing.MOST_MEGABYTES;
    field.setCustomValidity(size > most * 2 ** 20 ? `An import may hold at most ${most} MB. Split it up.` : "");
  },

  rest() {
    clearInterval(importing.ticking);
    document.querySelector(".importing")?.classList.remove("busy");
  },
};

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".importing :is([name=text], [name=file])")) return;
  importing.fits(target);
  if (target.files?.length) target.form.requestSubmit();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".importing")) return;
  if (form.classList.contains("busy")) return event.preventDefault();
  const doing = event.submitter?.name === "save" ? "Saving" : "Reading";
  const status = form.querySelector("[data-working]");
  let seconds = 0;
  importing.rest();
  status.textContent = `${doing}…`;
  importing.ticking = setInterval(() => (status.textContent = `${doing}… ${++seconds} s`), 1000);
  form.classList.add("busy");
});

document.addEventListener("htmx:finally:request", ({ detail }) => {
  if (!detail.ctx.sourceElement.matches(".importing")) return;
  importing.rest();
  // The warnings and the question about names are at the top.
  if (!site.dialog.querySelector(".errorlist")) site.dialog.scrollTop = 0;
});

// The Back button can bring the page back just as it was left.
addEventListener("pageshow", importing.rest);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy-block]")) {
    document.getElementById("stat-block").select();
    // navigator.clipboard is missing over plain http.
    target.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
  }
});
