"""Regions rendered from projected values alone: no request, no token, and so the same for all who share them."""

import sys
from collections.abc import Callable, Hashable
from typing import Any

import msgspec
from django.template import engines
from markupsafe import Markup

from combat.cache import Cache

_rendered = Cache[Markup](most=24_000_000)  # bytes


def render(template: str, **values: Any) -> Markup:
    """Most regions are untouched by any one command, so equal values reuse the last rendering."""
    return render_once(msgspec.json.encode(values, enc_hook=str), template, lambda: values)


def render_once(key: Hashable, template: str, values: Callable[[], dict[str, Any]]) -> Markup:
    """`key` must tell apart whatever the values do."""
    html = _rendered.get((template, key))
    if html is None:
        html = Markup(engines["jinja2"].get_template(template).render(values()).strip())
        _rendered.keep((template, key), html, sys.getsizeof(key) + sys.getsizeof(html))
    return html
