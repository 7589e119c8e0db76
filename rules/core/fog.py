"""What the party has seen of the map, and which foes it sees now."""

import hashlib
import math
from functools import lru_cache
from typing import TYPE_CHECKING

from rules.base.words import listed
from rules.core.geometry import Plan, open_doors, plan_of, seen_from
from rules.core.ground import are_on, ground_of, polygons_in, with_more
from rules.core.initiative import come_into_sight
from rules.core.obstacles import between
from rules.core.turns import due
from rules.engine.resolution import Resolution
from rules.state.fight import Fight, Point
from rules.state.table import Table
from rules.state.walls import Door

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_SIGHT = 500  # metres, or right across the picture if that is farther
# Sight lifts the fog this far into whatever stops it, so that a wall which is seen lies on lifted ground.
_INTO_A_WALL = 0.06
_A_GLIMPSE = 0.02  # square metres
_HALF_A_BODY = 0.4  # this much of someone can show round a corner
_SIGHTINGS_KEPT = 128
_sightings: dict[object, frozenset[Point]] = {}


def party_of(table: Table) -> list[str]:
    """Those whose sight lifts the fog. In a fight without players' characters, that is the first side."""
    assert table.fight
    places = table.fight.combatants
    players = [who for who in places if table.actors[who].player]
    return players or [who for who, place in places.items() if place.side in table.fight.sides[:1]]


def shown_ground(table: Table) -> str:
    """While the GM is preparing, the party's sight lifts nothing for good: it shows what they will see at first."""
    assert table.fight
    fog = table.fight.fog
    return _lifted_from(table, _eyes(table)) if fog.mode == "sight" and table.fight.phase == "prepared" else fog.lifted


def with_doors_as_seen(table: Table) -> Table:
    """Under line of sight, a door that nobody can see stays for players as they last saw it."""
    fight = table.fight
    return table.but(fight=fight.but(doors=fight.fog.doors)) if fight and fight.fog.mode == "sight" else table


def door_shows(table: Table, key: str) -> bool:
    """Whether players would see something happen to it now."""
    assert table.fight
    fight, wall = table.fight, table.walls[key]
    if fight.fog.mode != "sight":
        return not fight.fog.on or are_on(ground_of(fight.fog.lifted), [wall.middle])[0]
    # Not its very ends, which can be seen from round a corner.
    start, end = wall.ends[:2], wall.ends[2:]
    spots = [between(start, end, share * math.dist(start, end)) for share in (0.1, 0.5, 0.9)]
    return any(any(are_on(seen_from(table, eye, _reach(fight)), spots)) for eye in _eyes(table))


def _doors_seen_anew(table: Table) -> dict[str, Door]:
    fight = table.fight
    if not (fight and fight.fog.mode == "sight" and fight.phase != "prepared"):
        return {}
    known = with_doors_as_seen(table)
    changed = (
        key for key in fight.doors | fight.fog.doors if key in table.walls and table.door(key) != known.door(key)
    )
    return {key: table.door(key) for key in changed if door_shows(table, key)}


def behind_the_times(table: Table) -> list[str]:
    fight = table.fight
    if not fight:
        return []
    stale = fight.fog.looked != tuple(_views(table)) or _unseen(table) != _marked_unseen(fight)
    return ["the fog"] if stale or _moved_on(fight) or _doors_seen_anew(table) else []


def look_around(step: Resolution, _: str = "", *, aloud: bool = True) -> None:
    """Lift the fog from what the party sees, and hide or show each foe."""
    before, fog, views = step.table, step.fight.fog, _views(step.table)
    if fog.looked != tuple(views):
        fresh = [eye for mark, eye in views.items() if mark not in fog.looked]
        step.set_fight(fog=fog.but(lifted=_lifted_from(before, fresh), looked=tuple(views)))
    if doors := _doors_seen_anew(step.table):
        step.set_fight(fog=step.fight.fog.but(doors=fog.doors | doors))
    for who in _moved_on(step.fight):
        step.set_combatant(who, spotted=None)
    unseen, acting = _unseen(step.table), due(before)
    if not (changed := unseen ^ _marked_unseen(step.fight)):
        return
    for who in changed:
        step.set_combatant(who, unseen=who in unseen)
    for who in step.fight.combatants if step.fight.running else ():
        if step.table.hidden(who) and not before.hidden(who):
            step.set_combatant(who, lost=True)
    # The hidden have no place in the order, so someone who steps out of sight finishes their turn as if cutting in.
    if acting and step.table.hidden(acting) and before.turn(acting).taken:
        step.set_fight(interrupt=acting)
    come_into_sight(step, before)
    if aloud and step.fight.running:
        _tell(step, before, step.fight.as_joined(changed))


def _tell(step: Resolution, before: Table, changed: list[str]) -> None:
    if come := [who for who in changed if before.hidden(who) and not step.table.hidden(who)]:
        step.tell(f"In sight: {_names(step, come)}.", about=come, aside=True)
    if gone := [who for who in changed if step.table.hidden(who) and not before.hidden(who)]:
        step.tell(f"Out of sight: {_names(step, gone)}.", secret=True, aside=True)


