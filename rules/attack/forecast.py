"""The exact chances of an attack, from the same pools that it will roll."""

from collections import defaultdict
from typing import NamedTuple

from rules.attack.reactions import Offer, defences_against, defender, lasting
from rules.attack.shot import Shot, with_accuracy
from rules.attack.target_number import standing_number, throw_number
from rules.base.switches import Switches
from rules.base.values import Value
from rules.core import charts
from rules.core.craft import shields
from rules.dice.distributions import Distribution, distribution_of
from rules.harm.damage import NO_EFFECT, Blow, harmless, resistance_pool, worn_down
from rules.harm.hulls import stacked_wear
from rules.harm.wounds import stacked
from rules.state.actor import Actor
from rules.state.health import Wear, Wound
from rules.state.story import Result
from rules.state.table import Table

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


def row_chances(
    switches: Switches, damage: Distribution, resistance: Distribution, *, blunt: bool = False
) -> list[float]:
    """The chance of each of the chart's rows."""
    reached = [damage.at_least(0), *[0.0] * len(charts.ROWS)]
    for total, chance in enumerate(resistance.chances):
        if chance:
            for row, least in enumerate(charts.thresholds(switches, total), 1):
                reached[row] += chance * damage.at_least(least)
    rows = [0.0] * len(charts.ROWS)
    for row in charts.ROWS:
        rows[charts.softened(switches, row, blunt=blunt)] += max(reached[row] - reached[row + 1], 0.0)
    return rows


def target_distribution(table: Table, shot: Shot, reaction: Offer | None = None) -> Distribution:
    if shot.fixed is not None:
        return Distribution.certain(shot.fixed)
    standing, holding = standing_number(table, shot)
    if reaction:
        spread = distribution_of(reaction.pool, table.switches.wild_one).shifted(reaction.added * shot.base[1])
        spread = spread.no_less_than(standing) if holding else spread
    else:
        spread = Distribution.certain(standing)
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
    first = Distribution.mixed([(chance, distribution_of(blow.pool, wild_one)) for chance, blow in blows])
    later = distribution_of(shot.blow.pool, wild_one)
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


def _beats(table: Table, shot: Shot, reaction: Offer | None, steps: int) -> list[float]:
    """The chance of a hit that beats its number by at least 0, 5, 10..."""
    wild_one = table.switches.wild_one
    attack = distribution_of(shot.pool, wild_one)
    if not shot.weapon.zones:
        needed = target_distribution(table, shot, reaction)
        return [attack.reaches(needed, by=5 * step) for step in range(steps)]
    made = lasting(table, defender(table, shot.target))
    held = [made[defence].total for defence in defences_against(table, shot.target, shot.weapon) if defence in made]
    dodge = distribution_of(reaction.pool, wild_one) if reaction else Distribution.certain(max(held, default=0))
    undodged = Distribution([chance * (1 - dodge.at_least(total + 1)) for total, chance in enumerate(attack.chances)])
    return [undodged.at_least(throw_number(shot) + 5 * step) for step in range(steps)]


def _after_hit(
    table: Table,
    target: Actor,
    blow: Blow,
    states: dict[_State, float],
    damage: Distribution,
    known: dict[_Armour, list[float]],
) -> dict[_State, float]:
    """`known` keeps the rows' chances for this damage, which vary only with the armour."""
    after: dict[_State, float] = defaultdict(float)
    for state, chance in states.items():
        now = target.but(condition=target.condition.but(wound=state.wound, armour=dict(state.armour)))
        if state.armour not in known:
            resistance = distribution_of(resistance_pool(table, now, blow), table.switches.wild_one)
            known[state.armour] = row_chances(table.switches, damage, resistance, blunt=blow.blunt)
        for row, row_chance in enumerate(known[state.armour]):
            after[state if now.finished else _struck(table.switches, now, blow, state, row)] += chance * row_chance
    return after


def _struck(switches: Switches, target: Actor, blow: Blow, state: _State, row: int) -> _State:
    state = state._replace(row=max(state.row, row))
    if blow.stun or blow.ion or row not in charts.WOUNDS:
        return state
    if target.sheet.craft:
        return state._replace(hull=stacked_wear(state.hull, charts.wear_at(row)))
    if worn := worn_down(target, blow, row):
        state = state._replace(armour=tuple(sorted((dict(state.armour) | {worn[0].id: worn[1]}).items())))
    return state._replace(wound=stacked(switches, state.wound, charts.WOUNDS[row]))


def _result(switches: Switches, target: Actor, blow: Blow, state: _State) -> Result:
    row = state.row
    if not row or harmless(target, blow):
        return NO_EFFECT
    if blow.ion:
        return Result(charts.ION[row], charts.TONES[row]) if row < 5 else Result("Controls dead", "down")
    if blow.stun:
        return _STUN_RESULTS[charts.stun_column(switches)[row]]
    if target.sheet.craft:
        blown = Result("Shields blown" if shields(target) else charts.ION[1], "stun")
        return charts.wear_result(state.hull) if row > 1 else blown
    return charts.wound_result(state.wound) if row > 1 else _STUN_RESULTS["stunned"]
