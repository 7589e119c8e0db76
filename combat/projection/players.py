"""The regions of the phones and the table screen."""

from typing import Any

from combat.projection.asking import may, may_throw_real_dice
from combat.projection.drafts import DraftCard
from combat.projection.faces import face_of
from combat.projection.features import feature_regions
from combat.projection.map import map_region, seat_map_regions
from combat.projection.news import shelf
from combat.projection.pools import pools_held, spends_while_waiting
from combat.projection.prompts import Prompt, jedi_options, own_offers, prompts
from combat.projection.raising import can_rise_at_once
from combat.projection.recalling import about, recalled
from combat.projection.rendering import draw, render
from combat.projection.roster import gauges
from combat.projection.scene import Scene
from combat.projection.sheets import sheet_view
from combat.projection.stories import log_html, story_for
from combat.projection.tags import first_trouble, stance, state_tags
from combat.projection.track import track
from combat.projection.turn import composer
from combat.projection.visibility import chooser_name, knows_figures, public_name, seen_fight
from combat.viewers import Viewer
from rules.attack.defence_rules import terms_of
from rules.attack.reactions import Cost, offers
from rules.core.initiative import ChooseOrder
from rules.flow.contacts import KnowAGuy
from rules.flow.holding import CutIn
from rules.flow.turns import Haste
from rules.state.actor import Actor
from rules.state.fight import Defence
from rules.state.table import Table
from rules.vehicles.shields import ReactWithShields


def public_regions(scene: Scene, viewer: Viewer) -> dict[str, str]:
    table, shown = scene.table, scene.public_cards
    fight = seen_fight(table, viewer)
    return {
        "round": render("play/round.html", round=fight.round if fight and fight.running else 0),
        "order": draw(
            "seat/order.html",
            sides=scene.public_sides,
            acting=bool(fight and fight.phase == "acting"),
            track=track(table, viewer, scene.publicly_due),
        ),
        "latest": "".join(render("play/latest.html", id=line.id, story=story_for(viewer, line)) for line in shown),
        "map": map_region(table, viewer),
        **feature_regions(table, viewer, scene.ping),
        "log": log_html(viewer, scene.public_lines),
        "announce": render("play/announce.html", name=public_name(table, scene.publicly_due)),
    }


def seat_regions(scene: Scene, viewer: Viewer) -> dict[str, str]:
    table, mine = scene.table, scene.characters_of(viewer.seat)
    draft = next((card for card in scene.drafts if card.seat == viewer.seat), None)
    return {
        "me": render("seat/me.html", mine=[_with_craft(table, viewer, actor) for actor in mine]),
        "banner": render("seat/banner.html", draft=draft, **_banner(scene, viewer, mine)),
        "act": render("seat/act.html", **_panel(scene, viewer, mine)),
        **seat_map_regions(table, viewer, mine),
        "sheet": _sheets(table, viewer, mine, draft),
    }


def _sheets(table: Table, viewer: Viewer, mine: list[Actor], draft: DraftCard | None) -> str:
    craft = {each.id: each for actor in mine if (each := table.craft_of(actor.id))}.values()
    values = {
        "draft": draft if draft and draft.status != "blank" else None,
        "sheets": [(sheet_view(table, viewer, actor), actor.orders, actor.own_dice) for actor in mine],
        "craft": [sheet_view(table, viewer, each) for each in craft if knows_figures(viewer, each)],
        "real_dice": may_throw_real_dice(table, viewer),
    }
    # Equal dictionaries may differ in their order, which comes from the sheets and the rules.
    inputs = (values, [actor.sheet for actor in (*mine, *craft)], table.house_rules)
    return recalled(("sheets", viewer.seat), inputs, lambda: draw("seat/sheet.html", **values).encode()).decode()


def _with_craft(table: Table, viewer: Viewer, actor: Actor) -> dict[str, Any]:
    craft = table.craft_of(actor.id)
    aboard = _summary(table, viewer, craft) if craft and craft is not actor else None
    return _summary(table, viewer, actor) | {"aboard": aboard}


def _summary(table: Table, viewer: Viewer, actor: Actor) -> dict[str, Any]:
    return about(actor, table, viewer, "summary", lambda: _own_summary(table, viewer, actor))


def _own_summary(table: Table, viewer: Viewer, actor: Actor) -> dict[str, Any]:
    tags, readable = state_tags(table, viewer, actor), actor.sheet.craft and knows_figures(viewer, actor)
    return {
        "id": actor.id,
        "name": actor.name,
        "face": face_of(table, viewer, actor),
        "craft": bool(actor.sheet.craft),
        "tags": tags,
        "sound": not first_trouble(tags),
        "stance": stance(table, actor),
        "points": None if actor.sheet.craft else (actor.character_points, actor.force_points, actor.dark_side_points),
        "pools": () if actor.sheet.craft else pools_held(table, actor),
        "gauges": gauges(table, actor) if readable else None,
    }


