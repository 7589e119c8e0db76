// Nobody can scroll a TV, so each box takes the largest type at which all of it shows.
const STEP = 0.93;
const SMALLEST = 0.15;

function shrink() {
  for (const box of document.querySelectorAll("[data-shrinks]")) {
    let scale = 1;
    do {
      box.style.setProperty("--shrunk", scale);
      scale *= STEP;
    } while (scale > SMALLEST && (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth));
  }
}

const sizes = new ResizeObserver(shrink);
for (const box of document.querySelectorAll("[data-shrinks]")) sizes.observe(box);
document.addEventListener("pushed", shrink);
