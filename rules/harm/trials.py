"""The chance of each result of a hit, found by landing the blow on a copy of the table in every way that it can go."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import msgspec

from rules.dice.distributions import Distribution
from rules.dice.pools import Pool, RollKind
from rules.dice.throws import Dice, Faces
from rules.engine.inputs import Inputs
from rules.engine.modifiers import chances_of, resistance_varies
from rules.engine.resolution import Resolution
from rules.harm.absorbing import power_to_absorb
from rules.harm.blows import Blow, damage_pool, resistance_pool
from rules.harm.outcome import in_all, land_blow
from rules.harm.reading import Reading, reading_for
from rules.state.actor import Actor
from rules.state.blocks.chart import Thresholds
from rules.state.health import Condition, Wear, Wound
from rules.state.results import MISS, Result
from rules.state.table import Table

# A burst can leave a craft in thousands of states. Past this many trials, like states stand in for each other.
MOST_TRIALS = 300
_RESISTANCE = 100  # any total serves, since only the chart's row counts
_NO_ACTION = Inputs("trial")

Ending = tuple[float, bytes, Result]  # its share, the state that it leaves, and its result


class _LoadedDice(Dice):
    """They give the totals that reach one row of the chart, and one face on a damage table."""

    def __init__(self, damage: int, face: int) -> None:
        super().__init__(lambda: 3)
        self.totals: dict[RollKind, int] = {"damage": damage, "resistance": _RESISTANCE, "table": face}
        self.guessed = False

    def opening(self, who: str, why: str, pool: Pool) -> Faces:
        if pool.kind in self.totals:
            return Faces(bare=self.totals.pop(pool.kind) - pool.flat, bare_pips=pool.code.in_pips)
        # Minutes and countdowns change no result. Any other roll might.
        self.guessed = self.guessed or pool.kind != "chance"
        return Faces()


class Standing(NamedTuple):
    """A target after some hits, and the worst of them so far."""

    state: bytes
    worst: Result


class Trials:
    """The blows at one target. Each state that they can leave it in is tried once."""

    def __init__(self, table: Table, attacker: str, who: str) -> None:
        self.exact = not power_to_absorb(table.actors[who])
        self._table, self._attacker, self._who = table, attacker, who
        self._tables: dict[bytes, Table] = {}
        self._endings: dict[tuple[bytes, Reading], dict[int, list[Ending]]] = defaultdict(dict)
        self._resistances: dict[bytes, Pool] = {}
        self._rows: dict[tuple[tuple[Pool, Pool], Thresholds], list[float]] = {}
        self._firsts: dict[tuple[tuple[Wound, int], Wear], bytes] = {}
        self._trials = 0
        self.resistance_varies = resistance_varies(table, table.actors.get(attacker), table.actors[who])
        self.start = Standing(self._keep(table), MISS)

    def after_hit(self, standings: dict[Standing, float], blow: Blow) -> dict[Standing, float]:
        after: dict[Standing, float] = defaultdict(float)
        damage = damage_pool(self._table, blow)
        for standing, chance in sorted(standings.items(), key=lambda each: -each[1]):
            state = self._stand_in(standing.state)
            if self._target(state).finished:
                after[standing] += chance
                continue
            reading = reading_for(self._tables[state], self._target(state), blow)
            endings, lost = self._endings_from(state, reading)
            for row, row_chance in enumerate(self._row_chances(state, blow, damage, reading)):
                if not row_chance:
                    continue
                # The blows differ only in their margin, which can reach the result only by way of the row.
                reached = reading.shifted(row)[0] + lost
                if lost and not row:
                    after[standing] += chance * row_chance
                    continue
                if reached not in endings:
                    endings[reached] = self._land(state, blow, reading, row)
                for share, ending, result in endings[reached]:
                    worst = standing.worst if standing.worst.gravity > result.gravity else result
                    after[Standing(ending, worst)] += chance * row_chance * share
        return after

    def _endings_from(self, state: bytes, reading: Reading) -> tuple[dict[int, list[Ending]], int]:
        """Those found so far, by row. Body points end alike however they were lost, so theirs go by the sum."""
        condition = self._target(state).condition
        if reading.chart or state == self.start.state:
            return self._endings[state, reading], 0
        rest = condition.but(wound=Wound.HEALTHY, wound_step=0, points_lost=0, wound_since=0, resting_since=0)
        return self._endings[_felt(rest) + b" and points", reading], condition.points_lost

    def result(self, standing: Standing) -> Result:
        return in_all([standing.worst], self._table.actors[self._who], self._target(standing.state))

    def _row_chances(self, state: bytes, blow: Blow, damage: Pool, reading: Reading) -> list[float]:
        table, rows = self._tables[state], reading.thresholds
        if not reading.rolls_damage:
            return [0.0] * rows.row(blow.facts.margin or 0, 0) + [1.0]
        if state not in self._resistances or self.resistance_varies:
            self._resistances[state] = resistance_pool(table, self._target(state), blow)
        pools = damage, self._resistances[state]
        if (pools, rows) not in self._rows:
            self._rows[pools, rows] = row_chances(rows, *(chances_of(table, pool) for pool in pools))
        return self._rows[pools, rows]

    def _land(self, state: bytes, blow: Blow, reading: Reading, row: int) -> list[Ending]:
        """Each way that this row can end, with its share: there are six if a damage table is rolled."""
        table = self._tables[state]
        damage, endings = (0, *reading.thresholds.against(_RESISTANCE))[row], []
        for face in range(1, 7):
            dice = _LoadedDice(damage, face)
            step = Resolution(table, _NO_ACTION, dice, replaying=True)
            result = land_blow(step, self._attacker, self._who, blow)
            endings.append((self._keep(step.table), result))
            self._trials += 1
            self.exact = self.exact and not dice.guessed
            if "table" in dice.totals:
                break
        return [(1 / len(endings), ending, result) for ending, result in endings]

    def _stand_in(self, state: bytes) -> bytes:
        target = self._target(state)
        first_like_it = self._firsts.setdefault((target.condition.place, target.condition.hull.wear), state)
        if self._trials <= MOST_TRIALS or state in self._resistances or target.finished:
            return state
        self.exact = self.exact and first_like_it == state
        return first_like_it

    def _target(self, state: bytes) -> Actor:
        return self._tables[state].actors[self._who]

    def _keep(self, table: Table) -> bytes:
        state = _felt(table.actors[self._who].condition)
        self._tables.setdefault(state, table)
        return state


def _felt(condition: Condition) -> bytes:
    """States that differ only in what no later hit can feel are one."""
    felt = condition.but(untreated=0, wakes_at=None if condition.wakes_at is None else 0)
    return msgspec.json.encode(felt, enc_hook=str)


def row_chances(rows: Thresholds, damage: Distribution, resistance: Distribution) -> list[float]:
    """The chance of each of a chart's rows, before any rule moves it."""
    reached = [damage.at_least(0), *map(damage.reaches, _needed(rows, resistance)), 0.0]
    if rows.ratio and not rows.at[0]:
        # No hit falls short of this chart, though rounding might say so.
        reached[0] = reached[1]
    return [max(this - beyond, 0.0) for this, beyond in pairwise(reached)]


@lru_cache(maxsize=2)
def _needed(rows: Thresholds, resistance: Distribution) -> list[Distribution]:
    """The damage that each row takes. Blows of many sizes meet the same resistance."""
    by_total = map(rows.against, range(len(resistance.chances)))
    return [resistance.turned_into(leasts) for leasts in zip(*by_total, strict=True)]
