"""The screen on which time passes, wounds heal and gear is mended."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from combat.projection import downtime
from combat.projection.prompts import prompts
from combat.storage.rows import load_table
from combat.viewers import Viewer
from combat.views import for_viewer


@require_GET
@for_viewer
def screen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The page asks again with the counter that it has `seen`, since phones answer questions and spend points."""
    campaign = viewer.campaign
    if request.GET.get("seen") == str(campaign.counter):
        return HttpResponse(status=204)
    table, passage = load_table(campaign, campaign.encounter_id), downtime.last_passage(campaign)
    context = {
        "campaign": campaign,
        "table": table,
        "passage": passage,
        "step": downtime.downtime_step(campaign, table, passage),
        "patients": downtime.patients(table, passage),
        "carers": downtime.able(table),
        "medics": downtime.hands_for(table, "medicine"),
        "mendings": downtime.mendings(table),
        "prompts": prompts(table, viewer, list(campaign.pending.all())),
        "cares": downtime.CARES,
        "quick_picks": downtime.QUICK_PICKS,
    }
    return render(request, "between/downtime.html", context)
