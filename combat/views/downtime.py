"""The screen on which time passes, wounds heal and gear is mended."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from combat.projection.downtime import downtime_page
from combat.viewers import Viewer
from combat.views import for_viewer


@require_GET
@for_viewer
def screen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The page asks again with the counter that it has `seen`, since phones answer questions and spend points."""
    campaign = viewer.campaign
    if request.GET.get("seen") == str(campaign.counter):
        return HttpResponse(status=204)
    return render(request, "between/downtime.html", downtime_page(viewer))
