"""What the passing of time does by itself: death rolls, waking, countdowns, and things wearing off."""

from typing import Annotated

import msgspec

from rules.base.codes import DieCode
from rules.base.durations import DAY, HOUR, MINUTE, ROUND, time_of_day
from rules.base.refusal import Refusal
from rules.base.words import counted
from rules.dice.pools import Pool
from rules.engine.action import Action
from rules.engine.resolution import Resolution
from rules.harm.hulls import destroy
from rules.harm.wounds import set_wound, wake
from rules.state.health import ION_LASTS, STUN_COUNTS_FOR, Wound
from rules.state.story import Result


def pass_round(step: Resolution) -> None:
    for who in sorted(step.table.actors, key=lambda who: step.actor(who).name):
        if step.actor(who).dying and step.actor(who).condition.stable_until <= step.clock:
            _death_roll(step, who)
    move_clock(step, step.clock + ROUND)


def move_clock(step: Resolution, to: int) -> None:
    step.set_table(clock=to)
    for who in sorted(step.table.actors, key=lambda who: step.actor(who).name):
        actor = step.actor(who)
        condition, hull = actor.condition, actor.condition.hull
        if condition.wakes_at is not None and condition.wakes_at <= to and not actor.finished:
            if condition.wound < Wound.MORTALLY_WOUNDED:
                wake(step, who, condition.wakes_at)
                step.tell(f"{actor.name} wakes.", about=[who])
            else:
                step.set_condition(who, wakes_at=None)
        if hull.doom and hull.doom_at <= to and not actor.finished:
            destroy(step, who)
            step.tell(f"{actor.name} {hull.doom}.", Result("Destroyed", "down"), about=[who])
        _forget_what_is_over(step, who)


def _death_roll(step: Resolution, who: str) -> None:
    actor = step.actor(who)
    rounds = (step.clock - max(actor.condition.wound_since, actor.condition.stable_until)) // ROUND + 1
    note = f"{counted(rounds, 'round')} mortally wounded: dies below {rounds}"
    pool = Pool.of("death roll", DieCode(2))
    total = step.roll(who, "death roll", pool, against=rounds, note=note, formality=rounds <= pool.code.dice)
    if total < rounds:
        set_wound(step, who, Wound.KILLED)
    result = Result("Dies", "down") if total < rounds else Result("Holds on", "hurt")
    step.tell(f"{actor.name}'s death roll: {total} against {rounds}.", result)


def _forget_what_is_over(step: Resolution, who: str) -> None:
    condition, now = step.actor(who).condition, step.clock
    gasping = condition.last_gasp and now <= condition.fell_at + ROUND
    current = condition.but(
        stuns=tuple(at for at in condition.stuns if now < at + STUN_COUNTS_FOR),
        effects=tuple(effect for effect in condition.effects if effect.until is None or now < effect.until),
        medpacs_taken=tuple(at for at in condition.medpacs_taken if now < at + DAY),
        failures=tuple(failure for failure in condition.failures if now < failure.at + DAY),
        last_gasp=gasping,
        fell_at=condition.fell_at if gasping else 0,
        hull=condition.hull.but(
            ions=tuple(at for at in condition.hull.ions if now < at + ION_LASTS),
            frozen_until=condition.hull.frozen_until if now < condition.hull.frozen_until else 0,
        ),
    )
    if current != condition:
        step.set_actor(who, condition=current)


class SetClock(Action, frozen=True):
    """Jump forward to a day and time, with no healing or death rolls on the way."""

    kind = "clock"

    day: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] = 1
    hour: Annotated[int, msgspec.Meta(ge=0, le=23)] = 0
    minute: Annotated[int, msgspec.Meta(ge=0, le=59)] = 0

    def resolve(self, step: Resolution) -> None:
        to = (self.day - 1) * DAY + self.hour * HOUR + self.minute * MINUTE
        if to <= step.clock:
            raise Refusal(f"The clock only goes forward, and it is {time_of_day(step.clock)}. Undo takes time back.")
        for who, actor in step.table.actors.items():
            if actor.condition.wound is Wound.MORTALLY_WOUNDED:
                step.set_condition(who, stable_until=max(actor.condition.stable_until, to))
        step.tell(f"It is now {time_of_day(to)}.", lead=True)
        move_clock(step, to)
