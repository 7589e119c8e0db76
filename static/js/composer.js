// The turn's form: shows the parts that apply to the chosen weapon and mode, and fetches the preview.
const composer = {
  NEW_TURN_MS: 800,
  find: () => document.querySelector("[data-composer]"),
  ticked: (form) => [...form.querySelectorAll("[name=targets]:checked")],

  shape(form, touched) {
    let words;
    // Twice, since one part can switch off a chip that another depends on.
    for (let pass = 0; pass < 2; pass++) {
      const chosen = [...form.querySelectorAll(":checked:enabled")];
      words = new Set(chosen.flatMap((input) => input.dataset.shape?.split(" ") ?? []));
      for (const input of composer.ticked(form)) words.add(`target-${input.value}`);
      for (const part of form.querySelectorAll("[data-if]")) {
        part.hidden = part.disabled = !part.dataset.if.split(" ").every((word) => words.has(word));
      }
    }
    if (words.has("many") || (words.has("blast") && form.querySelector("[name^=apart]"))) return;
    const keep = touched?.name === "targets" ? touched : composer.ticked(form)[0];
    const extra = composer.ticked(form).filter((input) => input !== keep);
    for (const input of extra) input.checked = false;
    if (keep) keep.checked = true;
    if (extra.length) composer.shape(form);
  },

  async preview(form) {
    const box = form.querySelector(".preview");
    if (!box) return;
    composer.fetching?.abort();
    composer.fetching = new AbortController();
    try {
      const response = await fetch(`preview?${commands.formFields(form)}`, { signal: composer.fetching.signal });
      if (response.ok && !response.redirected) box.innerHTML = await response.text();
    } catch (error) {
      if (error.name !== "AbortError") box.replaceChildren();
    }
    document.dispatchEvent(new CustomEvent("previewed"));
  },

  refresh(touched) {
    const form = composer.find();
    if (!form) return;
    composer.shape(form, touched);
    const list = form.querySelector("[data-cycle=t] > div");
    const chip = composer.ticked(form)[0]?.parentElement;
    if (list?.contains(chip) && form.id !== composer.shown) list.scrollTop += chip.getBoundingClientRect().top - list.getBoundingClientRect().top - 50;
    composer.shown = form.id;
    const who = form.elements.who.value;
    // A slow double tap must not land on the next combatant's buttons.
    if (composer.who && who !== composer.who) commands.hold(composer.NEW_TURN_MS);
    composer.who = who;
    composer.preview(form);
  },
};

document.addEventListener("input", ({ target }) => target.closest("[data-composer]") && composer.refresh(target));
document.addEventListener("pushed", () => composer.refresh());
composer.refresh();

document.body.classList.toggle("no-odds", localStorage.getItem("odds") === "folded");
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-fold-odds]")) localStorage.setItem("odds", document.body.classList.toggle("no-odds") ? "folded" : "");
});
