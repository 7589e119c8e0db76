"""Dialogs about one character or craft."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.models import Character, Role
from combat.commands.form import Form
from combat.projection.roster import gauges, in_sight
from combat.projection.sheets import sheet_view, skill_names
from combat.projection.tags import stance, state_tags
from combat.viewers import Viewer
from combat.views import for_viewer, table_with
from rules.attack.reactions import lasting, offers
from rules.base.refusal import Refusal
from rules.core import craft
from rules.core.armour import move_of
from rules.core.turns import turn_name
from rules.flow.contacts import no_contact
from rules.flow.points import no_force_point
from rules.force.using import PROXIMITIES, RELATIONSHIPS, needs_activating, takes_relationship
from rules.healing.medpacs import GOALS, treatment
from rules.healing.repairs import repair_jobs
from rules.state.actor import Actor
from rules.state.fight import MOST_ACTIONS, Defence
from rules.state.sheet import Power, Special
from rules.state.table import Table
from rules.vehicles.shields import angles_shields


@require_GET
@for_viewer
def details(request: HttpRequest, viewer: Viewer, who: UUID) -> HttpResponse:
    """The GM's view of anyone: their sheet, and every value that can be overridden."""
    table, actor = table_with(request, viewer, who)
    fight = table.fight
    place = fight.combatants.get(actor.id) if fight else None
    context = {
        "campaign": viewer.campaign,
        "table": table,
        "actor": actor,
        "place": place,
        "sheet": sheet_view(table, viewer, actor),
        "skills": skill_names(actor),
        "tags": state_tags(table, actor),
        "stance": stance(table, actor),
        "gauges": gauges(table, actor) if actor.sheet.craft else None,
        "mount_fault": craft.mount_fault,
        "jobs": repair_jobs(actor),
        "reactions": lasting(table, actor.id),
        "squad": [table.actors[member] for member in fight.members(place.squad)] if fight and place else [],
        "crew": [table.actors[member] for member in fight.crew(actor.id)] if fight else [],
        "others": in_sight(table, viewer),
    }
    return render(request, "actor/details.html", context)


@require_GET
@for_viewer
def actions(request: HttpRequest, viewer: Viewer, who: UUID) -> HttpResponse:
    """Everything but an attack that someone might do. `open` names the part to show first."""
    table, actor = table_with(request, viewer, who)
    form, others = Form(request.GET.dict()), in_sight(table, viewer)
    near = [other for other in others if table.at_hand(actor.id, other.id)]
    place, aboard = table.combatant(actor.id), table.craft_of(actor.id)
    context = {
        "gm": viewer.gm,
        "table": table,
        "actor": actor,
        "place": place,
        "move": move_of(table.switches, actor),
        "open": form.text("open"),
        "squad": viewer.gm and form.flag("squad"),
        "turn": turn_name(table, actor.id) if place else "",
        "actions": form.number("actions", least=1, most=MOST_ACTIONS, default=actor.habits.actions),
        "skills": skill_names(actor),
        "others": [
            other
            for other in others
            if other is not actor and (not other.sheet.craft or table.at_hand(actor.id, other.id))
        ],
        "reactions": offers(table, actor.id, tuple(Defence), ("added", "declared", "full")),
        "force_point": not no_force_point(table, actor.id),
        "treatments": _treatments(table, actor, near),
        "powers": [(each, takes_relationship(table, each)) for each in actor.sheet.powers if _at_will(table, each)],
        "kept_up": [effect.name for effect in actor.condition.effects if effect.upkeep],
        "relationships": RELATIONSHIPS,
        "proximities": PROXIMITIES,
        "jobs": [
            (other, job) for other in near if viewer.gm or other.player or other is aboard for job in repair_jobs(other)
        ],
        "aboard": aboard,
        "own_craft": next((each.id for each in near if each.sheet.craft and _same_side(table, actor, each)), ""),
        "shields": gauges(table, aboard).shields if aboard and angles_shields(table, actor.id) else {},
    }
    return render(request, "actor/actions.html", context)


@require_GET
@for_viewer
def know_a_guy(request: HttpRequest, viewer: Viewer, who: UUID) -> HttpResponse:
    table, actor = table_with(request, viewer, who)
    if reason := no_contact(table, actor.id):
        raise Refusal(reason)
    templates = Character.objects.filter(campaign=viewer.campaign, role=Role.TEMPLATE, archived=False)
    context = {"actor": actor, "gm": viewer.gm, "templates": templates.values_list("pk", "name") if viewer.gm else []}
    return render(request, "actor/know_a_guy.html", context)


def _same_side(table: Table, actor: Actor, other: Actor) -> bool:
    mine, theirs = table.combatant(actor.id), table.combatant(other.id)
    return bool(mine and theirs and mine.side == theirs.side)


def _at_will(table: Table, power: Power) -> bool:
    """Remain Conscious is offered as the blow lands, and at no other time."""
    return needs_activating(table, power) and power.special is not Special.REMAIN_CONSCIOUS


def _treatments(table: Table, medic: Actor, patients: list[Actor]) -> list[dict[str, Any]]:
    """What a medpac could do for each, or, for the wounded, why it could do nothing."""
    found: list[dict[str, Any]] = []
    for patient in patients:
        if patient.finished and not patient.player:
            continue
        for goal in GOALS:
            try:
                level, reasons = treatment(table, patient, goal)
                found.append(
                    {"patient": patient, "goal": goal, "needs": table.switches.difficulty(level), "why": reasons}
                )
            except Refusal as refusal:
                if goal == "heal" and patient.condition.wound:
                    found.append({"patient": patient, "goal": goal, "needs": None, "why": str(refusal)})
    return sorted(found, key=lambda each: each["patient"].player != medic.player)
