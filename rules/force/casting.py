"""A power whose dice have been thrown."""

from rules.base.codes import DieCode
from rules.base.values import Value
from rules.engine.facts import Facts
from rules.engine.modifiers import multiplied
from rules.force.attempt import Attempt
from rules.state.actor import Actor
from rules.state.powers import Power
from rules.state.table import Table


class Casting(Value, frozen=True):
    attempt: Attempt
    user: Actor  # as they were before the rolls, which may have used up a Force Point
    power: Power
    subjects: tuple[Actor, ...]
    totals: dict[str, int]  # by skill, as are the numbers that they needed
    numbers: dict[str, int]

    @property
    def subject(self) -> Actor | None:
        return next(iter(self.subjects), None)

    def margin(self, skill: str = "") -> int:
        """Of that skill's roll if the power has one, and otherwise the least."""
        margins = {each: total - self.numbers[each] for each, total in self.totals.items()}
        return margins.get(skill, min(margins.values()))

    def dice_for_every(self, table: Table, every: int, *skills: str) -> DieCode:
        """1D for so many dice of the best of these, as a Force Point leaves it."""
        best = max(skills, key=lambda skill: self.user.sheet.skill(skill).code)
        facts = Facts("damage", self.user, self.subject, best, own=self.user.sheet.skill(best).code)
        return DieCode(multiplied(table, facts).dice // every)
