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
    if (words.has("many") && form.spread) {
      for (const input of form.querySelectorAll("[name=targets]")) input.checked = form.spread.includes(input.value);
      form.spread = null;
    }
    if (words.has("many") || (words.has("blast") && form.querySelector("[name^=apart]"))) return;
    const keep = touched?.name === "targets" ? touched : composer.ticked(form)[0];
    const extra = composer.ticked(form).filter((input) => input !== keep);
    // A look at another mode must not lose a squad's spread.
    if (extra.length) form.spread = touched?.name === "mode" ? composer.ticked(form).map((input) => input.value) : null;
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

  // Phones show no scroll bar.
  hintAtMore() {
    const list = document.querySelector("[data-cycle=t] > div");
    list?.parentElement.toggleAttribute("data-more", list.scrollHeight - list.scrollTop - list.clientHeight > 8);
  },

  refresh(touched) {
    const form = composer.find();
    // A slow double tap must not land on whatever has taken the first tap's place.
    const asked = [...document.querySelectorAll("[data-call]")].map((each) => (each === form ? form.elements.who.value : each.id)).join();
    if (asked !== composer.asked) commands.hold(composer.NEW_TURN_MS);
    composer.asked = asked;
    if (!form) return;
    composer.shape(form, touched);
    const list = form.querySelector("[data-cycle=t] > div");
    const chip = composer.ticked(form)[0]?.parentElement;
    if (list?.contains(chip) && form.id !== composer.shown) list.scrollTop += chip.getBoundingClientRect().top - list.getBoundingClientRect().top - 50;
    composer.shown = form.id;
    composer.hintAtMore();
    composer.preview(form);
  },
};

document.addEventListener("input", ({ target }) => target.closest("[data-composer]") && composer.refresh(target));
document.addEventListener("pushed", () => composer.refresh());
for (const name of ["scroll", "click"]) addEventListener(name, () => requestAnimationFrame(composer.hintAtMore), true);
composer.refresh();

document.body.classList.toggle("no-odds", localStorage.getItem("odds") === "folded");
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-fold-odds]")) localStorage.setItem("odds", document.body.classList.toggle("no-odds") ? "folded" : "");
});
