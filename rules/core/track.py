"""The track of a chase: who is on it, the gap between them, and the way that each one runs."""

import math
from itertools import count
from statistics import fmean

from rules.base.space import UNIT_METRES
from rules.core.arcs import face_along
from rules.core.speeds import fastest_speed
from rules.engine.resolution import Resolution
from rules.state.fight import Point
from rules.state.motion import SPEEDS, Motion, Speed
from rules.state.table import Table

# On the map a pursuer stops this short, so that one token does not hide the other.
ALONGSIDE = 2.0
_ROUNDING = 0.05
_LANE_ON_FOOT = 2.5
_LANE_IN_A_CRAFT = 20


def is_mover(table: Table, who: str) -> bool:
    """Able and on foot, or a craft with someone able aboard."""
    assert table.fight
    if table.fight.combatants[who].aboard or table.helpless(who):
        return False
    return table.takes_turns(who) or any(map(table.takes_turns, table.fight.crew(who)))


def flees(table: Table, who: str) -> bool:
    fight = table.fight
    return bool(fight and fight.chase and fight.combatants[who].side == fight.chase.quarry)


def runners(table: Table, *, fleeing: bool) -> dict[str, Point]:
    """The quarry or its pursuers, and where each is. The hidden are left out, so that no gap gives them away."""
    if not (table.fight and table.fight.chase):
        return {}
    role = (who for who in table.fight.as_joined() if flees(table, who) == fleeing)
    seen = (who for who in role if is_mover(table, who) and not table.hidden(who))
    return {who: at for who in seen if (at := table.spot(who))}


def nearest(spots: dict[str, Point], here: Point) -> Point | None:
    return min(spots.values(), key=lambda at: (math.dist(here, at), at), default=None)


def closest_pair(table: Table) -> tuple[Point, Point] | None:
    """The foremost pursuer's spot, and the hindmost of the quarry's."""
    quarry = runners(table, fleeing=True).values()
    pairs = ((behind, ahead) for behind in runners(table, fleeing=False).values() for ahead in quarry)
    return min(pairs, key=lambda pair: math.dist(*pair), default=None)


def gap_of(table: Table) -> float | None:
    """In metres. None unless there is a chase with someone at each end of it."""
    if not (table.fight and (pair := closest_pair(table))):
        return None
    apart = round(math.dist(*pair), 1)
    return 0 if table.fight.mapped and apart <= ALONGSIDE + _ROUNDING else apart


def along_the_track(table: Table) -> dict[str, float]:
    """How far ahead of the foremost pursuer each runner is."""
    quarry, pursuers, gap = runners(table, fleeing=True), runners(table, fleeing=False), gap_of(table)
    if gap is None:
        return {}
    ahead = {who: min(math.dist(at, other) for other in pursuers.values()) for who, at in quarry.items()}
    behind = {who: min(math.dist(at, other) for other in quarry.values()) for who, at in pursuers.items()}
    return ahead | {who: min(gap - apart, 0) for who, apart in behind.items()}


def way_of_flight(table: Table, here: Point) -> Point:
    """Away from the nearest pursuer. With one level, it is the way that the whole chase is going."""
    quarry, pursuers = runners(table, fleeing=True), runners(table, fleeing=False)
    if not pursuers:
        return 1, 0
    return (
        direction(nearest(pursuers, here) or here, here)
        or direction(_middle(pursuers), _middle(quarry or {"": here}))
        or (1, 0)
    )


def direction(start: Point, end: Point) -> Point | None:
    apart = math.dist(start, end)
    return ((end[0] - start[0]) / apart, (end[1] - start[1]) / apart) if apart > _ROUNDING else None


def shift(step: Resolution, who: str, way: Point, metres: float, *, turning: bool = True) -> None:
    """A craft turns to face the way that it goes, unless it is only being put in its place."""
    if at := step.fight.combatants[who].position:
        to = (round(at[0] + way[0] * metres, 2), round(at[1] + way[1] * metres, 2))
        if turning:
            face_along(step, who, at, to)
        step.set_combatant(who, position=to)


def off_the_track(table: Table) -> list[str]:
    """Those in a chase who have no place in it yet. The hidden come last, and so shift nobody."""
    fight = table.fight
    if not (fight and fight.chase) or fight.phase == "ended":
        return []
    lost = (who for who, place in fight.combatants.items() if not (place.position or place.aboard))
    return sorted(lost, key=lambda who: (table.hidden(who), fight.combatants[who].joined))


def setting_off(table: Table, who: str, speed: Speed) -> Motion:
    """Objects and the fallen stay where they are, and a crew goes with its craft."""
    assert table.fight
    actor = table.actors[who]
    if table.fight.combatants[who].aboard or table.helpless(who) or not (actor.sheet.craft or table.takes_turns(who)):
        return Motion()
    return Motion(min(speed, fastest_speed(actor), key=SPEEDS.index))


def fall_in(step: Resolution, who: str) -> None:
    """A newcomer joins the hindmost of their own end of the chase, in a lane of their own, at its starting speed."""
    table, chase = step.table, step.fight.chase
    assert chase
    fleeing, places = flees(table, who), step.fight.combatants
    own, others = runners(table, fleeing=fleeing), runners(table, fleeing=not fleeing)
    along = along_the_track(table)
    if own:
        x = own[min(own, key=lambda other: along.get(other, 0))][0]
    elif fleeing:
        x = max((at[0] for at in others.values()), default=0) + chase.gap
    else:
        x = min((at[0] for at in others.values()), default=chase.gap) - chase.gap
    taken = {place.position for other, place in places.items() if table.hidden(who) or not table.hidden(other)}
    width = _LANE_IN_A_CRAFT if step.actor(who).sheet.craft else _LANE_ON_FOOT
    if step.fight.terrain and step.fight.terrain.space:
        width = UNIT_METRES
    lanes = ((x, (lane + 1) // 2 * (-width if lane % 2 else width)) for lane in count())
    motion = setting_off(table, who, chase.speed)
    step.set_combatant(who, position=next(at for at in lanes if at not in taken), motion=motion)
    face_along(step, who, (0, 0), (1, 0))


def straighten(step: Resolution) -> None:
    """Lay the runners along the x axis, gaps and all, since that is all that counts once the map is put away."""
    pair = closest_pair(step.table)
    for who, ahead in along_the_track(step.table).items():
        if pair and (at := step.fight.combatants[who].position):
            step.set_combatant(who, position=(round(pair[0][0] + ahead, 2), at[1]))


def _middle(spots: dict[str, Point]) -> Point:
    return fmean(at[0] for at in spots.values()), fmean(at[1] for at in spots.values())
