// Add combatants: one choice of side, which goes with whichever way they are added.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches(".placed")) return;
  for (const [name, value] of new FormData(document.getElementById("placing"))) formData.append(name, value);
});

// A new side outranks the listed ones, so choosing one of those must clear it.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".placing [name=side]")) target.form.elements.new_side.value = "";
});
