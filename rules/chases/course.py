"""One move over a terrain, as it stands before any die is thrown."""

import math
from typing import Literal

from rules.base.codes import ZERO, DieCode
from rules.base.levels import Level, level_name
from rules.base.refusal import Refusal
from rules.base.space import UNIT_METRES
from rules.base.values import Coordinate, Count, Metres, Units, Value
from rules.chases.terrain import far, terrain_of
from rules.core.craft import figures, lost_control, speed_of
from rules.core.piloting import helm_draft, with_handling
from rules.core.skill_pools import rollable, skill_pool
from rules.core.speeds import MOVES, changed_speed, level_at, motion_of, must_rest
from rules.core.track import is_mover
from rules.core.turns import TurnAction
from rules.dice.pools import Pool
from rules.engine.amounts import shift_numbers
from rules.engine.modifiers import figure_for, pool_for
from rules.engine.permission import permit
from rules.state.actor import Actor
from rules.state.fight import Point
from rules.state.motion import SPEEDS, Manoeuvre, Speed, Way
from rules.state.table import Table

Pace = Literal["cautious", "cruising", "high", "all-out"]
Angle = Literal["side-on", "head-on", "rear-end", "glancing"]

PACES: tuple[Pace, ...] = ("cautious", "cruising", "high", "all-out")
# What each adds, unless the GM gives another number: the least that the book allows.
MANOEUVRES: dict[Manoeuvre, int] = {"sharp turn": 6, "climb or dive": 6, "jump": 5, "loop": 15}
RAM_MARGIN = 10
_SKILLS: dict[Way, str] = {"run": "running", "swim": "swimming", "climb": "climbing/jumping"}
_ROUNDING = 0.05


class Course(TurnAction, frozen=True):
    """What a mover asks for. With a point or a distance and no speed, it is the slowest that will do."""

    speed: Pace | None = None
    manoeuvre: Manoeuvre | None = None
    number: Count | None = None  # what the manoeuvre adds
    way: Way | None = None
    metres: Metres | None = None  # less than the speed's whole distance
    units: Units | None = None  # the same, in Space units
    x: Coordinate | None = None
    y: Coordinate | None = None
    away: bool = False  # from the nearest foe, on a map with no chase
    ram: str = ""
    target: str = ""  # what a failed move runs into, if not the terrain
    angle: Angle = "side-on"
    reaches_crew: bool = False
    modifier: DieCode = ZERO
    everyone: bool = False


class Leg(Value, frozen=True):
    who: str  # whoever rolls
    mover: str  # they, or their craft
    speed: Pace
    metres: float
    way: Way | None  # None for a craft
    to: Point | None = None
    numbers: tuple[tuple[str, int], ...] = ()  # what the roll needs, part by part. None: there is no roll
    pool: Pool = Pool()
    cost: int = 0  # in actions

    @property
    def needs(self) -> int:
        return max(sum(number for _, number in self.numbers), 0)

    @property
    def why(self) -> str:
        return " · ".join(f"{reason} {number}" for reason, number in self.numbers)

    @property
    def skill(self) -> str:
        return _SKILLS[self.way] if self.way else "piloting"


def mover_of(table: Table, who: str) -> Actor:
    """Themselves or the craft that they pilot, if it can make a move now."""
    actor, place, craft = table.actors[who], table.combatant(who), table.craft_of(who)
    terrain_of(table)
    if not (place and table.fight):
        raise Refusal("Moves are made in a fight that is under way.")
    mover = craft or actor
    if place.aboard and place.station != "pilot":
        raise Refusal(f"That is done from the pilot station; {actor.name} is at the {place.station} station.")
    if not is_mover(table, mover.id):
        raise Refusal(f"{mover.name} is {table.helpless(mover.id) or 'not able to move'}.")
    if motion_of(table, who).moved_in == table.fight.round:
        raise Refusal(f"{mover.name} has moved this round already.")
    permit(table, actor, "move")
    permit(table, mover, "move")
    if craft:
        if craft.condition.hull.controls_dead:
            raise Refusal(lost_control(craft, table.clock))
        with_handling(table, craft, Pool())
    elif place.prone:
        raise Refusal(f"{actor.name} is prone, and must stand up to move.")
    elif place.crouching:
        raise Refusal(f"{actor.name} is crouching, and must straighten up to move.")
    return mover


def frozen(table: Table, mover: Actor) -> bool:
    return bool(mover.sheet.craft and lost_control(mover, table.clock))


