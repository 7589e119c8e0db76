"""Using a Force power: its difficulties and its rolls."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from rules.base.durations import DAY
from rules.base.levels import Level, level_name
from rules.base.refusal import Refusal
from rules.base.values import Count, Name
from rules.base.words import counted
from rules.core.initiative import reveal
from rules.core.skill_pools import roll_skill, skill_pool
from rules.core.turns import TurnAction, take_action
from rules.engine.action import Action, Button
from rules.engine.resolution import Resolution
from rules.flow.points import MOST_POINTS
from rules.force.effects import is_kept_up, take_effect
from rules.harm.wounds import lose_focus
from rules.state.actor import Actor
from rules.state.health import Failure, Wound
from rules.state.sheet import Check, Power, Special
from rules.state.skills import ATTRIBUTES
from rules.state.story import Result
from rules.state.table import Table

RELATIONSHIPS = {
    0: "close kin",
    2: "close friends",
    5: "friends",
    7: "acquaintances",
    10: "slight acquaintances",
    12: "met once",
    15: "known by repute",
    20: "strangers",
    30: "strangers of another species",
}
PROXIMITIES = {
    0: "touching",
    2: "in sight",
    5: "unseen, within 100 m",
    7: "within 10 km",
    10: "within 1,000 km",
    15: "on the planet",
    20: "in the system",
    30: "beyond the system",
}


def takes_relationship(table: Table, power: Power) -> bool:
    left_out = power.special is Special.LIFE_DETECTION and table.switches.plain_life_detection
    return not left_out and any(check.relationship for check in power.checks)


def needs_activating(table: Table, power: Power) -> bool:
    return not (power.special is Special.LIGHTSABER_COMBAT and table.switches.always_on_lightsaber)


def last_gasp_powers(actor: Actor) -> list[Power]:
    """What they may try on themselves, once, as a wound or a stun takes them down."""
    saving = [Special.REMAIN_CONSCIOUS, *[Special.CONTROL_PAIN] * (actor.condition.wound >= Wound.INCAPACITATED)]
    able = actor.condition.last_gasp and not actor.finished
    return [power for power in actor.sheet.powers if able and power.special in saving and not power.on_others]


class UsePower(TurnAction, frozen=True):
    kind = "power"
    correctable = ("actions", "target", "target_number", "steps", "waive_relationship")
    takes_force_point = True
    gm_fields = ("waive_relationship", "target_number")

    power: str = ""
    target: str = ""  # may be blank for someone with no sheet
    grade: Count = 0
    steps: Annotated[int, msgspec.Meta(ge=0, le=99)] = 0
    relationship: Count = 0
    proximity: Count = 0
    attribute: Name = "strength"
    waive_relationship: bool = False
    target_number: Count | None = None

    def check(self, step: Resolution) -> None:
        user = step.named(self.who)
        power = self._known(user)
        if not needs_activating(step.table, power):
            raise Refusal("Under this table's rules Lightsaber Combat is always on.")
        if is_kept_up(step.table, power) and any(
            effect.name == power.name and effect.kept_by == self.who for effect in user.condition.effects
        ):
            raise Refusal(f"{user.name} is keeping {power.name} up already.")
        if power.special is Special.REMAIN_CONSCIOUS and power not in last_gasp_powers(user):
            raise Refusal(f"{power.name} is tried once, just as {user.name} is passing out.")
        turn = step.table.turn(self.who)
        if power.special is Special.CONCENTRATION and (turn.taken or turn.reactions or turn.declared > 2):
            raise Refusal("Concentration must come first, and allows only one other action in the round.")
        if not (power in last_gasp_powers(user) and step.table.helpless(self.who)):
            super().check(step)

    def _known(self, user: Actor) -> Power:
        power = next((power for power in user.sheet.powers if power.id == self.power), None)
        if not power:
            raise Refusal(f"{user.name} does not know that power.")
        return power

    def resolve(self, step: Resolution) -> None:
        user = step.actor(self.who)
        power = self._known(user)
        subject = self._subject(step, user, power)
        self._check_choices(step, power, subject)
        if power in last_gasp_powers(user) and step.table.helpless(self.who):
            step.set_condition(self.who, last_gasp=False)
        else:
            # Concentration leaves room for exactly one more action.
            declared = 2 if power.special is Special.CONCENTRATION else self.actions
            take_action(step, self.who, declared, cost=len(power.checks))
        if power.special is Special.FORCE_LIGHTNING and step.table.combatant(self.who):
            reveal(step, self.who)
        # All built first, so that a bonus good for one use covers each of the power's rolls.
        pools = [skill_pool(step.table, self.who, check.skill, actions=len(power.checks)) for check in power.checks]
        totals, margins = {}, []
        for check, pool in zip(power.checks, pools, strict=True):
            needed, reasons = self._difficulty(step, user, power, check, subject)
            totals[check.skill] = roll_skill(step, self.who, check.skill, pool, needed, reasons)
            margins.append(totals[check.skill] - needed)
        if power.dark_side:
            step.set_actor(self.who, dark_side_points=min(step.actor(self.who).dark_side_points + 1, MOST_POINTS))
            step.note("earns a Dark Side Point")
        other = subject if subject and subject.id != self.who else None
        if min(margins) >= 0:
            result = take_effect(step, user, power, subject, totals, min(margins), self.attribute)
        else:
            result = Result("Failure", "hurt")
            if other:
                failures = (*step.actor(self.who).condition.failures, Failure(power.id, other.id, step.clock))
                step.set_condition(self.who, failures=failures)
        on = f" on {other.name}" if other else ""
        step.tell(f"{user.name} uses {power.name}{on}.", result, about=[self.who, other.id if other else ""])

    def _subject(self, step: Resolution, user: Actor, power: Power) -> Actor | None:
        if not power.on_others and power.special is not Special.LIFE_DETECTION:
            return user
        if self.target:
            if self.target == self.who:
                raise Refusal(f"{power.name} is used on someone else.")
            return step.named(self.target)
        opposed = self.target_number is None and any(check.opposed for check in power.checks)
        if opposed or power.by_wound or power.special is Special.FORCE_LIGHTNING:
            raise Refusal(f"Choose who {power.name} is used on.")
        return None

    def _check_choices(self, step: Resolution, power: Power, subject: Actor | None) -> None:
        if self.relationship not in RELATIONSHIPS or self.proximity not in PROXIMITIES:
            raise Refusal("Choose a relationship and a proximity from the lists.")
        if self.attribute not in ATTRIBUTES:
            raise Refusal("Choose one of the six attributes.")
        if subject and (subject.condition.wound is Wound.KILLED or (subject.sheet.craft and power.special)):
            raise Refusal(f"{power.name} cannot be used on {subject.name}.")
        if power.by_wound and subject:
            condition = subject.condition
            if not (condition.wound or condition.stuns_counted(step.clock) or condition.wakes_at is not None):
                raise Refusal(f"{power.name} is for the stunned or wounded, and {subject.name} is neither.")

    def _difficulty(
        self, step: Resolution, user: Actor, power: Power, check: Check, subject: Actor | None
    ) -> tuple[int, str]:
        if self.target_number is not None:
            return self.target_number, "the GM's number"
        failed = step.switches.repeated_attempts * sum(
            subject is not None
            and (failure.power, failure.target) == (power.id, subject.id)
            and step.clock < failure.at + DAY
            for failure in user.condition.failures
        )
        if check.opposed and subject:
            parts = [("resisted with", _resist(step, subject, check.opposed)), (counted(failed, "failure"), 5 * failed)]
        else:
            level = self._level(power, check, subject) + failed
            after = f" after {counted(failed, 'failure')}" if failed else ""
            parts = [(level_name(level) + after, step.switches.difficulty(level))]
        if check.relationship and takes_relationship(step.table, power) and not self.waive_relationship:
            parts.append((RELATIONSHIPS[self.relationship], self.relationship))
        if check.proximity:
            parts.append((PROXIMITIES[self.proximity], self.proximity))
        if check is power.checks[-1]:
            parts.append((f"{self.steps} × {power.step_name}", self.steps * power.step))
        first, *others = parts
        reasons = [f"{first[0]} {first[1]}", *(f"{reason} +{amount}" for reason, amount in others if amount)]
        return sum(amount for _, amount in parts), " · ".join(reasons)

    def _level(self, power: Power, check: Check, subject: Actor | None) -> int:
        grade = self.grade
        if power.special is Special.LIFE_DETECTION and subject:
            sensitive = subject.sheet.force_sensitive or subject.sheet.powers
            return Level.VERY_EASY if sensitive else Level.MODERATE
        if power.by_wound and subject:
            grade = max(subject.condition.wound - Wound.WOUNDED_TWICE, 0)
        return check.levels[min(grade, len(check.levels) - 1)]


def _resist(step: Resolution, target: Actor, attribute: str) -> int:
    """The better of control and the attribute. It is no action, and the helpless do not resist."""
    skill = max(("control", attribute), key=lambda name: target.sheet.skill(name).code)
    pool = skill_pool(step.table.but(fight=None), target.id, skill)
    return step.roll(target.id, "resisting", pool) if pool.code.dice and not step.table.helpless(target.id) else 0


class DropPower(Action, frozen=True):
    kind = "drop-power"
    for_players = True

    name: Name = ""

    @classmethod
    def buttons(cls, table: Table, actor: Actor) -> Iterator[Button]:
        for effect in actor.condition.effects:
            if effect.upkeep:
                yield Button(f"Drop {effect.name}", cls(actor.id, effect.name))

    def check(self, step: Resolution) -> None:
        user = step.named(self.who)
        if not any(effect.name == self.name and effect.kept_by == self.who for effect in user.condition.effects):
            raise Refusal(f"{user.name} is not keeping that power up.")

    def resolve(self, step: Resolution) -> None:
        lose_focus(step, self.who, self.name)
        step.tell(f"{step.actor(self.who).name} drops {self.name}.", about=[self.who])
