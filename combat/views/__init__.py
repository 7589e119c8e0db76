"""Plain function views. `for_viewer` settles who is asking before any of them runs."""

from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from campaign.web.access import View
from combat.commands.acting import encounter_for
from combat.commands.form import Form
from combat.projection.visibility import own_actor
from combat.storage.rows import load_table
from combat.viewers import Kind, Viewer, find_viewer
from rules.base.refusal import Refusal
from rules.state.actor import Actor
from rules.state.table import Table


def for_viewer(view: View) -> View:
    """Hands the view a `viewer` in place of the route's `kind` and `place`, and shows any refusal that it raises."""

    @wraps(view)
    def checked(request: HttpRequest, kind: Kind, place: Any, **kwargs: Any) -> HttpResponseBase:
        viewer = find_viewer(kind, place, user=request.user, cookies=request.COOKIES)
        try:
            response = view(request, viewer, **kwargs) if viewer else _turn_away(request, kind)
        except Refusal as refusal:
            response = refused(request, str(refusal))
        if viewer:
            response.setdefault("Moment", viewer.campaign.moment)
        add_never_cache_headers(response)
        return response

    return checked


def refused(request: HttpRequest, reason: str, status: int = 422) -> HttpResponse:
    if request.method == "POST":
        return JsonResponse({"refusal": reason}, status=status)
    return render(request, "play/refusal.html", {"reason": reason}, status=status)


def table_with(request: HttpRequest, viewer: Viewer, who: object) -> tuple[Table, Actor]:
    """The table, and someone on it whom the viewer plays."""
    table = load_table(viewer.campaign, encounter_for(viewer, Form(request.GET.dict())), [str(who)])
    if not (actor := own_actor(table, viewer, str(who))):
        raise Http404
    return table, actor


def _turn_away(request: HttpRequest, kind: Kind) -> HttpResponseBase:
    if kind == "seat":
        if request.method == "POST":
            return refused(request, "This phone no longer has a seat. Join again.", 403)
        return render(request, "seat/gone.html", status=403)
    if kind == "gm" and not request.user.is_authenticated:
        if request.method == "POST":
            return refused(request, "You are logged out. Log in from another tab, then try again here.", 403)
        return redirect_to_login(request.get_full_path())
    raise Http404
