"""The regions of the GM's dashboard."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaign.db.prepared import prepared
from campaign.models import Character, Draft, Role
from combat.models import Encounter
from combat.projection.asking import may
from combat.projection.crews import musters
from combat.projection.features import feature_regions
from combat.projection.flights import countdowns
from combat.projection.history import unseen_step
from combat.projection.map import gm_map_regions
from combat.projection.prompts import can_take_a_point, jedi_options, prompts, purchases
from combat.projection.rendering import draw, render
from combat.projection.roster import density, roster
from combat.projection.scene import Scene, on_show
from combat.projection.stories import log_html
from combat.projection.terrain import terrain_in_words
from combat.projection.track import track
from combat.projection.turn import composer
from combat.storage import log
from combat.viewers import Viewer
from rules.base.durations import time_of_day
from rules.core.initiative import rollers
from rules.core.turns import turn_name
from rules.flow.holding import CutIn, HoldTurn
from rules.flow.rounds import CloseEncounter, EndFight, NextRound, ResetFight, StartFight
from rules.flow.turns import Haste
from rules.state.table import Table
from rules.vehicles.crew import wrecks


def gm_regions(scene: Scene, viewer: Viewer) -> dict[str, str]:
    campaign, table, fight = scene.campaign, scene.table, scene.table.fight
    sides = roster(table, viewer)
    last = log.next_to_undo(campaign)
    return {
        "status": render(
            "gm/status.html",
            campaign=campaign.name,
            era=campaign.era,
            clock=time_of_day(table.clock),
            encounter=fight and fight.name,
            round=fight.round if fight and fight.running else 0,
            countdowns=countdowns(table, viewer)[:1],
            pass_number=fight.pass_number if fight and table.switches.turns == "passes" else 0,
        ),
        "history": render(
            "gm/history.html",
            undo=last and last.id,
            takes_back=unseen_step(scene, last),
            waiting=bool(scene.pending),
            redo=scene.can_redo,
        ),
        "roster": draw(
            "gm/roster.html",
            sides=sides,
            density=density(sides),
            adding=_open_to_newcomers(table),
            running=bool(fight and fight.running),
            available=[each.kind for each in (NextRound(), EndFight(), CloseEncounter()) if may(table, viewer, each)],
            moment=turn_name(table, ""),
            campaign=campaign.pk,
        ),
        "stage": draw("gm/stage.html", **_stage(scene, viewer)),
        **gm_map_regions(table, viewer),
        **feature_regions(table, viewer, scene.ping),
        "result": "".join(_result(scene, line) for line in on_show(viewer, scene.gm_lines)),
        "inbox": render("gm/inbox.html", **_inbox(scene, viewer)),
        "log": log_html(viewer, scene.gm_lines),
        "announce": render("play/announce.html", name=scene.due and table.actors[scene.due].name),
    }


def encounter_page(table: Table, viewer: Viewer) -> dict[str, Any]:
    return {
        "sides": roster(table, viewer),
        "may_add": _open_to_newcomers(table),
        "musters": [(table.actors[each.who].name, each) for each in musters(table, viewer)],
        "may_reset": may(table, viewer, ResetFight()),
        "terrain": terrain_in_words(table),
    }


def _open_to_newcomers(table: Table) -> bool:
    """The rules let someone join an ended fight, but there is no use in offering it."""
    return bool(table.fight and table.fight.phase != "ended")


def _stage(scene: Scene, viewer: Viewer) -> dict[str, Any]:
    table, fight = scene.table, scene.table.fight
    jedi = (jedi_options(table, viewer, actor) for actor in table.actors.values() if actor.sheet.powers)
    stage = {
        "prompts": prompts(table, viewer, scene.pending),
        "held_up": scene.held_up,
        "jedi": list(filter(None, jedi)),
        "phase": fight and fight.phase,
    }
    if not fight:
        waiting = scene.campaign.encounters.filter(archived=False).values_list("pk", "name", "fight__phase")
        return stage | {"encounters": [row for row in waiting if row[2] != "ended"][:8]}
    chooser = table.actors.get(fight.chooser)
    able = [side for side in rollers(table) if not _stranded(table, side)]
    # A party that is exploring has not won.
    in_the_fog = any(place.unseen and not table.helpless(who) for who, place in fight.combatants.items())
    decided = len(able) < 2 and not in_the_fog and may(table, viewer, EndFight())
    return stage | {
        "name": fight.name,
        "encounter": fight.id,
        "round": fight.round,
        "moment": turn_name(table, ""),
        "may_start": may(table, viewer, StartFight()),
        "winner": fight.side_order[0] if fight.side_order else "",
        "chooser": chooser and chooser.name,
        "chooser_seated": bool(chooser and chooser.seat),
        "track": track(table, viewer, scene.due),
        "chase": fight.chase if fight.running and fight.chase and fight.chase.outcome else None,
        "victor": next(iter(able), "nobody") if decided else "",
        "lurkers": _lurkers(table, able) if decided else [],
        "wrecks": [(craft.id, craft.name) for craft in wrecks(table)],
        "dying": [actor.name for actor in table.actors.values() if actor.dying and not actor.extra],
        "rolls_initiative": table.procedure.is_rolled,
        "seating": table.procedure.is_set and fight.phase != "ended",
        "may_hold": scene.due if table.house_rules and scene.due and may(table, viewer, HoldTurn(scene.due)) else "",
        "holders": _holders(table, viewer),
        "haste": any(may(table, viewer, Haste(who)) for who in fight.combatants),
        "turn": composer(table, viewer, table.actors[scene.due]) if scene.due and not scene.held_up else None,
    }


def _holders(table: Table, viewer: Viewer) -> dict[str, str]:
    """Those who could cut in now, by name: one for each squad."""
    assert table.fight
    holding = ((who, place) for who, place in table.fight.combatants.items() if place.holding)
    return {place.squad or table.actors[who].name: who for who, place in holding if may(table, viewer, CutIn(who))}


def _stranded(table: Table, side: str) -> bool:
    """All who can act are in craft with dead controls. Ion fire does them no more harm, so it could go on for ever."""
    assert table.fight
    members = (who for who, place in table.fight.combatants.items() if place.side == side and not table.hidden(who))
    fleet = map(table.craft_of, filter(table.takes_turns, members))
    return all(craft and craft.condition.hull.controls_dead for craft in fleet)


def _lurkers(table: Table, able: list[str]) -> list[tuple[str, str]]:
    """Those hidden who could carry the fight on. A crew is revealed by its craft."""
    assert table.fight
    places = table.fight.combatants
    hidden = (who for who, place in places.items() if place.hidden and place.side not in able)
    manned = (who for who in hidden if any(map(table.takes_turns, (who, *table.fight.crew(who)))))
    return [(who, table.actors[who].name) for who in manned]


def _result(scene: Scene, line: log.LogLine) -> str:
    correctable = log.can_correct(scene.campaign, line) and line.id not in scene.being_corrected
    rolls = [(beat, roll) for beat in line.story if correctable and not beat.folded for roll in beat.rolls]
    points = [roll for _, roll in rolls if can_take_a_point(scene.table, line, roll)]
    to_buy = [(roll, each) for beat, roll in rolls for each in purchases(scene.table, line, beat, roll)]
    return render(
        "gm/result.html", id=line.id, story=line.story, points=points, purchases=to_buy, correctable=correctable
    )


def _inbox(scene: Scene, viewer: Viewer) -> dict[str, Any]:
    table = scene.table
    contacts = [(number, each) for number, each in enumerate(table.adventure.contacts) if each.status == "asked"]
    claims = {seat: [a.name for a in scene.characters_of(wanted)] for seat, wanted in scene.seats.items() if wanted}
    return {
        "contacts": contacts,
        "templates": _templates(scene.campaign.pk) if contacts else [],
        "claims": claims,
        "drafts": [card for card in scene.drafts if card.status == Draft.Status.SENT],
        "fighting": bool(table.fight and table.fight.running),
        "asking_to_rise": [each for each in table.actors.values() if each.career.asked and not each.archived],
        "offers": [offer for offer in scene.offers if offer.urgent and offer.entry not in scene.being_corrected][:4],
        "mapped": bool(table.fight and table.fight.mapped),
        "notes": "".join(notes for (notes,) in _notes(UUID(table.fight.id))) if table.fight else "",
    }


@prepared
def _templates(campaign_id: UUID) -> QuerySet[Character, tuple[UUID, str]]:
    templates = Character.objects.filter(campaign=campaign_id, role=Role.TEMPLATE, archived=False)
    return templates.values_list("pk", "name")[:200]


@prepared
def _notes(encounter_id: UUID) -> QuerySet[Encounter, tuple[str]]:
    return Encounter.objects.filter(pk=encounter_id).values_list("notes")
