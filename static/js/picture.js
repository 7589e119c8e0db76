// A file that is too large is refused before it is sent: the server would turn away the whole form with it.
document.addEventListener(
  "change",
  (event) => {
    const input = event.target;
    if (!input.dataset.mostBytes) return;
    const tooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
    document.querySelector("[data-picture-refusal]").textContent = tooLarge ? input.dataset.tooLarge : "";
    if (tooLarge) input.value = "";
    if (!input.files.length) event.stopPropagation();
  },
  { capture: true },
);
