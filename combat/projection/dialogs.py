"""The dialogs about one character or craft, and the GM's about the whole table."""

from collections.abc import Callable
from typing import Any

from campaign.models import Character, Role
from combat.projection.asking import choices, may, why_not
from combat.projection.conditions import abilities_to_give, conditions_dialog
from combat.projection.crews import berths, musters
from combat.projection.faces import face_of
from combat.projection.flights import flight_forms
from combat.projection.roster import gauges
from combat.projection.sheets import effects_in_words, sheet_view, skill_names
from combat.projection.tags import stance, state_tags
from combat.projection.visibility import in_sight, marked_name, sees_secrets
from combat.viewers import Viewer
from rules.attack.reactions import lasting
from rules.base.refusal import Refusal
from rules.core.craft import mount_fault
from rules.core.objects import standing_objects
from rules.core.turns import due
from rules.flow.contacts import KnowAGuy
from rules.flow.pools import NewSession
from rules.flow.seating import seated
from rules.flow.turns import GiveTurn, Haste
from rules.healing.repairs import Repair, repair_jobs
from rules.state.actor import Actor
from rules.state.body_points import most_points, points_left
from rules.state.table import Table
from rules.vehicles.crew import Board


def _on_the_track(table: Table, actor: Actor) -> dict[str, Any]:
    track = table.track(actor)
    points = track.body_points
    return {
        "track": track,
        "levels": {rung.name if track.rule else int(rung.wound): rung.title for rung in track.rungs},
        "body_points": points and (points_left(points, actor), most_points(points, actor)),
        "stuns": table.stuns_counted(actor),
    }


def details(table: Table, viewer: Viewer, actor: Actor) -> dict[str, Any]:
    """The GM's view of anyone: their sheet, and every value that can be overridden."""
    fight, counting = table.fight, table.switches.count_ammunition
    places = fight.combatants if fight else {}
    place = places.get(actor.id)
    crew = fight.crew(actor.id) if fight else []
    craft = (other for other in in_sight(table, viewer) if other.sheet.craft and other.id in places)
    return {
        "campaign": viewer.campaign,
        "fight": fight,
        "clock": table.clock,
        "actor": actor,
        "face": face_of(table, viewer, actor),
        "place": place,
        "sheet": sheet_view(table, viewer, actor),
        "effects": effects_in_words(table, actor),
        "abilities_to_give": abilities_to_give(table, actor),
        "skills": skill_names(actor),
        "tags": state_tags(table, viewer, actor),
        "stance": stance(table, actor),
        **_on_the_track(table, actor),
        "gauges": gauges(table, actor) if actor.sheet.craft else None,
        "mount_fault": mount_fault,
        "shots_left": {weapon.id: actor.shots_left(weapon, counting=counting) for weapon in actor.sheet.weapons},
        "jobs": [job for job in repair_jobs(actor) if may(table, viewer, Repair(target=actor.id, part=job.part))],
        "reactions": lasting(table, actor.id),
        "squad": choices(table.actors[member] for member in fight.members(place.squad)) if fight and place else (),
        "crew": [(table.actors[member].name, places[member].station) for member in crew],
        "muster": next((each for each in musters(table, viewer) if each.who == actor.id), None),
        "flying": flight_forms(table, actor),
        "berths": berths(table, actor),
        "covers": choices(standing_objects(table)) if place and not actor.sheet.is_object else (),
        "posture": table.switches.posture,
        "may_roll": not table.helpless(actor.id),
        "may_act_now": may(table, viewer, GiveTurn(actor.id)),
        "fleet": choices(each for each in craft if _may_put_aboard(table, viewer, actor, each)),
    }


def _may_put_aboard(table: Table, viewer: Viewer, actor: Actor, craft: Actor) -> bool:
    """The craft that they are aboard is listed even as a wreck, since the form also puts them ashore."""
    already = table.fight and actor.id in table.fight.crew(craft.id)
    return bool(already) or may(table, viewer, Board(actor.id, craft=craft.id, free=True))


def know_a_guy(table: Table, viewer: Viewer, actor: Actor) -> dict[str, Any]:
    if reason := why_not(table, viewer, _contact(viewer, actor)):
        raise Refusal(reason)
    templates = Character.objects.filter(campaign=viewer.campaign, role=Role.TEMPLATE, archived=False)
    return {
        "who": actor.id,
        "name": actor.name,
        "gm": viewer.gm,
        "templates": list(templates.values_list("pk", "name")) if sees_secrets(viewer) else [],
    }


def _contact(viewer: Viewer, actor: Actor) -> KnowAGuy:
    """The GM's comes with a character for the contact to be. That one is not made yet, so another stands in."""
    return KnowAGuy(actor.id, actor=actor.id if viewer.gm else "")


def _party(table: Table, viewer: Viewer) -> list[Actor]:
    return [actor for actor in in_sight(table, viewer) if actor.player and not actor.sheet.craft]


def _haste(table: Table, viewer: Viewer) -> dict[str, Any]:
    actors = (actor for actor in in_sight(table, viewer) if table.takes_turns(actor.id))
    return {"hasty": [(a.id, a.name, table.turn(a.id).haste) for a in actors if may(table, viewer, Haste(a.id))]}


def _clock(table: Table, viewer: Viewer) -> dict[str, Any]:
    may_know_a_guy = (actor for actor in _party(table, viewer) if may(table, viewer, _contact(viewer, actor)))
    return {
        "adventure": table.adventure,
        "clock": table.clock,
        "may_know_a_guy": choices(may_know_a_guy),
        "sessions": may(table, viewer, NewSession()),
    }


def _combine(table: Table, viewer: Viewer) -> dict[str, Any]:
    leader = table.actors.get(due(table))
    if not (table.fight and leader):
        return {"due": None}
    places = table.fight.combatants
    fighters = [actor for actor in in_sight(table, viewer) if actor.id in places and not actor.finished]
    allies = (actor for actor in fighters if actor is not leader and places[actor.id].side == places[leader.id].side)
    return {
        "due": leader,
        "fighters": choices(each.but(name=marked_name(table, viewer, each)) for each in fighters),
        "helpers": choices(ally for ally in allies if table.takes_turns(ally.id) and not places[ally.id].turn.ended),
        "mapped": table.position(leader.id) is not None,
        "pips_split": table.switches.combined == "pips",
    }


TABLE_DIALOGS: dict[str, Callable[[Table, Viewer], dict[str, Any]]] = {
    "haste": _haste,
    "seating": lambda table, _: {"party": choices(seated(table))},
    "clock": _clock,
    "combine": _combine,
    "conditions": conditions_dialog,
}
