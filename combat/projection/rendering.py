"""Regions rendered from projected values alone: no request, no token, and so the same for all who share them."""

from functools import lru_cache
from typing import Any

import msgspec
from django.template import engines
from markupsafe import Markup


def render(template: str, **values: Any) -> Markup:
    """Most regions are untouched by any one command, so equal values reuse the last rendering."""
    slot = _slot(template, msgspec.json.encode(values, enc_hook=str))
    if not slot:
        slot.append(Markup(engines["jinja2"].get_template(template).render(values).strip()))
    return slot[0]


@lru_cache(maxsize=4096)
def _slot(template: str, values: bytes) -> list[Markup]:
    return []
