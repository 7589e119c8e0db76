// "The same for everyone" fills its column, and an award that has been made clears the form.
document.addEventListener("input", ({ target }) => {
  const kind = target.dataset.everyone;
  if (kind) for (const input of target.form.querySelectorAll(`[name^="${kind}."]`)) input.value = target.value;
});

document.body.addEventListener("commanded", ({ detail }) => {
  if (detail.kind === "award") document.getElementById("award").reset();
});
