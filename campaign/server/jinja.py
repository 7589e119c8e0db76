"""The site's template environment. The admin keeps Django's own."""

from typing import Any

from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from django_htmx.jinja import htmx_script
from jinja2 import Environment

from combat.projection.vocabulary import FILTERS, WORDS


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    options.update(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    env = Environment(**options)
    env.globals.update(url=url, static=static, htmx_script=htmx_script, get_messages=get_messages)
    env.globals.update(WORDS)
    env.filters.update(FILTERS)
    return env
