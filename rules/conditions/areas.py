"""The GM lays an area on the map, or clears one."""

from typing import Annotated

import msgspec

from rules.base.codes import ZERO, DieCode
from rules.base.refusal import Refusal
from rules.base.values import Coordinate, Count, Name
from rules.base.words import counted
from rules.core.conditions import check_damage, condition_called, figure_given, terms_of
from rules.engine.action import Action
from rules.engine.resolution import Resolution
from rules.state.areas import MOST_AREAS, Area


class LayArea(Action, frozen=True):
    """With an `area`, that one is moved, and keeps all else."""

    kind = "area"

    condition: Name = ""
    x: Coordinate = 0
    y: Coordinate = 0
    radius: Annotated[float, msgspec.Meta(ge=0.5, le=100_000)] = 3
    rounds: Count = 0  # none: until it is cleared
    figure: Count | None = None
    damage: DieCode = ZERO
    area: Name = ""

    def resolve(self, step: Resolution) -> None:
        areas = step.fight.areas
        if not step.fight.mapped:
            raise Refusal("An area needs the map. Put it in play first.")
        if self.area:
            area = _area_named(step, self.area).but(centre=(self.x, self.y))
            step.set_fight(areas=areas | {self.area: area})
            step.tell(f"{area.name} is moved on the map.", secret=True, folded=True)
            return
        if len(areas) >= MOST_AREAS:
            raise Refusal(f"A map holds at most {MOST_AREAS} areas. Clear one first.")
        area = self._new_area(step)
        # Named by where it began, so that a late tap on one that has gone cannot clear another.
        keys = (f"{area.condition[:40]} {self.x:.6g} {self.y:.6g} {number}" for number in range(MOST_AREAS))
        key = next(key for key in keys if key not in areas)
        step.set_fight(areas=areas | {key: area})
        lasting = f", for {counted(self.rounds, 'round')}" if self.rounds else ""
        # It may lie where players cannot see.
        step.tell(f"An area of {area.name}, out to {self.radius:g} m{lasting}.", secret=True)

    def _new_area(self, step: Resolution) -> Area:
        if not self.condition:
            raise Refusal("Choose a condition first.")
        check_damage(self.damage)
        rule = condition_called(step.table, self.condition)
        terms = terms_of(rule)
        if terms.kind == "ability":
            raise Refusal(f"{rule.name} is an ability. An area takes a condition or a hazard.")
        last_round = max(step.fight.round, 1) + self.rounds - 1 if self.rounds else None
        figure = figure_given(terms, self.figure)
        return Area(rule.name, rule.key, (self.x, self.y), self.radius, last_round, figure, self.damage)


class ClearArea(Action, frozen=True):
    kind = "clear-area"

    area: Name = ""

    def resolve(self, step: Resolution) -> None:
        name = _area_named(step, self.area).name
        step.set_fight(areas={key: area for key, area in step.fight.areas.items() if key != self.area})
        step.tell(f"{name} clears from the map.", secret=True)


def _area_named(step: Resolution, key: str) -> Area:
    if key not in step.fight.areas:
        raise Refusal("That area is no longer on the map.")
    return step.fight.areas[key]
