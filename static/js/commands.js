// Sends commands: once each, whatever the network does, and never twice for a double tap.
const commands = {
  DOUBLE_TAP_MS: 350,
  ATTEMPT_MS: 4000,
  GIVE_UP_MS: 60000,
  busy: false,
  tappedAt: 0,

  // randomUUID is missing over plain http.
  newKey: () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join(""),
  pause: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),

  fields(values) {
    const fields = new URLSearchParams();
    for (const [name, value] of Object.entries(values)) for (const each of [value].flat()) fields.append(name, each);
    return fields;
  },

  formFields(form, submitter) {
    const fields = new URLSearchParams(new FormData(form));
    if (submitter?.name) fields.append(submitter.name, submitter.value);
    if (!("changesOnly" in form.dataset)) return fields;
    // A dialog may be stale, so what was left alone in it must not be sent.
    for (const input of form.querySelectorAll("input:not([type=hidden]), select")) {
      if (input.type === "checkbox") {
        if (input.checked === input.defaultChecked) fields.delete(input.name);
        else fields.set(input.name, input.checked);
      } else if (input.options) {
        if (input.selectedIndex === Math.max([...input.options].findIndex((option) => option.defaultSelected), 0)) fields.delete(input.name);
      } else if (input.value === input.defaultValue) fields.delete(input.name);
    }
    return fields;
  },

  // The key stays the same through every retry, so the server can tell a retry from a new command.
  async post(address, fields) {
    const started = Date.now();
    fields.set("key", commands.newKey());
    while (Date.now() - started < commands.GIVE_UP_MS) {
      const stop = new AbortController();
      const timer = setTimeout(() => stop.abort(), commands.ATTEMPT_MS);
      try {
        const response = await fetch(address, { method: "POST", body: fields, headers: { "X-CSRFToken": site.csrf() }, signal: stop.signal });
        if (response.headers.get("Content-Type") === "application/json") return await response.json();
        if (response.status < 500) return { refusal: "The server would not take that. Reload the page, and try again." };
      } catch {
        // No answer: it may or may not have arrived.
      } finally {
        clearTimeout(timer);
      }
      site.say("No answer from the server yet. Still trying…", { stay: true });
      await commands.pause(500);
    }
    return { refusal: "The server did not answer. Check the log before you try again." };
  },

  // Keep the buttons deaf until this long after the last tap.
  hold(ms) {
    const left = commands.tappedAt + ms - Date.now();
    if (left <= 0) return;
    document.body.classList.add("held");
    setTimeout(() => document.body.classList.remove("held"), left);
  },

  async send(kind, fields, source) {
    if (commands.busy) return false;
    commands.busy = true;
    commands.tappedAt = Date.now();
    document.body.classList.add("busy");
    const guard = commands.pause(commands.DOUBLE_TAP_MS);
    const { encounter } = document.body.dataset;
    if (encounter && !fields.has("encounter")) fields.set("encounter", encounter);
    const closes = site.dialog.contains(source) && !source.closest("[data-stay]");
    const { refusal } = await commands.post(kind.includes("/") ? kind : `do/${kind}`, fields);
    site.say(refusal ?? "");
    if (!refusal) {
      if (closes) site.dialog.close();
      if (source?.dataset.then) location.assign(source.dataset.then);
      else document.body.dispatchEvent(new CustomEvent("commanded", { detail: { kind } }));
    }
    await guard;
    commands.busy = false;
    document.body.classList.remove("busy");
    return !refusal;
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button, summary");
  if (!button) return;
  // Otherwise Enter would press the last button clicked again, be it Undo or Remove.
  if (event.detail) button.blur();
  if (button.dataset.do) commands.send(button.dataset.do, commands.fields(JSON.parse(button.dataset.with ?? "{}")), button);
  if (button.dataset.submit) commands.send(button.dataset.submit, commands.formFields(button.form), button);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.command) return;
  event.preventDefault();
  commands.send(form.dataset.command, commands.formFields(form, event.submitter), form);
});

document.addEventListener("htmx:config:request", ({ detail }) => {
  const { encounter } = document.body.dataset;
  if (encounter) detail.ctx.request.body.set("encounter", encounter);
});

// A fragment can ask for a command, as the importer does to place what it has just saved.
document.addEventListener("htmx:after:settle", () => {
  const next = site.dialog.querySelector("[data-then-do]");
  if (!next) return;
  const kind = next.dataset.thenDo;
  next.removeAttribute("data-then-do");
  commands.send(kind, commands.fields(JSON.parse(next.dataset.with)), next);
});

site.dialog.addEventListener("close", () => {
  if (!site.dialog.open) document.getElementById("dialog-body").replaceChildren();
  if (document.activeElement.matches("button")) document.activeElement.blur();
});
