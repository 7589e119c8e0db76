"""After the fight: its summary, and the log to take away."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from combat.commands.acting import encounter_for
from combat.commands.form import Form
from combat.projection.markdown import log_file_name, log_markdown
from combat.projection.summary import summarise
from combat.projection.visibility import managed_campaign, started_encounter
from combat.viewers import Viewer
from combat.views import for_viewer


@require_GET
@for_viewer
def summary(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Sums up the encounter on the table, unless the GM names another."""
    encounter = started_encounter(viewer, encounter_for(viewer, Form(request.GET.dict())))
    context = {
        "campaign": managed_campaign(viewer),
        "encounter": {"pk": encounter.pk, "name": encounter.name} if encounter else None,
        "summary": summarise(encounter, viewer) if encounter else None,
    }
    return render(request, "between/summary.html", context)


@require_GET
@for_viewer
def markdown(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The campaign's log, or one encounter's. The GM may ask for the players' version."""
    form, campaign = Form(request.GET.dict()), viewer.campaign
    reader = Viewer("screen", campaign) if form.flag("players") else viewer
    encounter = started_encounter(reader, form.id("encounter"))
    if form.text("encounter") and not encounter:
        raise Http404
    disposition = content_disposition_header(True, log_file_name(reader, encounter))
    headers = {"Content-Disposition": disposition, "Content-Type": "text/markdown; charset=utf-8"}
    return HttpResponse(log_markdown(reader, encounter), headers=headers)
