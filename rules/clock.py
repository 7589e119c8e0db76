"""What the passing of time does by itself: death rolls, waking, countdowns, and things wearing off."""

from typing import Annotated

import msgspec

from rules.codes import DieCode
from rules.condition import DAY, HOUR, ION_LASTS, MINUTE, ROUND, STUN_COUNTS_FOR, Wound
from rules.craft_damage import destroy
from rules.dice import Pool
from rules.play import Action, Play
from rules.refusal import Refusal
from rules.story import Result
from rules.values import counted
from rules.wounds import set_wound, wake


def time_of_day(clock: int) -> str:
    return f"day {clock // DAY + 1}, {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}:{clock % MINUTE:02}"


def span(seconds: int) -> str:
    """A length of time, in its two largest units."""
    if seconds < MINUTE:
        return counted(-(-seconds // ROUND), "round")
    amounts = ((seconds // DAY, "day"), (seconds % DAY // HOUR, "hour"), (seconds % HOUR // MINUTE, "minute"))
    return " ".join([counted(amount, unit) for amount, unit in amounts if amount][:2])


def pass_round(play: Play) -> None:
    for who in sorted(play.table.actors, key=lambda who: play.actor(who).name):
        if play.actor(who).dying and play.actor(who).condition.stable_until <= play.clock:
            _death_roll(play, who)
    move_clock(play, play.clock + ROUND)


def move_clock(play: Play, to: int) -> None:
    play.set_table(clock=to)
    for who in sorted(play.table.actors, key=lambda who: play.actor(who).name):
        actor = play.actor(who)
        condition, hull = actor.condition, actor.condition.hull
        if condition.wakes_at is not None and condition.wakes_at <= to and not actor.finished:
            if condition.wound < Wound.MORTALLY_WOUNDED:
                wake(play, who, condition.wakes_at)
                play.tell(f"{actor.name} wakes.", about=[who])
            else:
                play.set_condition(who, wakes_at=None)
        if hull.doom and hull.doom_at <= to and not actor.finished:
            destroy(play, who)
            play.tell(f"{actor.name} {hull.doom}.", Result("Destroyed", "down"), about=[who])
        _forget_what_is_over(play, who)


def _death_roll(play: Play, who: str) -> None:
    actor = play.actor(who)
    rounds = (play.clock - max(actor.condition.wound_since, actor.condition.stable_until)) // ROUND + 1
    note = f"{counted(rounds, 'round')} mortally wounded: dies below {rounds}"
    pool = Pool.of("death roll", DieCode(2))
    total = play.roll(who, "death roll", pool, against=rounds, note=note, formality=rounds <= pool.code.dice)
    if total < rounds:
        set_wound(play, who, Wound.KILLED)
    result = Result("Dies", "down") if total < rounds else Result("Holds on", "hurt")
    play.tell(f"{actor.name}'s death roll: {total} against {rounds}.", result)


def _forget_what_is_over(play: Play, who: str) -> None:
    condition, now = play.actor(who).condition, play.clock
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
        play.set_actor(who, condition=current)


class SetClock(Action, frozen=True):
    """Jump forward to a day and time, with no healing or death rolls on the way."""

    kind = "clock"

    day: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] = 1
    hour: Annotated[int, msgspec.Meta(ge=0, le=23)] = 0
    minute: Annotated[int, msgspec.Meta(ge=0, le=59)] = 0

    def resolve(self, play: Play) -> None:
        to = (self.day - 1) * DAY + self.hour * HOUR + self.minute * MINUTE
        if to <= play.clock:
            raise Refusal(f"The clock only goes forward, and it is {time_of_day(play.clock)}. Undo takes time back.")
        for who, actor in play.table.actors.items():
            if actor.condition.wound is Wound.MORTALLY_WOUNDED:
                play.set_condition(who, stable_until=max(actor.condition.stable_until, to))
        play.tell(f"It is now {time_of_day(to)}.", lead=True)
        move_clock(play, to)
