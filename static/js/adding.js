// Add combatants: one choice of side, which goes with whichever way they are added.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches(".placed")) return;
  for (const [name, value] of new FormData(document.getElementById("placing"))) formData.append(name, value);
});

// The server prefers a typed side to a listed one, so choosing a listed one clears what was typed.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".placing [name=side]")) target.form.elements.new_side.value = "";
  // The side that starts ticked is the enemy's. It holds for the party only once the GM has tapped one.
  if (target.matches("#placing [name=side]")) target.form.elements.party_side.value = "";
});