def _banner(scene: Scene, viewer: Viewer, mine: list[Actor]) -> dict[str, Any]:
    table, ids = scene.table, [actor.id for actor in mine]
    fight, current = seen_fight(table, viewer), scene.publicly_due
    asked = [question.who for pending in scene.pending if pending.holds_up_the_fight for question in pending.asked]
    return {
        "claiming": bool(scene.seats[viewer.seat]),
        "seated": bool(mine),
        "between": [(actor, can_rise_at_once(table, actor)) for actor in mine if _may_grow(table, actor)],
        "clock": table.clock,
        "able": not all(map(table.helpless, ids)),
        "phase": fight and fight.phase,
        "encounter": fight and fight.name,
        "chooser": chooser_name(table),
        "current": public_name(table, current),
        "mine": current in ids,
        "next": scene.up_next in ids,
        "waiting_for": sorted({table.actors[who].name if who and not table.secret(who) else "the GM" for who in asked}),
    }


def _may_grow(table: Table, actor: Actor) -> bool:
    """A fight since the adventure ended keeps the main button for its summary."""
    fighting = table.fight and (table.fight.running or (table.fight.phase == "ended" and actor.career.used))
    return table.adventure.over and not (fighting or actor.sheet.craft or actor.finished)


def _panel(scene: Scene, viewer: Viewer, mine: list[Actor]) -> dict[str, Any]:
    table = scene.table
    asked = prompts(table, viewer, scene.pending)
    offers_open, with_the_gm = own_offers(table, viewer, scene.offers), {each.corrects for each in scene.pending}
    undecided = (offer for offer in offers_open if offer.entry not in with_the_gm)
    return {
        "panels": [_own_panel(scene, viewer, actor, _asked_of(actor, mine, asked)) for actor in mine],
        "shelf": shelf(scene, viewer, mine, sorted(undecided, key=lambda offer: not offer.urgent)[:8]),
        "deciding": any(offer.entry in with_the_gm for offer in offers_open),
        "contacts_asked": [
            each.name
            for each in table.adventure.contacts
            if each.status == "asked" and viewer.plays(table.actors.get(each.who))
        ],
    }


def _asked_of(actor: Actor, mine: list[Actor], asked: list[Prompt]) -> list[Prompt]:
    """A question that is put to none of the seat's characters, as to their craft, goes to the first."""
    ids = [each.id for each in mine]
    return [each for each in asked if (each.question.who if each.question.who in ids else ids[0]) == actor.id]


def _own_panel(scene: Scene, viewer: Viewer, actor: Actor, asked: list[Prompt]) -> dict[str, Any]:
    """The one thing that a character has to do now, the most pressing first."""
    table, panel = scene.table, {"who": actor.id, "name": actor.name}
    if asked:
        return panel | {"prompt": asked[0]}
    if chances := jedi_options(table, viewer, actor):
        return panel | {"jedi": chances}
    if may(table, viewer, ChooseOrder(actor.id)):
        return panel | {"chooser": True}
    if actor.id == _acting(scene, viewer) and not scene.held_up:
        return panel | {"turn": composer(table, viewer, actor)}
    return panel | {"idle": None if table.helpless(actor.id) else _idle(table, viewer, actor)}


def _acting(scene: Scene, viewer: Viewer) -> str:
    """A player in hiding is given the turn without the others being told."""
    due = (scene.due, scene.publicly_due)
    return next((who for who in due if who and viewer.plays(scene.table.actors[who])), "")


def _reaction(table: Table, who: str, defence: Defence) -> list[tuple[str, Defence, Cost]]:
    """A defence that is always up leaves only the full reaction to choose."""
    name = defence.label
    if terms_of(table, who, defence).always_up:
        return [
            (f"Full {name} {each.pool.fixed_total}", defence, "full")
            for each in offers(table, who, [defence], ("full",))
        ]
    return [
        (f"{name.capitalize()} {each.pool.size}", defence, "added")
        for each in offers(table, who, [defence], ("added",))
    ]


def _idle(table: Table, viewer: Viewer, actor: Actor) -> dict[str, Any]:
    """What can be done out of turn. Of the reactions, only the likeliest are here; “More” has them all."""
    place = table.combatant(actor.id)
    on_foot = (Defence.DODGE, Defence.DEFLECT) if actor.sheet.powers else (Defence.DODGE,)
    defences = (Defence.EVADE,) if place and place.aboard else on_foot
    reactions = (reaction for defence in defences for reaction in _reaction(table, actor.id, defence))
    return {
        "reactions": about(actor, table, viewer, "reactions", lambda: tuple(reactions)),
        "spends": spends_while_waiting(table, viewer, actor),
        "cuts_in": bool(place and place.holding) and may(table, viewer, CutIn(actor.id)),
        "shields": bool(place and place.aboard) and may(table, viewer, ReactWithShields(actor.id)),
        "haste": may(table, viewer, Haste(actor.id)),
        "hasted": table.turn(actor.id).haste,
        "knows_a_guy": may(table, viewer, KnowAGuy(actor.id)),
    }
