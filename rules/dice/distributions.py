"""The exact distribution of a roll's total."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul

from rules.base.codes import DieCode
from rules.base.switches import WildOne
from rules.dice.policy import Policy
from rules.dice.policy_odds import chances_under
from rules.dice.pools import Pool

# The wild die is followed through this many sixes. What is left is below 1e-15, which a float cannot hold beside 1.
_EXPLOSIONS = 20


class Distribution:
    """The chance of each total, from 0 up."""

    __slots__ = ("_at_least", "chances")

    def __init__(self, chances: list[float]) -> None:
        self.chances = chances
        self._at_least = list(accumulate(reversed(chances)))[::-1]

    @classmethod
    def certain(cls, total: int) -> "Distribution":
        return cls([0.0] * max(total, 0) + [1.0])

    @classmethod
    def mixed(cls, weighted: list[tuple[float, "Distribution"]]) -> "Distribution":
        chances = [0.0] * max(len(spread.chances) for _, spread in weighted)
        for weight, spread in weighted:
            for total, chance in enumerate(spread.chances):
                chances[total] += weight * chance
        return cls(chances)

    def at_least(self, total: int) -> float:
        return self._at_least[max(total, 0)] if total < len(self._at_least) else 0.0

    def shifted(self, by: int) -> "Distribution":
        if by >= 0:
            return Distribution([0.0] * by + self.chances)
        return Distribution([sum(self.chances[: 1 - by]), *self.chances[1 - by :]])

    def no_less_than(self, least: int) -> "Distribution":
        return self.shifted(-least).shifted(least)

    def turned_into(self, totals: Sequence[int]) -> "Distribution":
        """`totals` has a new total for each of this one's. Any below 0 counts as 0."""
        chances = [0.0] * (max(0, *totals) + 1)
        for total, chance in zip(totals, self.chances, strict=True):
            chances[max(total, 0)] += chance
        return Distribution(chances)

    def plus_dice(self, dice: int) -> "Distribution":
        chances = self.chances
        for _ in range(dice):
            chances = _plus_die(chances, 6)
        return Distribution(chances)

    def plus_rolled(self, codes: Iterable[DieCode], number: int = 0) -> "Distribution":
        """With these whole dice, which may be negative, and a number. Taking a die off is adding one, less 7."""
        counts = [code.in_pips // 3 for code in codes]
        return self.plus_dice(sum(map(abs, counts))).shifted(number + 7 * sum(n for n in counts if n < 0))

    def reaches(self, other: "Distribution", by: int = 0) -> float:
        """The chance that this total is at least the other's, and `by` more."""
        enough = self._at_least[by:] if by >= 0 else [self.at_least(0)] * -by + self._at_least
        return sum(map(mul, other.chances, enough), 0.0)


def percent(chance: float, places: int = 1) -> str:
    """It never rounds a real risk down to none, or up to a certainty."""
    step = 0.01 / 10**places
    if 1e-12 < chance < step / 2:
        return f"<{step:.{places}%}"
    return f">{1 - step:.{places}%}" if 1 - step / 2 <= chance < 1 - 1e-12 else f"{chance:.{places}%}"


def distribution_of(pool: Pool, wild_one: WildOne) -> Distribution:
    code = pool.code
    if pool.fixed:
        return Distribution.certain(pool.fixed_total)
    if pool.policy.rules:
        return _under_policy(pool.policy, code.dice, pool.wild_dice, code.pips + pool.flat, wild_one)
    return _distribution(code.dice, code.pips + pool.flat, wild_one if pool.has_wild_die else None)


@lru_cache(maxsize=64)
def point_distribution(points: int) -> Distribution:
    """What Character Points add."""
    return Distribution(_plus_exploding(point_distribution(points - 1).chances)) if points else Distribution.certain(0)


@lru_cache(maxsize=512)
def _under_policy(policy: Policy, dice: int, wild_dice: int, bonus: int, wild_one: WildOne) -> Distribution:
    chances, start, nothing = chances_under(policy, dice, wild_dice, wild_one)
    return Distribution.mixed([(1, Distribution(chances).shifted(start + bonus)), (nothing, Distribution.certain(0))])


@lru_cache(maxsize=512)
def _distribution(dice: int, bonus: int, wild_one: WildOne | None) -> Distribution:
    if wild_one is None:
        return Distribution(_sum_of(dice, 6)).shifted(bonus)
    plain = _sum_of(dice - 1, 6)
    chances = _plus_exploding(plain)
    if wild_one == "drop":
        for total, chance in enumerate(plain):
            chances[total + 1] = max(chances[total + 1] - chance / 6, 0.0)
        for total, chance in enumerate(_without_highest(dice - 1)):
            chances[total] += chance / 6
    return Distribution(chances).shifted(bonus)


@lru_cache(maxsize=2048)
def _sum_of(dice: int, highest: int) -> list[float]:
    """The chance of each sum, and of no die showing more than `highest`."""
    return _plus_die(_sum_of(dice - 1, highest), highest) if dice else [1.0]


def _without_highest(dice: int) -> list[float]:
    if not dice:
        return [1.0]
    chances = [0.0] * (6 * dice)
    for highest in range(1, 7):
        below = _sum_of(dice, highest - 1)
        for total, chance in enumerate(_sum_of(dice, highest)[highest:], highest):
            chances[total - highest] += max(chance - (below[total] if total < len(below) else 0.0), 0.0)
    return chances


def _plus_die(chances: list[float], highest: int) -> list[float]:
    padded = [0.0] * highest + chances
    return [sum(padded[total : total + highest]) / 6 for total in range(len(padded))]


def _plus_exploding(chances: list[float]) -> list[float]:
    result = _plus_die(chances, 5) + [0.0] * 6 * _EXPLOSIONS
    for total in range(6, len(result)):
        result[total] += result[total - 6] / 6
    return result
