"""The site's template environment. The admin keeps Django's own."""

import re
from collections.abc import Iterator, MutableMapping
from typing import Any

from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from django_htmx.jinja import htmx_script
from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream

from combat.projection.rendering import once
from combat.projection.vocabulary import FILTERS, WORDS


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which is slow to copy, and every rendering copies it.
        return {**self.globals, **(d or {})}


class _Unindent(Extension):
    """Keeps the templates' indentation out of pages and pushes. It runs once, when a template is compiled."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == TOKEN_DATA:
                # A browser reads any run of white space as one space. Values are not touched.
                yield Token(token.lineno, TOKEN_DATA, re.sub(r"[ \n]{2,}", " ", token.value))
            else:
                yield token


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    options.update(autoescape=True, trim_blocks=True, lstrip_blocks=True, extensions=[_Unindent])
    env = _Environment(**options)
    env.globals.update(url=url, static=static, htmx_script=htmx_script, get_messages=get_messages, once=once)
    env.globals.update(WORDS)
    env.filters.update(FILTERS)
    return env
