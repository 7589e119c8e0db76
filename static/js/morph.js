// Makes a region match its new HTML, keeping each element that stays, and with it its focus, scroll and typing.
// htmx's own morph takes twice as long. This one obeys the same `hx-morph-skip` and `hx-morph-skip-children`.
const parser = document.createElement("template");
// The user opens and shuts things, not the server.
const USERS_OWN = "open";

// htmx leaves a listener on whatever has fetched a dialog.
const sameKind = (old, fresh) =>
  old.tagName === fresh.tagName && old.id === fresh.id && old.hasAttribute("hx-get") === fresh.hasAttribute("hx-get");

function holdTheSame(old, fresh) {
  const inner = old.querySelector("[id]");
  return Boolean(inner && fresh.querySelector(`#${CSS.escape(inner.id)}`));
}

// Gives each new element its old self, the surest matches first, and removes the old ones that are left over.
function pairChildren(old, fresh) {
  const [spare, pairs, changed] = [new Set(old.children), new Map(), []];
  let lonely = [...fresh.children];
  const pairBy = (fits, differs) => {
    lonely = lonely.filter((child) => {
      for (const each of spare) {
        if (!fits(each, child)) continue;
        spare.delete(each);
        pairs.set(child, each);
        if (differs) changed.push([each, child]);
        return false;
      }
      return true;
    });
  };
  pairBy((one, other) => one.isEqualNode(other), false);
  if (spare.size > 1 || lonely.length > 1) pairBy((...both) => sameKind(...both) && holdTheSame(...both), true);
  pairBy(sameKind, true);
  for (const each of spare) each.remove();
  return { pairs, changed };
}

function morphChildren(old, fresh) {
  const { pairs, changed } = pairChildren(old, fresh);
  let next = old.firstChild;
  const dropNext = () => {
    const dropped = next;
    next = next.nextSibling;
    dropped.remove();
  };
  for (const child of [...fresh.childNodes]) {
    const kept = pairs.get(child);
    if (kept?.parentNode) while (!(next instanceof Element)) dropNext();
    // Moving an element takes the focus from it, so those ahead of it are moved instead.
    if (kept && kept !== next && kept.contains(document.activeElement)) while (next !== kept) dropNext();
    if (child instanceof Text && next instanceof Text) {
      if (next.data !== child.data) next.data = child.data;
      next = next.nextSibling;
    } else if (kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
  }
  while (next) dropNext();
  for (const pair of changed) morphElement(...pair);
}

function morphElement(old, fresh) {
  if (old.hasAttribute("hx-morph-skip")) return;
  for (const name of old.getAttributeNames()) {
    if (name !== USERS_OWN && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (name === USERS_OWN || old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
    if (name === "value" && old instanceof HTMLInputElement) old.value = value;
  }
  if (!old.hasAttribute("hx-morph-skip-children")) morphChildren(old, fresh);
}

export function morph(region, html) {
  parser.innerHTML = html;
  morphChildren(region, parser.content);
}

// Few of a region's buttons are ever pressed, so htmx meets each at its first click.
document.addEventListener(
  "click",
  ({ target }) => {
    const opener = target.closest("[hx-get]");
    if (opener) window.htmx.process(opener);
  },
  { capture: true },
);