def _names(step: Resolution, group: list[str]) -> str:
    return listed([step.actor(who).name for who in group])


def _marked_unseen(fight: Fight) -> set[str]:
    return {who for who, place in fight.combatants.items() if place.unseen}


def _moved_on(fight: Fight) -> list[str]:
    return [who for who, place in fight.combatants.items() if place.spotted and place.spotted != place.position]


def _unseen(table: Table) -> set[str]:
    """Friends are never lost in the fog, and crew go by their craft. It holds while the map is put away."""
    fight = table.fight
    if not (fight and fight.fog.on):
        return set()
    places, party = fight.combatants, party_of(table)
    friendly, ridden = {places[who].side for who in party}, {places[who].aboard for who in party}
    others = {
        who: place.position
        for who, place in places.items()
        if place.position and place.position != place.spotted
        if not (place.aboard or place.side in friendly or who in ridden)
    }
    # An object stays where it was seen, as the ground does.
    foes = {
        who: at for who, at in others.items() if fight.fog.mode == "sight" and not table.actors[who].sheet.is_object
    }
    in_sight = _in_sight(table, tuple(foes.values())) if foes else set()
    unseen = {who for who, at in foes.items() if at not in in_sight}
    if rest := {who: at for who, at in others.items() if who not in foes}:
        clear = are_on(ground_of(shown_ground(table)), list(rest.values()))
        unseen |= {who for who, seen in zip(rest, clear, strict=True) if not seen}
    return unseen


def _eyes(table: Table) -> list[Point]:
    assert table.fight
    places = table.fight.combatants
    spots = (places[places[who].aboard or who].position for who in party_of(table) if table.out(who) != "fled")
    return sorted({spot for spot in spots if spot})


def _reach(fight: Fight) -> float:
    return max(_SIGHT, math.hypot(*fight.picture.extent)) if fight.picture else _SIGHT


def _views(table: Table) -> dict[str, Point]:
    """Each place that the party looks from, under a mark that changes with whatever could change the view."""
    fight = table.fight
    if not fight or fight.fog.mode != "sight" or fight.phase == "prepared":
        return {}
    walls = _mark_of_walls(plan_of(table.walls), open_doors(table)) if table.walls else ""
    return {_mark(f"{x:.2f} {y:.2f} {walls}"): (x, y) for x, y in _eyes(table)}


@lru_cache(maxsize=32)
def _mark_of_walls(plan: Plan, opened: frozenset[str]) -> str:
    return _mark(",".join(sorted(key for key, wall in plan.walls.items() if wall.kind != "low" and key not in opened)))


def _mark(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=5).hexdigest()


def _lifted_from(table: Table, eyes: list[Point]) -> str:
    assert table.fight
    fight = table.fight
    views = tuple(seen_from(table, eye, _reach(fight)) for eye in eyes)
    return _with_views(fight.fog.lifted, views, fight.picture and fight.picture.extent) if views else fight.fog.lifted


@lru_cache(maxsize=8)
def _with_views(lifted: str, views: tuple["BaseGeometry", ...], extent: Point | None) -> str:
    import shapely

    seen = [polygons_in(view.intersection(shapely.box(0, 0, *extent))) if extent else view for view in views]
    # A view that adds nothing must leave the outline as it is, or players could tell that a wall has changed somewhere.
    new = [view for view in seen if view.difference(ground_of(lifted)).area > _A_GLIMPSE]
    return with_more(lifted, [view.buffer(_INTO_A_WALL, join_style="bevel") for view in new])


def _in_sight(table: Table, spots: tuple[Point, ...]) -> frozenset[Point]:
    assert table.fight
    plan, opened = plan_of(table.walls) if table.walls else None, open_doors(table)
    key = (plan, opened, tuple(_eyes(table)), _reach(table.fight), spots)
    # Every step asks more than once, and most steps move nobody.
    if (seen := _sightings.get(key)) is None:
        if len(_sightings) >= _SIGHTINGS_KEPT:
            _sightings.clear()
        views = (seen_from(table, eye, _reach(table.fight)) for eye in _eyes(table))
        seen = _sightings[key] = frozenset(spot for view in views for spot in _showing(view, spots, plan, opened))
    return seen


def _showing(view: "BaseGeometry", spots: tuple[Point, ...], plan: Plan | None, opened: frozenset[str]) -> list[Point]:
    """Someone close to the view shows in it, unless what is between is a wall."""
    import shapely

    showing = []
    for spot, near in zip(spots, are_on(view, spots, _HALF_A_BODY), strict=True):
        if near:
            gap = shapely.shortest_line(shapely.Point(spot), view)
            between = plan.touching(gap.buffer(1e-4)) if plan and gap.length else []
            if not (plan and any(plan.walls[key].kind != "low" and key not in opened for key in between)):
                showing.append(spot)
    return showing
