"""Healing by rest: when its rolls fall due, what they do, and their risk."""

from rules.base.durations import DAY
from rules.base.values import Value
from rules.core.charts import wound_result
from rules.dice.pools import Pool
from rules.engine.facts import Facts
from rules.engine.modifiers import Draft, chances_of, pool_for
from rules.engine.resolution import Resolution
from rules.harm.wounds import healed_to, move_along, regain_points
from rules.state.actor import Actor
from rules.state.health import Wound
from rules.state.results import Code, Result
from rules.state.table import Table


class Rest(Value, frozen=True):
    days: int
    worse_up_to: int
    better_from: int


_LIGHT = Rest(3, 4, 7)
RESTS = {
    Wound.WOUNDED: _LIGHT,
    Wound.WOUNDED_TWICE: _LIGHT,
    Wound.INCAPACITATED: Rest(14, 6, 9),
    Wound.MORTALLY_WOUNDED: Rest(35, 6, 9),
}


def healing_pool(table: Table, patient: Actor) -> Pool:
    """The dice of their next healing roll."""
    strength = patient.sheet.attributes["strength"]
    draft = Draft(Facts("healing", patient, attribute="strength", own=strength), Pool.of("Strength", strength))
    return pool_for(_at_next_roll(table, patient), draft)


def days_of_rest(table: Table, patient: Actor) -> int:
    """That their rest takes in all. For body points, by the average of a day's roll."""
    condition = patient.condition
    if not table.track(patient).body_points:
        return RESTS[condition.wound].days
    code = healing_pool(table, patient).code
    daily = max(code.dice * 7 // 2 + code.pips, 1)
    return (table.clock - condition.resting_since) // DAY - (-condition.points_lost // daily)


def rest_risk(table: Table, patient: Actor) -> tuple[float, float]:
    """The chance of getting worse: on one healing roll, and at any time before the rest is over."""
    if table.track(patient).body_points:
        return 0.0, 0.0
    rest = RESTS[patient.condition.wound]
    days_left = max(rest.days - (table.clock - patient.condition.resting_since) // DAY, 1)
    days_after = days_left - 1 if table.switches.daily_healing else 0
    first = chances_of(table, healing_pool(table, patient))
    holds = first.at_least(rest.worse_up_to + 1)
    unaided = patient.but(condition=patient.condition.but(effects=()))
    safe = chances_of(table, healing_pool(table, unaided)).at_least(rest.worse_up_to + 1) ** days_after
    if not heals_fast(table, patient):
        return 1 - holds, 1 - holds * safe
    # Either of the day's two rolls can end this rest, by mending them.
    mends = first.at_least(rest.better_from)
    for _ in range(2):
        safe = mends + (holds - mends) * safe
    return 1 - holds, 1 - safe


def next_healing_roll(table: Table, patient: Actor) -> int:
    condition, tomorrow = patient.condition, _end_of_this_day(table, patient)
    if table.switches.daily_healing or heals_fast(table, patient) or table.track(patient).body_points:
        return tomorrow
    return max(tomorrow, condition.resting_since + DAY * RESTS[condition.wound].days)


def _end_of_this_day(table: Table, patient: Actor) -> int:
    """Days of rest are counted from when it began."""
    since = patient.condition.resting_since
    return since + DAY * ((table.clock - since) // DAY + 1)


def _at_next_roll(table: Table, patient: Actor) -> Table:
    """An effect counts if it lasts up to the roll."""
    return table.but(clock=next_healing_roll(table, patient) - 1) if patient.condition.wound in RESTS else table


def heals_fast(table: Table, patient: Actor) -> bool:
    return table.but(clock=_end_of_this_day(table, patient) - 1).grants(patient, "second healing roll")


def roll_to_heal(step: Resolution, who: str, pool: Pool, fast: bool) -> None:
    """Someone who heals fast has two, and need not wait for the rest to be over."""
    day = (step.clock - step.actor(who).condition.resting_since) // DAY
    for _ in range(2 if fast else 1):
        patient = step.actor(who)
        if patient.finished or not patient.condition.wound:  # a trigger got there first
            return
        if step.table.track(patient).body_points:
            total = step.roll(who, "healing", pool, note=step.table.track(patient).rule)
            step.tell(f"{patient.name} rests for a day: {total}.", regain_points(step, who, total))
            if not step.actor(who).condition.wound:
                return
            continue
        rest = RESTS[patient.condition.wound]
        note = f"worse up to {rest.worse_up_to}; better from {rest.better_from}"
        total = step.roll(who, "healing", pool, note=note if fast else f"{note}, on day {rest.days} or later")
        text = f"{patient.name}, day {day} of rest: {total}."
        if total <= rest.worse_up_to:
            step.tell(text, wound_result(move_along(step, who, 1)))
            return
        if total < rest.better_from or (day < rest.days and not fast):
            step.tell(text, Result.of(Code.NO_CHANGE), folded=True)
            continue
        now = move_along(step, who, -1)
        step.tell(text, Result.of(Code.SUCCESS, healed_to(now)))
        if not now.wound:
            return
