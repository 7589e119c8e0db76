"""What one more Character Point, or a table's own spend, would buy. `after` is the total that a spend would make."""

from bisect import bisect_left
from functools import lru_cache

from rules.dice.distributions import Distribution, point_distribution
from rules.engine.modifiers import chances_of
from rules.state.blocks.chart import Thresholds
from rules.state.blocks.spend import Spend
from rules.state.story import Roll
from rules.state.table import Table


def total_after(table: Table, roll: Roll, spend: Spend) -> Distribution:
    if spend.buys == "dice":
        return point_distribution(spend.number).shifted(roll.total)
    if spend.buys == "points":
        return Distribution.certain(roll.total + spend.number)
    kept = sum(map(sum, roll.thrown.points)) + sum(each.adds for each in roll.thrown.bought)
    again = chances_of(table, roll.pool).shifted(kept)
    return again if spend.buys == "another throw" else again.no_less_than(roll.total)


def point_chance(roll: Roll, after: Distribution | None = None) -> float | None:
    """The chance that it turns a failed roll into a success."""
    if roll.against is None or roll.total >= roll.against:
        return None
    return (after or _with_a_point(roll.total)).at_least(roll.against)


@lru_cache(maxsize=1024)
def point_softens(rows: Thresholds, damage: int, resistance: int, after: Distribution | None = None) -> float:
    """The chance that, on a resistance roll, it makes the result milder."""
    row, after = rows.row(damage, resistance), after or _with_a_point(resistance)
    enough = bisect_left(range(len(after.chances)), True, key=lambda total: rows.row(damage, total) < row)
    return after.at_least(enough)


@lru_cache(maxsize=1024)
def point_worsens(rows: Thresholds, damage: int, resistance: int, after: Distribution | None = None) -> float:
    """The chance that, on a damage roll, it reaches a worse row."""
    beyond = [least for least in rows.against(resistance) if least > damage]
    return (after or _with_a_point(damage)).at_least(beyond[0]) if beyond else 0.0


@lru_cache(maxsize=128)
def _with_a_point(total: int) -> Distribution:
    return point_distribution(1).shifted(total)
