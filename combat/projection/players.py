"""The regions of the phones and the table screen."""

from typing import Any

from combat.projection.map import map_region, seat_map_regions
from combat.projection.prompts import jedi_options, own_offers, prompts
from combat.projection.rendering import draw, render
from combat.projection.roster import gauges, public_name, seen_fight
from combat.projection.scene import Scene, on_show
from combat.projection.sheets import sheet_view
from combat.projection.stories import log_html, story_for
from combat.projection.tags import stance, state_tags
from combat.projection.turn import composer
from combat.viewers import Viewer
from rules.attack.reactions import offers
from rules.core.turns import waiting
from rules.flow.contacts import no_contact
from rules.flow.points import no_force_point
from rules.state.actor import Actor
from rules.state.fight import Defence
from rules.state.table import Table

_AT_ANY_TIME = (Defence.DODGE, Defence.DEFLECT, Defence.EVADE)


def public_regions(scene: Scene, viewer: Viewer) -> dict[str, str]:
    table, shown = scene.table, on_show(scene.public_lines, gm=False)
    fight = seen_fight(table, viewer)
    return {
        "round": render("play/round.html", round=fight.round if fight and fight.running else 0),
        "order": draw("play/order.html", sides=scene.public_sides),
        "latest": "".join(render("play/latest.html", id=line.id, story=story_for(viewer, line)) for line in shown),
        "map": map_region(table, viewer),
        "log": log_html(viewer, scene.public_lines),
        "announce": render("play/announce.html", name=public_name(table, scene.publicly_due)),
    }


def seat_regions(scene: Scene, viewer: Viewer) -> dict[str, str]:
    table, mine = scene.table, scene.characters_of(viewer.seat)
    craft = {each.id: each for actor in mine if (each := table.craft_of(actor.id))}.values()
    return {
        "me": render("seat/me.html", mine=[_summary(table, viewer, actor) for actor in (*mine, *craft)]),
        "banner": render("seat/banner.html", **_banner(scene, viewer, mine)),
        "act": render("seat/act.html", **_panel(scene, viewer, mine)),
        **seat_map_regions(table, viewer, mine),
        "sheet": render(
            "seat/sheet.html",
            sheets=[(sheet_view(table, viewer, actor), actor.orders, actor.own_dice) for actor in mine],
            craft=[sheet_view(table, viewer, each) for each in craft if each.player or viewer.sees_dice],
            real_dice=table.real_dice,
        ),
    }


def _summary(table: Table, viewer: Viewer, actor: Actor) -> dict[str, Any]:
    readable = actor.sheet.craft and (actor.player or viewer.sees_dice)
    return {
        "name": actor.name,
        "craft": bool(actor.sheet.craft),
        "tags": state_tags(table, actor),
        "stance": stance(table, actor),
        "points": None if actor.sheet.craft else (actor.character_points, actor.force_points, actor.dark_side_points),
        "gauges": gauges(table, actor) if readable else None,
    }


def _banner(scene: Scene, viewer: Viewer, mine: list[Actor]) -> dict[str, Any]:
    table, ids = scene.table, [actor.id for actor in mine]
    fight, current = seen_fight(table, viewer), scene.publicly_due
    later = (
        who
        for who in waiting(table)
        if table.takes_turns(who) and public_name(table, who) != public_name(table, current)
    )
    asked = [question.who for pending in scene.pending if pending.holds_up_the_fight for question in pending.asked]
    return {
        "claiming": bool(scene.seats[viewer.seat]),
        "seated": bool(mine),
        "able": not all(map(table.helpless, ids)),
        "phase": fight and fight.phase,
        "encounter": fight and fight.name,
        "chooser": public_name(table, fight.chooser) if fight else "",
        "current": public_name(table, current),
        "mine": current in ids,
        "next": next(later, "") in ids,
        "waiting_for": sorted({table.actors[who].name if who and not table.secret(who) else "the GM" for who in asked}),
    }


def _panel(scene: Scene, viewer: Viewer, mine: list[Actor]) -> dict[str, Any]:
    table, fight = scene.table, seen_fight(scene.table, viewer)
    # A player in hiding is given the turn without the others being told.
    acting = next((actor for who in (scene.due, scene.publicly_due) for actor in mine if actor.id == who), None)
    choosing = fight and fight.phase == "choosing" and any(actor.id == fight.chooser for actor in mine)
    offers_open, with_the_gm = own_offers(table, viewer, scene.offers), {each.corrects for each in scene.pending}
    return {
        "several": len(mine) > 1,
        "prompts": prompts(table, viewer, scene.pending),
        "chooser": fight.chooser if fight and choosing else "",
        "jedi": [chances for actor in mine if (chances := jedi_options(table, viewer, actor))],
        "offers": sorted((o for o in offers_open if o.entry not in with_the_gm), key=lambda o: not o.urgent)[:8],
        "deciding": any(offer.entry in with_the_gm for offer in offers_open),
        "contacts_asked": [
            each.name
            for each in table.adventure.contacts
            if each.status == "asked" and viewer.plays(table.actors.get(each.who))
        ],
        "turn": composer(table, viewer, acting) if acting and not scene.held_up else None,
        "idle": [_idle(table, actor) for actor in mine],
    }


def _idle(table: Table, actor: Actor) -> dict[str, Any]:
    """What can be done out of turn."""
    place, able = table.combatant(actor.id), not table.helpless(actor.id)
    defences = _AT_ANY_TIME[2:] if place and place.aboard else _AT_ANY_TIME[: 1 + bool(actor.sheet.powers)]
    return {
        "who": actor.id,
        "name": actor.name,
        "reactions": [(offer.defence, offer.pool.size) for offer in offers(table, actor.id, defences, ("added",))],
        "force_point": bool(place) and able and not no_force_point(table, actor.id),
        "haste": bool(place and table.fight and table.switches.haste and table.fight.nobody_has_acted and able),
        "hasted": table.turn(actor.id).haste,
        "knows_a_guy": not no_contact(table, actor.id),
        "able": able,
    }
