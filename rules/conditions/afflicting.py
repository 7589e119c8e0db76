"""The GM puts a condition on one or several, and its bearer tries the way out."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from rules.base.codes import ZERO, DieCode
from rules.base.durations import SECONDS, Unit, span
from rules.base.refusal import Refusal
from rules.base.values import Count, Name, Text
from rules.core.conditions import (
    as_effect,
    check_damage,
    condition_called,
    figure_given,
    needed,
    put_on,
    take_off,
    terms_of,
    under,
)
from rules.core.effects import add_effect
from rules.core.skill_pools import roll_skill, skill_pool
from rules.core.turns import TurnAction, take_action
from rules.dice.pools import Pool
from rules.engine.action import Action, Button, Many
from rules.engine.amounts import with_shifts
from rules.engine.changes import tell_of
from rules.engine.modifiers import chances_of
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.blocks.carried import WayOut
from rules.state.effect import Course, Effect
from rules.state.results import FAILURE, SUCCESS
from rules.state.skills import split_skill
from rules.state.table import Table


class Afflict(Action, frozen=True):
    """On `who`, the `members`, and all of a `side`, a `squad` or the `party`."""

    kind = "afflict"
    correctable = ("figure", "damage", "amount", "armour")

    condition: Name = ""
    members: Many = ()
    side: Name = ""
    squad: Name = ""
    party: bool = False
    figure: Count | None = None
    damage: DieCode = ZERO
    armour: bool = False
    amount: Annotated[int, msgspec.Meta(ge=0, le=9999)] = 0  # none: its usual time
    unit: Unit = "rounds"

    def resolve(self, step: Resolution) -> None:
        if not self.condition:
            raise Refusal("Choose a condition first.")
        check_damage(self.damage)
        rule, group = condition_called(step.table, self.condition), self._group(step)
        terms, effect = terms_of(rule), as_effect(step.table, rule, seconds=self.amount * SECONDS[self.unit])
        figure = figure_given(terms, self.figure)
        for who in group:
            put_on(step, who, effect.but(course=Course(figure, self.damage, self.armour)))
        words = [f"{rule.name} ({terms.asks}: {figure})" if terms.asks else rule.name]
        words.append("" if effect.until is None or terms.once else f"for {span(effect.until - step.clock)}")
        tell_of(step, group, ", ".join(filter(None, words)))

    def _group(self, step: Resolution) -> list[str]:
        table = step.table
        places = table.fight.combatants if table.fight else {}
        named = [step.named(who).id for who in filter(None, (self.who, *self.members))]
        swept = [
            who
            for who, place in places.items()
            if place.side == self.side or (self.squad and place.squad == self.squad)
        ]
        if self.party:
            swept += [actor.id for actor in table.actors.values() if actor.player and not actor.archived]
        # A fire among people does not set their ships alight, unless the GM names those.
        swept = [who for who in swept if not table.actors[who].sheet.craft] or swept
        group = [who for who in dict.fromkeys((*named, *swept)) if not (table.actors[who].finished or table.out(who))]
        if not group:
            raise Refusal("Choose who it is put on: someone who is still in play.")
        return sorted(group, key=lambda who: table.actors[who].name)


def way_out_of(effect: Effect) -> WayOut | None:
    return terms_of(effect.rule).way_out if effect.rule and not effect.course.aura_of else None


class TryWayOut(TurnAction, frozen=True):
    kind = "way-out"
    takes_force_point = True

    source: Text = ""

    @classmethod
    def buttons(cls, table: Table, actor: Actor) -> Iterator[Button]:
        for effect in actor.condition.effects:
            if way := way_out_of(effect):
                label = way.name or f"Shake off {effect.name}"
                if way.skill:
                    pool, against, _ = _attempt(table, actor.id, way, effect)
                    chance = chances_of(table, pool).at_least(against)
                    label += f": {pool.size} against {against}, {chance:.0%}"
                yield Button(label, cls(actor.id, source=effect.source))

    def check(self, step: Resolution) -> None:
        super().check(step)
        actor = step.actor(self.who)
        effect = under(actor, self.source)
        if not effect or not (way := way_out_of(effect)):
            raise Refusal(f"{actor.name} is under nothing of the kind now.")
        if way.once_a_round and effect.course.tried_at == step.clock and step.table.combatant(self.who):
            raise Refusal(f"{actor.name} has tried that this round.")

    def resolve(self, step: Resolution) -> None:
        effect = under(step.actor(self.who), self.source)
        assert effect
        way, actor = way_out_of(effect), take_action(step, self.who, self.actions)
        assert way
        free, score = True, ""
        if way.skill:
            pool, against, why = _attempt(step.table, self.who, way, effect)
            total = roll_skill(step, self.who, split_skill(way.skill)[0], pool, against, why)
            free, score = total >= against, f": {total} against {against}"
        if free:
            take_off(step, self.who, self.source)
        elif under(step.actor(self.who), self.source):
            add_effect(step, self.who, effect.but(course=effect.course.but(tried_at=step.clock)))
        text = f"{actor.name} is rid of {effect.name}" if free else f"{actor.name} cannot get rid of {effect.name}"
        step.tell(f"{text}{score}.", SUCCESS if free else FAILURE, about=[self.who], lead=True)


def _attempt(table: Table, who: str, way: WayOut, effect: Effect) -> tuple[Pool, int, str]:
    """The dice, the number that they need, and its reasons."""
    pool = skill_pool(table, who, *split_skill(way.skill))
    against = needed(table, way.difficulty, effect.course.figure, harder=1 if way.harder else 0)
    return pool, *with_shifts(table.switches, pool, against)
