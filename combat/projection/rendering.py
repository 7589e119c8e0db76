"""Regions rendered from projected values alone: no request, no token, and so the same for all who share them."""

import sys
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import msgspec
from django.template import engines
from markupsafe import Markup

from combat.storage.cache import Cache

# In bytes. It holds UTF-8: Python doubles the size of any text with a dash or a curly quote in it.
_rendered = Cache[bytes](most=20_000_000)
_BOOKKEEPING = 250
# Markup's own constructor is Python, and looks for a method that a plain string never has.
_as_markup: Callable[[bytes, str], Markup] = partial(str.__new__, Markup)
_encode = msgspec.json.Encoder(enc_hook=str).encode


def render(template: str, **values: Any) -> Markup:
    """Most regions are untouched by any one command, so equal values reuse the last rendering."""
    return kept(template, _encode(values), lambda: draw(template, **values))


def once(macro: Callable[..., Markup], *arguments: Any) -> Markup:
    """Lets a template reuse a macro's last rendering, such as one row of a roster whose other rows have changed.

    The macro must come from an imported file. A template makes its own macros anew each time that it is rendered.
    """
    return kept(macro, _encode(arguments), lambda: macro(*arguments))


def kept(what: Hashable, key: Hashable, make: Callable[[], Markup]) -> Markup:
    """`key` must tell apart everything that `make` could show."""
    html = _rendered.get((what, key))
    if html is None:
        html = make().encode()
        _rendered.keep((what, key), html, _BOOKKEEPING + sys.getsizeof(key) + sys.getsizeof(html))
    return _as_markup(html, "utf-8")


def draw(template: str, **values: Any) -> Markup:
    """For a large region that nearly every command changes, whose renderings would only crowd out the rest."""
    return Markup(engines["jinja2"].get_template(template).render(values).strip())
