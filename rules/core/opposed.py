"""Opposed rolls: both roll, the higher wins, and a tie goes to whoever started it."""

from typing import Self

from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.base.values import Value
from rules.core.skill_pools import rollable, skill_pool
from rules.dice.distributions import percent
from rules.dice.pools import Pool
from rules.engine.modifiers import chances_of
from rules.engine.resolution import Resolution
from rules.state.fight import Turn
from rules.state.table import Table


class Contender(Value, frozen=True):
    who: str  # "" for dice that are nobody's
    why: str  # the roll's label
    pool: Pool
    name: str = ""  # of a template, whose dice are as secret as any NPC's

    @property
    def subject(self) -> str:
        """The skill, or the bare code."""
        first = self.pool.parts[0] if self.pool.parts else None
        if not first:
            return self.why
        return str(DieCode(pips=first.pips)) if self.why == "dice" else first.reason

    def called(self, step: Resolution) -> str:
        return step.actor(self.who).name if self.who else self.name or "The GM"

    def rollable(self, step: Resolution) -> Self:
        if self.who:
            rollable(step.actor(self.who), self.pool)
        elif not self.pool.code.dice:
            raise Refusal(f"{self.called(step)} has less than 1D of {self.why} to roll.")
        return self

    def odds_against(self, table: Table, number: int) -> str:
        return f"{percent(chances_of(table, self.pool).at_least(number), places=0)} to succeed"


class Opposed(Value, frozen=True):
    """The two totals."""

    starter: int
    other: int
    loses_ties: bool = False  # the starter does, as a sneak does to a searcher

    @property
    def won(self) -> bool:
        """By the starter."""
        return self.starter > self.other if self.loses_ties else self.starter >= self.other

    @property
    def margin(self) -> int:
        return abs(self.starter - self.other)


def resisting(table: Table, who: str, *skills: str) -> Contender:
    """With the best of these skills. It is no action and pays for none, and the helpless have no dice for it."""
    table = table.with_turn(who, Turn())
    pools = {skill: skill_pool(table, who, skill) for skill in skills}
    best = max(skills, key=lambda skill: pools[skill].code)
    return Contender(who, best, Pool() if table.helpless(who) else pools[best])


def throw(step: Resolution, contender: Contender, against: int | None = None, note: str = "") -> int:
    """Less than a die is not rolled, and counts as 0."""
    who, why, pool = contender.who, contender.why, contender.pool
    if not pool.code.dice:
        return 0
    key = step.upcoming(who, why, pool).key
    total = step.roll(who, why, pool, against=against, note=note)
    if contender.name:
        step.revise(key, name=contender.name, npc=True)
    return total


def oppose(step: Resolution, starter: Contender, other: Contender, *, loses_ties: bool = False) -> Opposed:
    """Real dice are asked of both at once. Each roll keeps the number that it needed, so a point has its odds."""
    keys: list[str] = []
    totals: list[int] = []

    def take(contender: Contender) -> None:
        keys.append(step.upcoming(contender.who, contender.why, contender.pool).key)
        totals.append(throw(step, contender))

    step.together((starter, other), take)
    rule = f" ({other.pool.takes_ties})" if other.pool.takes_ties else ""
    loses_ties = loses_ties or bool(rule)
    takes_ties, must_beat = (1, 0) if loses_ties else (0, 1)
    step.revise(keys[takes_ties], against=totals[must_beat], note=f"a tie wins{rule}")
    step.revise(keys[must_beat], against=totals[takes_ties] + 1, note=f"a tie loses{rule}")
    return Opposed(totals[0], totals[1], loses_ties)


def chance_to_win(table: Table, starter: Pool, other: Pool, *, loses_ties: bool = False) -> float:
    """The starter's. Less than a die counts as 0, as it does in `oppose`."""
    ours, theirs = (chances_of(table, pool if pool.code.dice else Pool()) for pool in (starter, other))
    return min(ours.reaches(theirs, by=1 if loses_ties or other.takes_ties else 0), 1.0)
