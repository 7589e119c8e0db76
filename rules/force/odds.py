"""A power's dice, difficulties and odds, before it is tried."""

from rules.base.values import Value
from rules.dice.distributions import Distribution
from rules.dice.throws import Dice
from rules.engine.inputs import Inputs
from rules.engine.modifiers import chances_of
from rules.engine.resolution import Resolution
from rules.force.using import UsePower
from rules.state.story import Roll
from rules.state.table import Table


class RollAhead(Value, frozen=True):
    roll: Roll  # with made-up faces
    resisted: Roll | None
    needs: int  # on top of what is resisted with
    chance: float


def rolls_ahead(table: Table, inputs: Inputs, action: UsePower) -> list[RollAhead]:
    """Found by trying the power on a copy of the table. Raises the refusal that the power itself would meet."""
    step = Resolution(table, inputs, Dice(lambda: 3), replaying=True)
    # A replay lets anyone cut in, so whose turn it is must be asked apart.
    action.check(Resolution(table, inputs, step.dice))
    action.resolve(step)
    rolls = [roll for beat in step.story for roll in beat.rolls]
    found = []
    for before, roll in zip((None, *rolls), rolls, strict=False):
        if roll.kind == "power":
            resisted = before if before and before.kind == "opposing" else None
            needs = (roll.against or 0) - (resisted.total if resisted else 0)
            against = chances_of(table, resisted.pool) if resisted else Distribution.certain(0)
            found.append(RollAhead(roll, resisted, needs, chances_of(table, roll.pool).reaches(against, needs)))
    return found
