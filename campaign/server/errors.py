"""Error pages, and the health check."""

import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from campaign.server.disks import AWAY, database_is_away, database_trouble, disk_trouble, recent_folder_trouble


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """Anyone may ask, as often as they like, so it takes no lock."""
    try:
        trouble = database_trouble() or recent_folder_trouble()
    except Error as error:
        trouble = disk_trouble(error) or AWAY
    return HttpResponse(trouble or "ok", content_type="text/plain", status=503 if trouble else 200)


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
    if trouble := disk_trouble(sys.exception()):
        advice = f"{trouble} This was not saved; everything before it is safe."
        if request.headers.get("Accept") == "application/json":
            return JsonResponse({"refusal": advice}, status=507)
        return _page(507, "Nothing can be saved", advice)
    # Not as JSON, so that a page keeps sending its command.
    if database_is_away(sys.exception()):
        return _page(503, "Try again in a moment", f"{AWAY} Everything saved before this is safe.")
    advice = "Everything saved before this is safe. The details are in the window where Wild Die runs."
    return _page(500, "Something went wrong", advice)


def _page(status: int, title: str, advice: str) -> HttpResponse:
    # Rendered without the request, whose session or database may be the very thing that failed.
    return HttpResponse(render_to_string("error.html", {"title": title, "advice": advice}), status=status)
