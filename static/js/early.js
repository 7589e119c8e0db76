// A page shows before its modules have come. What is done on it meanwhile is kept, and done again once they listen.
{
  const PLAIN_FORM = ":is([method], [action]):not([hx-post])";
  const SCRIPTED = "[type=button], [data-do], [data-submit], [hx-get], [hx-post]";
  const loading = new AbortController();
  const edits = new Map();
  let tap, broken;

  const version = () => document.body.dataset.version;
  const listen = (name, hear) => addEventListener(name, hear, { capture: true, signal: loading.signal });

  // Only the last tap counts, and none that a choice has followed.
  const forget = () => {
    tap?.pulse.cancel();
    tap = null;
  };

  const keep = (event, control, again) => {
    event.preventDefault();
    event.stopPropagation();
    const pulse = control.animate({ opacity: [0.4, 1] }, { duration: 600, iterations: Infinity });
    tap = { control, again, pulse, seen: version() };
  };

  listen("click", (event) => {
    forget();
    const button = event.target.closest("button");
    if (!button || (button.form?.matches(PLAIN_FORM) && !button.matches(SCRIPTED))) return;
    keep(event, button, () => button.dispatchEvent(new MouseEvent("click", event)));
  });

  listen("submit", (event) => {
    const form = event.target;
    forget();
    if (!form.matches(PLAIN_FORM)) keep(event, form, () => form.requestSubmit());
  });

  for (const name of ["input", "change"]) {
    listen(name, (event) => {
      const field = event.target;
      if (!event.isTrusted) return;
      // What is typed in a dialog is for the tap that opened it.
      if (!field.closest("dialog")) forget();
      event.stopPropagation();
      const names = new Set(edits.get(field)?.names).add(name);
      edits.delete(field);
      edits.set(field, { names, checked: field.checked, value: field.value, seen: version() });
    });
  }

  listen("error", ({ target }) => (broken ||= target.localName === "script" && target.src.startsWith(origin)));

  // After a push, the same control may mean something else, so what was done before one is dropped.
  const catchUp = () => {
    const last = tap;
    forget();
    loading.abort();
    if (broken) {
      document.getElementById("alert").textContent = "Part of this page did not load. Reload it.";
      return;
    }
    for (const [field, { names, checked, value, seen }] of edits) {
      if (seen !== version()) continue;
      // The turn's form has been put back to its defaults by now.
      if (field.checked !== checked) field.checked = checked;
      if (field.value !== value) field.value = value;
      for (const name of names) field.dispatchEvent(new Event(name, { bubbles: true }));
    }
    if (last && last.seen === version() && last.control.getClientRects().length) last.again();
  };

  // htmx starts on a timer, which is set before this one.
  addEventListener("DOMContentLoaded", () => setTimeout(catchUp));
}
