"""The chance of each result of a hit, found by landing the blow on a copy of the table in every way that it can go."""

from collections import defaultdict
from typing import NamedTuple

import msgspec

from rules.base.switches import Switches
from rules.core.charts import ROWS, thresholds
from rules.dice.distributions import Distribution
from rules.dice.pools import Pool, RollKind
from rules.dice.throws import Dice, Faces
from rules.engine.inputs import Inputs
from rules.engine.modifiers import chances_of
from rules.engine.resolution import Resolution
from rules.harm.blows import Blow, damage_pool, resistance_pool
from rules.harm.outcome import in_all, land_blow, shifted_row
from rules.state.actor import Actor
from rules.state.health import Wear, Wound
from rules.state.results import MISS, Result
from rules.state.table import Table

# A burst can leave a craft in thousands of states. Past this many trials, like states stand in for each other.
MOST_TRIALS = 300
_RESISTANCE = 100  # any total serves, since only the chart's row counts
_NO_ACTION = Inputs("trial")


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
        self.exact = True
        self._table, self._attacker, self._who = table, attacker, who
        self._tables: dict[bytes, Table] = {}
        self._endings: dict[tuple[bytes, int], list[tuple[float, bytes, Result]]] = {}
        self._resistances: dict[bytes, Pool] = {}
        self._rows: dict[tuple[Pool, Pool], list[float]] = {}
        self._firsts: dict[tuple[Wound, Wear], bytes] = {}
        self._trials = 0
        self.start = Standing(self._keep(table), MISS)

    def after_hit(self, standings: dict[Standing, float], blow: Blow) -> dict[Standing, float]:
        after: dict[Standing, float] = defaultdict(float)
        damage = damage_pool(self._table, blow)
        # The blows differ only in their margin, which can reach the result only by the damage or by moving the row.
        shifted = [shifted_row(self._table, blow.facts, row)[0] for row in ROWS]
        for standing, chance in sorted(standings.items(), key=lambda each: -each[1]):
            state = self._stand_in(standing.state)
            if self._target(state).finished:
                after[standing] += chance
                continue
            for row, row_chance in enumerate(self._row_chances(state, blow, damage)):
                if row_chance and (state, shifted[row]) not in self._endings:
                    self._endings[state, shifted[row]] = self._land(state, blow, row)
                for share, ending, result in self._endings[state, shifted[row]] if row_chance else ():
                    worst = standing.worst if standing.worst.gravity > result.gravity else result
                    after[Standing(ending, worst)] += chance * row_chance * share
        return after

    def result(self, standing: Standing) -> Result:
        return in_all([standing.worst], self._table.actors[self._who], self._target(standing.state))

    def _row_chances(self, state: bytes, blow: Blow, damage: Pool) -> list[float]:
        table = self._tables[state]
        if state not in self._resistances:
            self._resistances[state] = resistance_pool(table, self._target(state), blow)
        pools = damage, self._resistances[state]
        if pools not in self._rows:
            self._rows[pools] = row_chances(table.switches, *(chances_of(table, pool) for pool in pools))
        return self._rows[pools]

    def _land(self, state: bytes, blow: Blow, row: int) -> list[tuple[float, bytes, Result]]:
        """Each way that this row can end, with its share: there are six if a damage table is rolled."""
        table = self._tables[state]
        damage, endings = (0, *thresholds(table.switches, _RESISTANCE))[row], []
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
        first_like_it = self._firsts.setdefault((target.condition.wound, target.condition.hull.wear), state)
        if self._trials <= MOST_TRIALS or state in self._resistances or target.finished:
            return state
        self.exact = self.exact and first_like_it == state
        return first_like_it

    def _target(self, state: bytes) -> Actor:
        return self._tables[state].actors[self._who]

    def _keep(self, table: Table) -> bytes:
        """States that differ only in what no later hit can feel are one."""
        condition = table.actors[self._who].condition
        felt = condition.but(untreated=0, wakes_at=None if condition.wakes_at is None else 0)
        state = msgspec.json.encode(felt, enc_hook=str)
        self._tables.setdefault(state, table)
        return state


def row_chances(switches: Switches, damage: Distribution, resistance: Distribution) -> list[float]:
    """The chance of each of the chart's rows, before any rule moves it."""
    reached = [damage.at_least(0), *[0.0] * len(ROWS)]
    for total, chance in enumerate(resistance.chances):
        if chance:
            for row, least in enumerate(thresholds(switches, total), 1):
                reached[row] += chance * damage.at_least(least)
    return [max(reached[row] - reached[row + 1], 0.0) for row in ROWS]
