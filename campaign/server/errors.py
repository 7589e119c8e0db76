"""Error pages, and the health check."""

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database does not answer.", content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return _page(400, "Too much at once", "Nothing was changed. Go back and send it in smaller parts.")
    return _page(400, "That request made no sense here", "Nothing was changed. Check the address.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(403, "Not yours to do", str(exception) or "Ask the GM, or log in if you are one.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload it and try again. Wild Die needs cookies."
    return _page(403, "That page had gone stale", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(404, "Nothing here", "The link may be mistyped, used up, or someone else's.")


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "Everything saved before this is safe. The details are in the window where Wild Die runs."
    return _page(500, "Something went wrong", advice)


def _page(status: int, title: str, advice: str) -> HttpResponse:
    # Rendered without the request, whose session or database may be the very thing that failed.
    return HttpResponse(render_to_string("error.html", {"title": title, "advice": advice}), status=status)
