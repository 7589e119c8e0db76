"""The exact chances of an attack, from the same pools that it will roll."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from rules import chart
from rules.actor import Actor
from rules.chances import Spread, point_spread, spread_of
from rules.condition import Wear, Wound
from rules.craft import shields
from rules.craft_damage import stacked_wear
from rules.damage import NO_EFFECT, Blow, harmless, resistance_pool, worn_down
from rules.reactions import Offer, defences_against, defender, lasting
from rules.shots import Shot, with_accuracy
from rules.story import Result, Roll
from rules.switches import Switches
from rules.table import Table
from rules.values import Value
from rules.wounds import stacked

_Armour = tuple[tuple[str, Wear], ...]
_STUN_RESULTS = {
    "no effect": NO_EFFECT,
    "stunned": Result("Stunned", "stun"),
    "unconscious": Result("Unconscious", "down"),
}


class _State(NamedTuple):
    """A target after some hits."""

    row: int  # the worst so far
    wound: Wound
    hull: Wear
    armour: _Armour


class Forecast(Value, frozen=True):
    hit: float
    results: tuple[tuple[Result, float], ...]  # with the miss first; they add up to 1


def row_chances(switches: Switches, damage: Spread, resistance: Spread, *, blunt: bool = False) -> list[float]:
    """The chance of each of the chart's rows."""
    reached = [damage.at_least(0), *[0.0] * len(chart.ROWS)]
    for total, chance in enumerate(resistance.chances):
        if chance:
            for row, least in enumerate(chart.thresholds(switches, total), 1):
                reached[row] += chance * damage.at_least(least)
    rows = [0.0] * len(chart.ROWS)
    for row in chart.ROWS:
        rows[chart.softened(switches, row, blunt=blunt)] += max(reached[row] - reached[row + 1], 0.0)
    return rows


def standing_number(table: Table, shot: Shot) -> tuple[int, str]:
    """The difficulty once any reaction that already holds has been counted, and the name of that reaction."""
    made = lasting(table, defender(table, shot.target))
    numbers = [
        (made[defence].total + made[defence].added * shot.base[1], str(defence))
        for defence in defences_against(table, shot.target, shot.weapon)
        if defence in made
    ]
    return max(numbers, default=(shot.base[1], ""))


def throw_number(shot: Shot) -> int:
    """What a blast needs to land where it is aimed. A dodge has no part in it."""
    return shot.base[1] + sum(number for _, number in shot.numbers) if shot.fixed is None else shot.fixed


def target_spread(table: Table, shot: Shot, reaction: Offer | None = None) -> Spread:
    if shot.fixed is not None:
        return Spread.certain(shot.fixed)
    standing, holding = standing_number(table, shot)
    if reaction:
        spread = spread_of(reaction.pool, table.switches.wild_one).shifted(reaction.added * shot.base[1])
        spread = spread.no_less_than(standing) if holding else spread
    else:
        spread = Spread.certain(standing)
    return spread.plus_dice(sum(code.dice for _, code in shot.dice)).shifted(sum(n for _, n in shot.numbers))


def hit_chance(table: Table, shot: Shot, reaction: Offer | None = None) -> float:
    """For a blast: that it lands where it is aimed, and is not dodged."""
    return _beats(table, shot, reaction, 1)[0]


