"""The live pages, and the commands that they send."""

import re
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaign.web.throttle import too_often
from combat.commands import carry_out
from combat.commands.acting import check_sender, read_inputs
from combat.commands.form import Form
from combat.projection.preview import preview_attack
from combat.projection.prompts import can_take_a_point, what_a_point_buys
from combat.projection.roster import in_sight
from combat.projection.sights import sights_html
from combat.projection.snapshot import current_snapshot
from combat.projection.stories import log_html, story_for
from combat.storage import log
from combat.storage.rows import ids_in, load_table
from combat.viewers import Viewer
from combat.views import for_viewer, refused
from rules.base.refusal import Refusal
from rules.engine.action import ACTIONS

_PAGES = {"gm": "gm/dashboard.html", "seat": "seat/phone.html", "screen": "screen/screen.html"}
# In ten seconds: far more than any hand can tap.
_MOST_COMMANDS = {"gm": 2000, "seat": 200, "screen": 0}
_OLDER_LINES = 60


@require_GET
@for_viewer
def live_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    snapshot = current_snapshot(viewer.campaign.pk)
    regions = snapshot.seen_by(viewer) if snapshot else None
    if not snapshot or regions is None:
        raise Http404
    context = {"campaign": viewer.campaign, "regions": regions, "version": snapshot.version}
    return render(request, _PAGES[viewer.kind], context)


@require_POST
@for_viewer
def command(request: HttpRequest, viewer: Viewer, action: str) -> HttpResponse:
    form = Form(dict(request.POST.lists()))
    if not re.fullmatch(r"[\w-]{8,64}", form.text("key"), re.ASCII):
        raise Refusal("A command needs a key of 8 to 64 letters and digits, so that it happens only once.")
    if too_often("command", f"{viewer.campaign.pk}/{viewer.name}", limit=_MOST_COMMANDS[viewer.kind], seconds=10):
        return refused(request, "Too many commands at once. Wait a few seconds.", 429)
    carry_out(viewer=viewer, kind=action, form=form, key=form.text("key"))
    return JsonResponse({"done": True})


@require_GET
@for_viewer
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    inputs = read_inputs(viewer, "attack", Form(dict(request.GET.lists())))
    table = load_table(viewer.campaign, viewer.campaign.encounter_id)
    try:
        check_sender(viewer, table, inputs)
        response = render(request, "play/preview.html", {"preview": preview_attack(table, viewer, inputs)})
        response.write(sights_html(table, viewer, inputs, refused=False))
    except Refusal as refusal:
        # Half-made choices are normal here, and not an error of the request's.
        response = refused(request, str(refusal), 200)
        response.write(sights_html(table, viewer, inputs, refused=True))
    return response


@require_GET
@for_viewer
def entry(request: HttpRequest, viewer: Viewer, entry_id: UUID) -> HttpResponse:
    """Every roll of one entry, and the ways in which this viewer may still change it."""
    campaign = viewer.campaign
    row = campaign.entries.filter(pk=entry_id, status__in=log.SHOWN).first()
    line = log.LogLine(row) if row else None
    story = story_for(viewer, line) if line else ()
    if not (row and line and story):
        raise Refusal("That entry is no longer in the log.")
    table = load_table(campaign, campaign.encounter_id, ids_in([row.story, row.inputs.get("fields")]))
    open_still = line.amendable and log.correctable(campaign).filter(pk=row.pk).exists()
    points = {
        roll.key: what_a_point_buys(table, beat, roll)
        for beat in story
        for roll in beat.rolls
        if open_still and viewer.plays(table.actors.get(roll.who)) and can_take_a_point(table, line, roll)
    }
    context = {"id": line.id, "story": story, "points": points, "correctable": open_still and viewer.gm}
    if context["correctable"]:
        fields = row.inputs.get("fields", {})
        actor = table.actors.get(fields.get("who", ""))
        aboard = table.craft_of(actor.id) if actor else None
        context |= {
            "kind": row.kind,
            "fields": fields,
            "known_fields": ACTIONS[row.kind].__struct_fields__,
            "actor": actor,
            "weapons": {w.id: w.name for owner in filter(None, (actor, aboard)) for w in owner.weapons},
            "others": in_sight(table, viewer),
        }
    return render(request, "play/entry.html", context)


@require_GET
@for_viewer
def older_log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    entries = viewer.campaign.entries.filter(status__in=log.SHOWN, **{"listed" if viewer.gm else "public": True})
    if before := Form(request.GET.dict()).id("before"):
        entries = entries.filter(number__lt=viewer.campaign.entries.filter(pk=before).values("number")[:1])
    lines = log.lines(entries, _OLDER_LINES)
    more = lines[-1].id if len(lines) == _OLDER_LINES else ""
    return render(request, "play/older_log.html", {"lines": log_html(viewer, lines), "more": more})
