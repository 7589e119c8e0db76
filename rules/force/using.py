"""Using a Force power: what it costs, and its rolls."""

from collections.abc import Iterator

from rules.base.durations import ROUND, span
from rules.base.refusal import Refusal
from rules.base.values import Name, Text
from rules.base.words import counted, listed
from rules.core.conditions import take_off, under
from rules.core.effects import add_effect, drop_kept_up, effect_of_kind, effects_meant, kept_up
from rules.core.initiative import reveal
from rules.core.skill_pools import roll_skill, skill_draft
from rules.core.turns import take_action
from rules.engine.action import Action, Button
from rules.engine.facts import Facts
from rules.engine.modifiers import pool_for
from rules.engine.permission import permit
from rules.engine.resolution import Resolution
from rules.engine.ticking import tick_options
from rules.force.attempt import Attempt
from rules.force.casting import Casting
from rules.force.difficulties import difficulty, wear_down_the_will
from rules.force.effects import go_wrong, take_effect
from rules.force.last_gasp import freshly_felled, last_gasp_powers, powers_while_down
from rules.harm.absorbing import HOLDS_LIGHTNING
from rules.state.actor import Actor
from rules.state.blocks.pool import MOST_POINTS
from rules.state.effect import Course, Effect
from rules.state.health import Failure
from rules.state.powers import Power
from rules.state.results import Result
from rules.state.table import Table
from rules.state.workings import is_kept_up, working


def gathering(actor: Actor, power: Power) -> Effect | None:
    """A power that they are taking round by round. Its figure is the rounds spent so far."""
    return under(actor, f"{power.id}/gathering")


class UsePower(Attempt, frozen=True):
    kind = "power"
    correctable = ("actions", "target", "target_number", "steps", "waive_relationship", "options")
    takes_force_point = True
    gm_fields = ("waive_relationship", "target_number")

    def check(self, step: Resolution) -> None:
        user = step.named(self.who)
        power = self.known(user)
        how, turn = working(step.switches, power), step.table.turn(self.who)
        permit(step.table, user, "use the Force")
        if how.always_on:
            raise Refusal(f"Under this table's rules {power.name} is always on.")
        if is_kept_up(step.switches, power) and any(each.comes_from(power.id, power.name) for each in kept_up(user)):
            raise Refusal(f"{user.name} is keeping {power.name} up already.")
        if how.only_at_last_gasp and power not in last_gasp_powers(step.table, user):
            raise Refusal(f"{power.name} is tried once, just as {user.name} is passing out.")
        if how.first_of and (turn.taken or turn.reactions or turn.declared > how.first_of):
            raise Refusal(f"{power.name} must come first, in a round of at most {counted(how.first_of, 'action')}.")
        _check_what_it_takes(step, user, power)
        if power not in powers_while_down(step.table, user):
            super().check(step)

    def resolve(self, step: Resolution) -> None:
        user, subjects = step.actor(self.who), self.subjects(step)
        power = self.known(user)
        so_far = gathering(user, power)
        rounds = so_far.course.figure if so_far else 0
        if not (self._slowly(step, power) and step.table.combatant(self.who)):
            self.attempt(step, subjects)
        elif so_far and so_far.starts == step.clock:
            raise Refusal(f"Taken slowly, {power.name} goes on in the next round.")
        elif rounds + 1 < len(power.checks):
            take_action(step, self.who, self.actions)
            name, until = f"Gathering {power.name}", step.clock + 2 * ROUND
            effect = Effect(name, "gathering", starts=step.clock, until=until, course=Course(rounds + 1))
            add_effect(step, self.who, effect.but(id=f"{power.id}/gathering"))
            step.tell(f"{user.name} gathers {power.name}: round {rounds + 1} of {len(power.checks)}.", about=[self.who])
        else:
            self.attempt(step, subjects)

    def attempt(self, step: Resolution, subjects: list[Actor]) -> None:
        user = step.actor(self.who)
        power = self.known(user)
        how, actions = working(step.switches, power), 1 if self._slowly(step, power) else len(power.checks)
        subject = next(iter(subjects), None)
        costs = tick_options(step, Facts("power", user, subject, power=power.name), self.options)
        self._pay(step, power, actions + costs.actions)
        if (how.attacks or how.shoves) and step.table.combatant(self.who):
            reveal(step, self.who)
            user = user.but(name=step.actor(self.who).name)
        # All built first, so that a bonus good for one use covers each of the power's rolls.
        drafts = (skill_draft(step.table, self.who, check.skill, kind="power") for check in power.checks)
        pools = [
            pool_for(step.table, draft.given(target=subject, actions=actions, power=power.name)) for draft in drafts
        ]
        totals, numbers = {}, {}
        for check, pool in zip(power.checks, pools, strict=True):
            needed = difficulty(step, self, check, subjects, pool)
            totals[check.skill] = roll_skill(step, self.who, check.skill, pool, needed.number, needed.reasons)
            numbers[check.skill] = needed.number
            wear_down_the_will(step, needed, totals[check.skill])
        if self._is_dark(step, power):
            step.set_actor(self.who, dark_side_points=min(step.actor(self.who).dark_side_points + 1, MOST_POINTS))
            step.note("earns a Dark Side Point")
        result = self._outcome(step, Casting(self, user, power, tuple(subjects), totals, numbers))
        others = [each for each in subjects if each.id != self.who]
        whom = listed([each.name for each in others]) if subjects else self.stranger.strip()
        on = f" on {whom}" if whom else ""
        step.tell(f"{user.name} uses {power.name}{on}.", result, about=[self.who, *(each.id for each in others)])

    def _slowly(self, step: Resolution, power: Power) -> bool:
        """Whoever is passing out has no rounds to spare."""
        return self.unhurried and len(power.checks) > 1 and not step.table.helpless(self.who)

    def _pay(self, step: Resolution, power: Power, actions: int) -> None:
        user, how = step.actor(self.who), working(step.switches, power)
        if power not in powers_while_down(step.table, user):
            take_action(step, self.who, how.first_of or self.actions, cost=actions)
        elif how.last_gasp:
            step.set_condition(self.who, last_gasp=False)
        take_off(step, self.who, f"{power.id}/gathering")
        if how.force_point:
            step.set_actor(self.who, force_points=user.force_points - 1)
            step.note("costs a Force Point")
        if how.seconds:
            step.note(f"takes {span(how.seconds)}")

    def _is_dark(self, step: Resolution, power: Power) -> bool:
        how = working(step.switches, power)
        if how.redirects and (held := effect_of_kind(step.table, step.actor(self.who), HOLDS_LIGHTNING)):
            return power.dark_side or held.id != f"{HOLDS_LIGHTNING}/{self.target}"
        return power.dark_side and not (how.gentle_effect and self.gently)

    def _outcome(self, step: Resolution, casting: Casting) -> Result:
        if casting.margin() >= 0:
            return take_effect(step, casting)
        if tried_on := self.tried_on(casting.subject):
            failures = (*step.actor(self.who).condition.failures, Failure(casting.power.id, tried_on, step.clock))
            step.set_condition(self.who, failures=failures)
        return go_wrong(step, casting)