def forecast(table: Table, shot: Shot, reaction: Offer | None = None) -> Forecast:
    """The chart's results. It does not follow a stun into a knock-out, nor a craft's damage into its d6 table."""
    wild_one, target, cap = table.switches.wild_one, table.actors[shot.target], shot.accuracy_cap
    steps = (-(-cap.in_pips // 3) if shot.weapon.ranged else cap.in_pips) + 1
    beats = [*_beats(table, shot, reaction, steps), 0.0]
    blows = [(beats[step] - beats[step + 1], with_accuracy(shot, 5 * step)) for step in range(steps)]
    first = Spread.mixed([(chance, spread_of(blow.pool, wild_one)) for chance, blow in blows])
    later = spread_of(shot.blow.pool, wild_one)
    condition, hits = target.condition, 6 if shot.repeats else 1
    states = {_State(0, condition.wound, condition.hull.wear, tuple(sorted(condition.armour.items()))): 1.0}
    known: dict[_Armour, list[float]] = {}
    ends: dict[_State, float] = defaultdict(float)
    for hit in range(hits):
        states = _after_hit(table, target, shot.blow, states, later if hit else first, known if hit else {})
        for state, chance in states.items():
            ends[state] += chance / hits
    results: dict[Result, float] = defaultdict(float)
    for state in sorted(ends, key=lambda state: (state.wound, state.hull, state.row)):
        results[_result(table.switches, target, shot.blow, state)] += ends[state]
    return Forecast(beats[0], ((Result("Miss", "dim"), 1 - beats[0]), *results.items()))


def point_chance(roll: Roll) -> float | None:
    """The chance that one more Character Point turns a failed roll into a success."""
    if roll.against is None or roll.total >= roll.against:
        return None
    return point_spread(1).at_least(roll.against - roll.total)


def point_softens(switches: Switches, damage: int, resistance: int) -> float:
    """The chance that one more Character Point on a resistance roll makes the result milder."""
    row = chart.chart_row(switches, damage, resistance)
    point = point_spread(1)
    added = range(len(point.chances))
    enough = bisect_left(added, True, key=lambda more: chart.chart_row(switches, damage, resistance + more) < row)
    return point.at_least(enough)


def point_worsens(switches: Switches, damage: int, resistance: int) -> float:
    """The chance that one more Character Point on a damage roll reaches a worse row."""
    beyond = [least for least in chart.thresholds(switches, resistance) if least > damage]
    return point_spread(1).at_least(beyond[0] - damage) if beyond else 0.0


def _beats(table: Table, shot: Shot, reaction: Offer | None, steps: int) -> list[float]:
    """The chance of a hit that beats its number by at least 0, 5, 10..."""
    wild_one = table.switches.wild_one
    attack = spread_of(shot.pool, wild_one)
    if not shot.weapon.zones:
        needed = target_spread(table, shot, reaction)
        return [attack.reaches(needed, by=5 * step) for step in range(steps)]
    made = lasting(table, defender(table, shot.target))
    held = [made[defence].total for defence in defences_against(table, shot.target, shot.weapon) if defence in made]
    dodge = spread_of(reaction.pool, wild_one) if reaction else Spread.certain(max(held, default=0))
    undodged = Spread([chance * (1 - dodge.at_least(total + 1)) for total, chance in enumerate(attack.chances)])
    return [undodged.at_least(throw_number(shot) + 5 * step) for step in range(steps)]


def _after_hit(
    table: Table,
    target: Actor,
    blow: Blow,
    states: dict[_State, float],
    damage: Spread,
    known: dict[_Armour, list[float]],
) -> dict[_State, float]:
    """`known` keeps the rows' chances for this damage, which vary only with the armour."""
    after: dict[_State, float] = defaultdict(float)
    for state, chance in states.items():
        now = target.but(condition=target.condition.but(wound=state.wound, armour=dict(state.armour)))
        if state.armour not in known:
            resistance = spread_of(resistance_pool(table, now, blow), table.switches.wild_one)
            known[state.armour] = row_chances(table.switches, damage, resistance, blunt=blow.blunt)
        for row, row_chance in enumerate(known[state.armour]):
            after[state if now.finished else _struck(table.switches, now, blow, state, row)] += chance * row_chance
    return after


def _struck(switches: Switches, target: Actor, blow: Blow, state: _State, row: int) -> _State:
    state = state._replace(row=max(state.row, row))
    if blow.stun or blow.ion or row not in chart.WOUNDS:
        return state
    if target.sheet.craft:
        return state._replace(hull=stacked_wear(state.hull, chart.wear_at(row)))
    if worn := worn_down(target, blow, row):
        state = state._replace(armour=tuple(sorted((dict(state.armour) | {worn[0].id: worn[1]}).items())))
    return state._replace(wound=stacked(switches, state.wound, chart.WOUNDS[row]))


def _result(switches: Switches, target: Actor, blow: Blow, state: _State) -> Result:
    row = state.row
    if not row or harmless(target, blow):
        return NO_EFFECT
    if blow.ion:
        return Result(chart.ION[row], chart.TONES[row]) if row < 5 else Result("Controls dead", "down")
    if blow.stun:
        return _STUN_RESULTS[chart.stun_column(switches)[row]]
    if target.sheet.craft:
        blown = Result("Shields blown" if shields(target) else chart.ION[1], "stun")
        return chart.wear_result(state.hull) if row > 1 else blown
    return chart.wound_result(state.wound) if row > 1 else _STUN_RESULTS["stunned"]
