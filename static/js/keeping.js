// Backups and campaign files: times in the reader's own zone, and a bar while a link or form marked `data-long` works.
import { showAlert } from "./site.js";

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = clock.format(new Date(time.dateTime));
}

let box, asking;

function begin({ long: doing, uncounted }) {
  const bar = document.createElement("progress");
  box = Object.assign(document.createElement("label"), { className: "toast card working", textContent: `${doing}…` });
  box.append(bar);
  document.body.append(box);
  if (uncounted !== undefined) return;
  asking = setInterval(async () => {
    const answer = await fetch("/gm/progress", { redirect: "error" }).catch(() => null);
    const share = answer?.ok && (await answer.text().catch(() => ""));
    if (share) bar.value = Number(share);
  }, 500);
}

function end() {
  clearInterval(asking);
  box?.remove();
  box = null;
}

function stopped() {
  if (!box) return;
  end();
  showAlert("You stopped waiting, but the server may still finish. Check before you try again.", { stay: true });
}

async function download(link) {
  const answer = await fetch(link.href);
  const disposition = answer.headers.get("Content-Disposition");
  // The login, or a page that says what is wrong.
  if (!disposition) return location.assign(link.href);
  const download = decodeURIComponent(disposition.match(/filename(?:="|\*=utf-8'')([^"]+)/)[1]);
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-long]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (box || event.detail > 1) return;
  begin(link.dataset);
  await download(link).catch(() => showAlert("The file did not get through. Try again."));
  end();
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-long]") || event.defaultPrevented) return;
  if (box) return event.preventDefault();
  begin(event.target.dataset);
  // Esc and the Stop button leave the page where it is, and its answer never comes.
  window.navigation?.addEventListener("navigateerror", stopped, { once: true });
});

// The Back button can bring the page back just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && end());
