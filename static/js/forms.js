// Plain forms lose nothing: not to a login made in another tab, nor to another button on their page.
export const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

const drawnWith = csrfCookie();
const unsaved = new Set();

// A new login changes the cookie, and the token that the form was drawn with would be refused.
function freshen(form) {
  const token = form.elements.csrfmiddlewaretoken;
  if (token && csrfCookie() && csrfCookie() !== drawnWith) token.value = csrfCookie();
}

// Saves each form marked `data-save-first` that has been typed in. If one is refused, the page shows why.
export async function saveTyped() {
  for (const form of unsaved) {
    freshen(form);
    const request = { method: "POST", body: new FormData(form), redirect: "manual" };
    const response = await fetch(form.action, request).catch(() => null);
    if (response?.type !== "opaqueredirect") {
      form.requestSubmit();
      return false;
    }
    unsaved.delete(form);
  }
  return true;
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-save-first]")) unsaved.add(target.form);
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  freshen(form);
  if (form.method !== "post" || !unsaved.size || unsaved.has(form) || event.defaultPrevented) return;
  event.preventDefault();
  if (await saveTyped()) form.requestSubmit(submitter);
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !unsaved.size || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (await saveTyped()) link.click();
});
