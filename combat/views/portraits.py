"""Showing a picture to those who can see its owner, and changing one's own."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from campaign.db.portraits import set_portrait
from campaign.models import Character, Craft
from campaign.web.pictures import ACCEPTED, MOST_BYTES, TOO_MANY_BYTES, UnusablePicture, make_portrait
from combat.projection.faces import face_of, seen_picture
from combat.viewers import Kind, Viewer, find_viewer
from combat.views import for_viewer, table_with
from rules.state.actor import Actor

_LIMITS = {"accepted": ACCEPTED, "most_bytes": MOST_BYTES, "too_large": TOO_MANY_BYTES}


@require_GET
def picture(request: HttpRequest, kind: Kind, place: Any, portrait_id: UUID) -> HttpResponse:
    """Not through `for_viewer`, which forbids caching. A hidden picture gets the same answer as a missing one."""
    viewer = find_viewer(kind, place, user=request.user, cookies=request.COOKIES)
    portrait = seen_picture(viewer, portrait_id) if viewer else None
    if not portrait:
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(portrait.jpeg, content_type="image/jpeg", headers=headers)


@require_http_methods(["GET", "POST"])
@for_viewer
def dialog(request: HttpRequest, viewer: Viewer, who: UUID) -> HttpResponse:
    table, actor = table_with(request, viewer, who)
    news = refusal = ""
    if request.method == "POST":
        try:
            news = _change(request, actor)
        except UnusablePicture as error:
            refusal = str(error)
        table, actor = table_with(request, viewer, who)
    context = {"who": who, "name": actor.name, "face": face_of(table, viewer, actor), "news": news, "refusal": refusal}
    return render(request, "actor/portrait.html", context | _LIMITS, status=422 if refusal else 200)


def _change(request: HttpRequest, actor: Actor) -> str:
    row = Craft.objects.get(pk=actor.id) if actor.sheet.craft else Character.objects.get(pk=actor.id)
    if "remove" in request.POST:
        set_portrait(row, None)
        return "Removed."
    if "picture" not in request.FILES:
        raise UnusablePicture("Choose a picture.")
    set_portrait(row, make_portrait(request.FILES.getlist("picture")[0]))
    return "Saved. Everyone at the table sees it."
