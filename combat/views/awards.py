"""The screen that awards points to the party."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from combat.projection.downtime import cast, last_step
from combat.projection.two_sides import verdicts_for
from combat.storage.log import LogLine
from combat.storage.rows import load_table
from combat.viewers import Viewer
from combat.views import for_viewer
from rules.advancement.judging import Judge
from rules.flow.points import Award
from rules.state.blocks.pool import MOST_POINTS
from rules.state.sheet import MOST_CREDITS


@require_GET
@for_viewer
def screen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, entry = viewer.campaign, last_step(viewer.campaign)
    table = load_table(campaign, None)
    party = [actor for actor in cast(table) if actor.player and not actor.sheet.craft]
    context = {
        "campaign": campaign,
        "party": party,
        "adventure": table.adventure,
        "to_judge": [(hero, spent, verdicts_for(hero)) for hero in party for spent in hero.career.unjudged],
        "step": LogLine(entry) if entry and entry.kind in (Award.kind, Judge.kind) else None,
        "most": MOST_POINTS,
        "most_credits": MOST_CREDITS,
    }
    return render(request, "between/award.html", context)
