"""A form sent after its login ran out comes back inside a login form, and goes through with it. Nothing is stored."""

from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from campaign.server.accounts import LoginForm
from campaign.server.repeats import TOKEN

_PREFIX = "again"


class KeepWhatWasTyped(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        """The CSRF check has passed by now."""
        if request.method != "POST" or f"{_PREFIX}-username" not in request.POST:
            return None
        form = LoginForm(request, request.POST, prefix=_PREFIX)
        if not form.is_valid():
            return _ask(request, form)
        auth.login(request, form.get_user())
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        to_login = response.status_code == 302 and auth.REDIRECT_FIELD_NAME in parse_qs(
            urlsplit(response["Location"]).query
        )
        # A dialog keeps its own text, and says what is wrong.
        if to_login and TOKEN in request.POST and request.user.is_anonymous and "HX-Request" not in request.headers:
            return _ask(request, LoginForm(request, prefix=_PREFIX))
        return response


def _ask(request: HttpRequest, form: LoginForm) -> HttpResponse:
    typed = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != TOKEN and not name.startswith(f"{_PREFIX}-") and "password" not in name
    ]
    context = {"form": form, "typed": typed, "files": list(request.FILES)}
    response = render(request, "accounts/again.html", context, status=403)
    add_never_cache_headers(response)
    return response
