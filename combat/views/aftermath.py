"""After the fight: its summary, and the log to take away."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from combat.commands.acting import encounter_for
from combat.commands.form import Form
from combat.models import Encounter
from combat.projection.markdown import log_markdown
from combat.projection.summary import summarise
from combat.storage.encounters import read_fight
from combat.viewers import Viewer
from combat.views import for_viewer


@require_GET
@for_viewer
def summary(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Of the encounter on the table, unless the GM names another."""
    encounter = _encounter(viewer, encounter_for(viewer, Form(request.GET.dict())))
    context = {
        "campaign": viewer.gm and viewer.campaign,
        "encounter": encounter,
        "summary": summarise(encounter, viewer) if encounter else None,
    }
    return render(request, "between/summary.html", context)


@require_GET
@for_viewer
def markdown(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The campaign's log, or one encounter's. The GM may ask for the players' version."""
    form, campaign = Form(request.GET.dict()), viewer.campaign
    reader = Viewer("screen", campaign) if form.flag("players") else viewer
    encounter = _encounter(reader, form.id("encounter"))
    if form.text("encounter") and not encounter:
        raise Http404
    title = slugify(encounter.name if encounter else campaign.name) or "wilddie"
    disposition = content_disposition_header(True, f"{title}-{'gm' if reader.gm else 'players'}-log.md")
    headers = {"Content-Disposition": disposition, "Content-Type": "text/markdown; charset=utf-8"}
    return HttpResponse(log_markdown(reader, encounter), headers=headers)


def _encounter(viewer: Viewer, pk: UUID | None) -> Encounter | None:
    """Only one that has started: until then it has no story, and even its name is the GM's alone."""
    encounter = viewer.campaign.encounters.filter(pk=pk).first() if pk else None
    return encounter if encounter and read_fight(encounter).phase != "prepared" else None