def _check_what_it_takes(step: Resolution, user: Actor, power: Power) -> None:
    how = working(step.switches, power)
    if how.force_point and not user.force_points:
        raise Refusal(f"{power.name} takes a Force Point, and {user.name} has none.")
    if how.undoes_a_wound and not freshly_felled(step.table, user):
        raise Refusal(f"{power.name} is for an incapacitating wound or worse, by the end of the round after it.")
    if how.for_the_turned and not user.dark_side_points:
        raise Refusal(f"{power.name} is only for those who have a Dark Side Point.")
    if how.redirects and not effect_of_kind(step.table, user, HOLDS_LIGHTNING):
        raise Refusal(f"{user.name} has absorbed no lightning to send back.")
    if how.seconds and step.table.combatant(user.id) and not step.inputs.by_gm:
        raise Refusal(f"{power.name} takes {span(how.seconds)}. In a fight, only the GM can allow it.")


class DropPower(Action, frozen=True):
    kind = "drop-power"
    for_players = True

    name: Name = ""  # serves if no source is given
    source: Text = ""

    @classmethod
    def buttons(cls, table: Table, actor: Actor) -> Iterator[Button]:
        for effect in kept_up(actor):
            yield Button(f"Drop {effect.name}", cls(actor.id, source=effect.source))

    def check(self, step: Resolution) -> None:
        user = step.named(self.who)
        if not effects_meant(kept_up(user), self.source, self.name):
            raise Refusal(f"{user.name} is not keeping that power up.")

    def resolve(self, step: Resolution) -> None:
        user = step.actor(self.who)
        upkeep = effects_meant(kept_up(user), self.source, self.name)[0]
        drop_kept_up(step, self.who, lambda effect: effect.source == upkeep.source)
        step.tell(f"{user.name} drops {upkeep.name}.", about=[self.who])