def closed_speed(table: Table, course: Course, who: str, speed: Pace) -> str:
    """Why they cannot go at this speed now, or "" if they can."""
    mover, now = table.craft_of(who) or table.actors[who], motion_of(table, who).speed
    slowest, fastest = (changed_speed(mover, now, direction) for direction in (-1, 1))
    turn = table.turn(who)
    if must_rest(mover, table.clock):
        return "" if speed == "cautious" else f"{mover.name} must rest, and can only go cautiously."
    if frozen(table, mover):
        held = min(now, fastest, key=SPEEDS.index)
        return "" if speed == held else f"{mover.name}'s controls are frozen, and hold its speed: {held}."
    if SPEEDS.index(speed) > SPEEDS.index(fastest):
        return f"{mover.name} can go no faster than {fastest} this round."
    if SPEEDS.index(speed) < SPEEDS.index(slowest):
        return f"{mover.name} can go no slower than {slowest} this round."
    if speed == "all-out" and course.ram:
        return "Going all-out takes the whole round, and leaves no action to ram with."
    if speed == "all-out" and (turn.taken or turn.reactions):
        return f"Going all-out takes the whole round, and {table.actors[who].name} has acted or reacted in this one."
    return ""


def open_speeds(table: Table, course: Course, who: str) -> list[Pace]:
    speeds = [speed for speed in PACES if not closed_speed(table, course, who, speed)]
    if not speeds:
        raise Refusal(closed_speed(table, course, who, "cautious"))
    return speeds


def distance_at(table: Table, mover: Actor, speed: Speed, way: Way | None) -> float:
    """In metres."""
    if not mover.sheet.craft:
        move = figure_for(table, mover, "move", mover.sheet.move)
        return round(move * MOVES[speed] / (1 if way == "run" else 3), 1)
    on_paper = speed_of(mover, in_air=not terrain_of(table).space)
    if not on_paper:
        raise Refusal(f"{mover.name} has no {'Space' if figures(mover).ship else 'Move'} on its sheet.")
    covered = figure_for(table, mover, "move", on_paper.figure) * MOVES[speed]
    return math.ceil(covered) * UNIT_METRES if on_paper.in_space else covered


def way_of(table: Table, course: Course, mover: Actor) -> Way | None:
    return None if mover.sheet.craft else course.way or terrain_of(table).way


def distance_asked(table: Table, course: Course, who: str) -> tuple[float | None, Point | None]:
    """The distance that the course names, if any, and the point on the map that it is to."""
    here = table.position(who)
    if here and course.x is not None and course.y is not None:
        return math.dist(here, (course.x, course.y)), (course.x, course.y)
    return course.units * UNIT_METRES if course.metres is None and course.units is not None else course.metres, None


def leg_at(table: Table, course: Course, who: str, speed: Pace) -> Leg:
    mover = mover_of(table, who)
    if reason := closed_speed(table, course, who, speed):
        raise Refusal(reason)
    way = way_of(table, course, mover)
    most, (asked, to) = distance_at(table, mover, speed, way), distance_asked(table, course, who)
    if frozen(table, mover) and (to or course.manoeuvre or course.ram):
        raise Refusal(f"{mover.name}'s controls are frozen, and hold its heading.")
    least = 0 if speed == "cautious" else most / 2
    if asked is not None and not least - _ROUNDING <= asked <= most + _ROUNDING:
        between = f"from {far(table, least)} to {far(table, most)}"
        raise Refusal(f"At {speed} speed {mover.name} covers {between}; this is {far(table, asked)}.")
    numbers = _numbers(table, course, speed)
    cost = 2 if course.ram else 1 if numbers or speed != "cautious" else 0
    leg = Leg(who, mover.id, speed, most if asked is None else min(asked, most), way, to, numbers, cost=cost)
    turn = table.turn(who)
    if turn.declared and turn.taken and turn.taken + cost > turn.declared:
        raise Refusal(f"That takes more actions than {table.actors[who].name} has left.")
    if not numbers:
        return leg
    pool = _pool(_once_declared(table, course, leg), course, leg)
    return leg.but(pool=pool, numbers=(*numbers, *shift_numbers(table.switches, pool, numbers[0][1])))


def declaration(course: Course, leg: Leg) -> int:
    return 1 if leg.speed == "all-out" else max(course.actions, leg.cost)


def _numbers(table: Table, course: Course, speed: Pace) -> tuple[tuple[str, int], ...]:
    terrain = terrain_of(table)
    level = level_at(terrain.level, speed)
    added = course.number if course.number is not None else MANOEUVRES[course.manoeuvre] if course.manoeuvre else 0
    if level is None and (added or course.manoeuvre or course.ram):
        level = max(terrain.level - 1, Level.VERY_EASY) if speed == "cautious" else terrain.level
    if level is None:
        return ()
    numbers = [(level_name(level), table.switches.difficulty(level))]
    if added:
        numbers.append((course.manoeuvre or "manoeuvre", added))
    return tuple(numbers)


def _once_declared(table: Table, course: Course, leg: Leg) -> Table:
    turn = table.turn(leg.who)
    declared = max(turn.declared, leg.cost) if turn.declared else declaration(course, leg)
    return table.with_turn(leg.who, turn.but(declared=declared))


def _pool(table: Table, course: Course, leg: Leg) -> Pool:
    if leg.way:
        pool = skill_pool(table, leg.who, leg.skill)
    else:
        craft = table.actors[leg.mover]
        pool = with_handling(table, craft, pool_for(table, helm_draft(table, leg.who, craft)))
    return rollable(table.actors[leg.who], pool.plus("GM", course.modifier))
