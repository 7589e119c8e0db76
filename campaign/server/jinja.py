"""The site's template environment. The admin keeps Django's own."""

from collections.abc import MutableMapping
from typing import Any

from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from django_htmx.jinja import htmx_script
from jinja2 import Environment

from combat.projection.rendering import once
from combat.projection.vocabulary import FILTERS, WORDS


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which is slow to copy, and every rendering copies it.
        return {**self.globals, **(d or {})}


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    options.update(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    env = _Environment(**options)
    env.globals.update(url=url, static=static, htmx_script=htmx_script, get_messages=get_messages, once=once)
    env.globals.update(WORDS)
    env.filters.update(FILTERS)
    return env
