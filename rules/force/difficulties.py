"""The number that each of a power's rolls needs, and the rolls that resist it."""

from rules.attack.reactions import lasting
from rules.base.codes import DieCode
from rules.base.durations import DAY
from rules.base.levels import Level, level_name
from rules.base.values import Value
from rules.base.words import counted, signed
from rules.core.effects import effect_of_kind, replace_effect
from rules.core.skill_pools import skill_pool
from rules.dice.pools import Pool
from rules.engine.amounts import with_shifts
from rules.engine.resolution import Resolution
from rules.force.attempt import PROXIMITIES, RELATIONSHIPS, Attempt
from rules.state.actor import Actor
from rules.state.fight import Defence
from rules.state.powers import Check, Power
from rules.state.table import Table
from rules.state.workings import working

WILFUL = "wilful"


class Difficulty(Value, frozen=True):
    number: int
    reasons: str
    willed_by: str = ""  # whoever added Force of Will to it...
    willed: int = 0  # ...and how much


def takes_relationship(table: Table, power: Power) -> bool:
    return not working(table.switches, power).no_relationship and any(check.relationship for check in power.checks)


def difficulty(step: Resolution, attempt: Attempt, check: Check, subjects: list[Actor], pool: Pool) -> Difficulty:
    """It rolls whatever resists the power."""
    if attempt.target_number is not None:
        return Difficulty(*with_shifts(step.switches, pool, attempt.target_number, "the GM's number"))
    table, user, subject = step.table, step.actor(attempt.who), next(iter(subjects), None)
    power = attempt.known(user)
    how, failed = working(step.switches, power), _failures(table, user, power, attempt.tried_on(subject))
    dodge = lasting(table, subject.id).get(Defence.DODGE) if subject and how.redirects else None
    willed_by, willed = "", 0
    if attempt.is_opposed(check) and subjects:
        resister = max(subjects, key=lambda each: _resisting_pool(table, each, check.opposed).code)
        resisted, willed_by, willed = _resist(step, resister, check.opposed), resister.id, _will(step, resister)
        parts = [*resisted, ("Force of Will", willed), (counted(failed, "failure"), 5 * failed)]
    elif dodge and check is power.checks[-1]:
        parts = [("dodge", dodge.total), (counted(failed, "failure"), 5 * failed)]
    else:
        level = _level(table, attempt, power, check, subject) + failed
        after = f" after {counted(failed, 'failure')}" if failed else ""
        parts = [(level_name(level) + after, step.switches.difficulty(level))]
    if check.relationship and takes_relationship(table, power) and not attempt.waive_relationship:
        parts.append((RELATIONSHIPS[attempt.relationship], attempt.relationship))
    if check.proximity:
        parts.append((PROXIMITIES[attempt.proximity], attempt.proximity))
    if check.skill == (how.steps_on or power.checks[-1].skill):
        steps = max(len(subjects) - 1, attempt.steps) or _steps_on_the_map(table, user, power, subject)
        parts.append((f"{steps} × {power.step_name}", steps * power.step))
    first, *others = parts
    reasons = [f"{first[0]} {first[1]}", *(f"{reason} {signed(amount)}" for reason, amount in others if amount)]
    number, said = with_shifts(step.switches, pool, sum(amount for _, amount in parts), " · ".join(reasons))
    return Difficulty(number, said, willed_by, willed)


def wear_down_the_will(step: Resolution, needed: Difficulty, total: int) -> None:
    """Force of Will loses a die each time that it is all that stopped a power."""
    if needed.number - needed.willed <= total < needed.number:
        will = effect_of_kind(step.table, step.actor(needed.willed_by), WILFUL)
        assert will
        replace_effect(step, needed.willed_by, will, will.but(course=will.course.but(figure=will.course.figure + 1)))
        step.note(f"{will.name} made the difference, and loses 1D")


def _level(table: Table, attempt: Attempt, power: Power, check: Check, subject: Actor | None) -> int:
    grade, how = attempt.grade, working(table.switches, power)
    if how.by_sensitivity and subject:
        sensitive = subject.sheet.force_sensitive or subject.sheet.powers
        return Level.VERY_EASY if sensitive else Level.MODERATE
    if power.by_wound and subject:
        grade = max(subject.condition.wound - how.first_grade_at, 0)
    return check.levels[min(grade, len(check.levels) - 1)]


def _steps_on_the_map(table: Table, user: Actor, power: Power, subject: Actor | None) -> int:
    each = working(table.switches, power).step_metres
    metres = table.distance(user.id, subject.id) if each and subject else None
    return int(metres // each) if metres else 0


def _failures(table: Table, user: Actor, power: Power, tried_on: str) -> int:
    """Those in the last day that make this try harder."""
    if not (tried_on and table.switches.repeated_attempts):
        return 0
    recent = (failure for failure in user.condition.failures if table.clock < failure.at + DAY)
    return [(failure.power, failure.target) for failure in recent].count((power.id, tried_on))


def _resisting_pool(table: Table, target: Actor, attribute: str) -> Pool:
    """The better of control and the attribute. It is no action, and the helpless do not resist."""
    if table.helpless(target.id):
        return Pool()
    skill = max(("control", attribute), key=lambda name: target.sheet.skill(name).code)
    return skill_pool(table.but(fight=None), target.id, skill, kind="opposing")


def _resist(step: Resolution, target: Actor, attribute: str) -> list[tuple[str, int]]:
    pool = _resisting_pool(step.table, target, attribute)
    if not pool.code.dice:
        return [("resisted with", 0)]
    parts = [("resisted with", step.roll(target.id, "resisting", pool))]
    return [*parts, (pool.takes_ties, 1)] if pool.takes_ties else parts


def _will(step: Resolution, target: Actor) -> int:
    """It is rolled apart, so that it is known whether it made the difference."""
    will = effect_of_kind(step.table, step.actor(target.id), WILFUL)
    if not will or step.table.helpless(target.id):
        return 0
    pool = Pool.of("willpower", target.sheet.skill("willpower").code, kind="opposing")
    pool = pool.plus("worn down", DieCode(-will.course.figure))
    return step.roll(target.id, "willpower", pool) if pool.code.dice else 0
