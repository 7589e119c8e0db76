"""The screen that awards points to the party."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from combat.projection.downtime import cast, last_step
from combat.storage.log import LogLine
from combat.storage.rows import load_table
from combat.viewers import Viewer
from combat.views import for_viewer
from rules.flow.points import MOST_POINTS, Award


@require_GET
@for_viewer
def screen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, entry = viewer.campaign, last_step(viewer.campaign)
    context = {
        "campaign": campaign,
        "party": [actor for actor in cast(load_table(campaign, None)) if actor.player and not actor.sheet.craft],
        "step": LogLine(entry) if entry and entry.kind == Award.kind else None,
        "most": MOST_POINTS,
    }
    return render(request, "between/award.html", context)
