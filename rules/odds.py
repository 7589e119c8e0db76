"""The exact chances of an attack, from the same pools that it will roll."""

from collections import defaultdict

from rules import chart
from rules.actor import Actor
from rules.chances import Spread, point_spread, spread_of
from rules.condition import Wear, Wound
from rules.damage import Blow, resistance_pool, worn_down
from rules.reactions import Offer, defences_against, defender, lasting
from rules.shots import Shot, with_accuracy
from rules.story import Result, Roll
from rules.switches import Switches
from rules.table import Table
from rules.values import Value
from rules.wounds import stacked

# After some hits: the wound level, the armour's wear, and the worst row so far.
_State = tuple[Wound, tuple[tuple[str, Wear], ...], int]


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


def target_spread(table: Table, shot: Shot, reaction: Offer | None = None) -> Spread:
    if shot.fixed is not None:
        return Spread.certain(shot.fixed)
    if reaction:
        spread = spread_of(reaction.pool, table.switches.wild_one).shifted(reaction.added * shot.base[1])
    else:
        spread = Spread.certain(standing_number(table, shot)[0])
    return spread.plus_dice(sum(code.dice for _, code in shot.dice)).shifted(sum(n for _, n in shot.numbers))


def hit_chance(table: Table, shot: Shot, reaction: Offer | None = None) -> float:
    return spread_of(shot.pool, table.switches.wild_one).reaches(target_spread(table, shot, reaction))


def forecast(table: Table, shot: Shot, reaction: Offer | None = None) -> Forecast:
    wild_one, target = table.switches.wild_one, table.actors[shot.target]
    attack, needed = spread_of(shot.pool, wild_one), target_spread(table, shot, reaction)
    cap = shot.accuracy_cap
    steps = range((-(-cap.in_pips // 3) if shot.weapon.ranged else cap.in_pips) + 1)
    beats = [*(attack.reaches(needed, by=5 * step) for step in steps), 0.0]
    first = Spread.mixed(
        [(beats[step] - beats[step + 1], spread_of(with_accuracy(shot, 5 * step).pool, wild_one)) for step in steps]
    )
    start: _State = (target.condition.wound, tuple(sorted(target.condition.armour.items())), 0)
    states = _after_hit(table, target, shot.blow, {start: 1.0}, first)
    hits = 6 if shot.repeats else 1
    ends: dict[Result, float] = defaultdict(float)
    for hit in range(hits):
        if hit:
            states = _after_hit(table, target, shot.blow, states, spread_of(shot.blow.pool, wild_one))
        for state, chance in sorted(states.items(), key=lambda item: (item[0][0], item[0][2])):
            ends[_result(table.switches, target, shot.blow, state)] += chance / hits
    return Forecast(beats[0], ((Result("Miss", "dim"), 1 - beats[0]), *ends.items()))


def point_chance(roll: Roll) -> float | None:
    """The chance that one more Character Point turns a failed roll into a success."""
    if roll.against is None or roll.total >= roll.against:
        return None
    return point_spread(1).at_least(roll.against - roll.total)


def point_softens(switches: Switches, damage: int, resistance: int) -> float:
    """The chance that one more Character Point on a resistance roll makes the result milder."""
    row = chart.chart_row(switches, damage, resistance)
    added = enumerate(point_spread(1).chances)
    return sum(chance for more, chance in added if chart.chart_row(switches, damage, resistance + more) < row)


def point_worsens(switches: Switches, damage: int, resistance: int) -> float:
    """The chance that one more Character Point on a damage roll reaches a worse row."""
    beyond = [least for least in chart.thresholds(switches, resistance) if least > damage]
    return point_spread(1).at_least(beyond[0] - damage) if beyond else 0.0


def _after_hit(
    table: Table, target: Actor, blow: Blow, states: dict[_State, float], damage: Spread
) -> dict[_State, float]:
    after: dict[_State, float] = defaultdict(float)
    rows_by_wear: dict[object, list[float]] = {}
    wounds = not (blow.stun or blow.ion or target.sheet.craft)
    for (wound, wear, worst), chance in states.items():
        now = target.but(condition=target.condition.but(wound=wound, armour=dict(wear)))
        if wear not in rows_by_wear:
            resistance = spread_of(resistance_pool(table, now, blow), table.switches.wild_one)
            rows_by_wear[wear] = row_chances(table.switches, damage, resistance, blunt=blow.blunt)
        for row, row_chance in enumerate(rows_by_wear[wear]):
            if now.finished:
                after[wound, wear, worst] += chance * row_chance
                continue
            worn = worn_down(now, blow, row)
            next_wear = tuple(sorted((dict(wear) | {worn[0].id: worn[1]}).items())) if worn else wear
            next_wound = stacked(table.switches, wound, chart.WOUNDS[row]) if wounds and row in chart.WOUNDS else wound
            after[next_wound, next_wear, max(worst, row)] += chance * row_chance
    return after


def _result(switches: Switches, target: Actor, blow: Blow, state: _State) -> Result:
    wound, _, row = state
    column: tuple[str, ...]
    if wound is not target.condition.wound:
        return chart.wound_result(wound)
    if blow.ion:
        column = chart.ION if target.sheet.craft or target.sheet.droid else ()
    elif blow.stun:
        column = () if target.sheet.craft else chart.stun_column(switches)
    else:
        column = chart.VEHICLE if target.sheet.craft else chart.CHARACTER
    text = column[row] if column else "no effect"
    tone = {"no effect": chart.TONES[0], "stunned": chart.TONES[1], "unconscious": chart.TONES[5]}
    return Result(text[0].upper() + text[1:], tone.get(text, chart.TONES[row]))
