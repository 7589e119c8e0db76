"""Time between fights: rest, bacta, and restocking."""

from typing import Annotated, Literal

import msgspec

from rules.actor import Actor
from rules.chances import spread_of
from rules.chart import wound_result
from rules.clock import move_clock, pass_round, span
from rules.codes import DieCode
from rules.condition import DAY, HOUR, MINUTE, Boon, Condition, Wound
from rules.dice import Pool
from rules.play import Action, Play
from rules.pools import POINTS_ON_A_SKILL, roll_skill, skill_pool
from rules.refusal import Refusal
from rules.story import Result
from rules.switches import Level
from rules.table import Table
from rules.turns import able
from rules.values import Value
from rules.wounds import one_better, one_worse, set_wound

Care = Literal["rest", "bacta", "healed", "none"]
UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}
MOST_UNITS = 1000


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
_BACTA = {Wound.INCAPACITATED: (4, "hours"), Wound.MORTALLY_WOUNDED: (1, "days")}


def healing_pool(table: Table, patient: Actor) -> Pool:
    """The dice of their next healing roll."""
    strength = patient.sheet.attributes["strength"]
    pool = Pool.of("Strength", strength, wild=table.switches.wild_damage, point_limit=POINTS_ON_A_SKILL)
    return pool.plus_flat("Accelerate Healing", 2 * _heals_fast(table, patient))


def rest_risk(table: Table, patient: Actor) -> tuple[float, float]:
    """The chance of getting worse: on one healing roll, and at any time before the rest is over."""
    rest, wild_one = RESTS[patient.condition.wound], table.switches.wild_one
    days_left = max(rest.days - (table.clock - patient.condition.resting_since) // DAY, 1)
    days_after = days_left - 1 if table.switches.daily_healing else 0
    first = spread_of(healing_pool(table, patient), wild_one)
    safe = holds = first.at_least(rest.worse_up_to + 1)
    if _heals_fast(table, patient):
        mended = 0 if days_after else first.at_least(rest.better_from)
        safe = mended + (holds - mended) * holds
    unaided = patient.but(condition=patient.condition.but(effects=()))
    later = spread_of(healing_pool(table, unaided), wild_one).at_least(rest.worse_up_to + 1)
    return 1 - holds, 1 - safe * later**days_after


class PassTime(Action, frozen=True):
    """Stops early when anyone gets worse, so that the GM can step in. Resting the dying keeps them alive."""

    kind = "pass-time"
    moves_on = True

    amount: Annotated[int, msgspec.Meta(ge=0, le=MOST_UNITS)] = 1
    unit: Literal["minutes", "hours", "days"] = "minutes"
    until: int | None = None  # a time on the clock, in place of an amount
    care: dict[str, Care] = {}  # the rest of the wounded rest; the dying get no care unless it is given
    medic: str = ""
    medicine: DieCode = DieCode(4)  # the tank's own attendant, when no character is the medic
    restock: bool = False

    def ends_at(self, start: int) -> int:
        return start + self.amount * UNITS[self.unit] if self.until is None else self.until

    def resolve(self, play: Play) -> None:
        if play.table.fight and play.fight.running:
            raise Refusal("End the fight, or put it away, before time passes.")
        start, end = play.clock, self.ends_at(play.clock)
        if end <= start and self.until is not None:
            raise Refusal("That time has passed already. Look at the clock, and choose again.")
        if end > start + MOST_UNITS * DAY:
            raise Refusal(f"At most {MOST_UNITS} days can pass at once.")
        play.tell("", lead=True)
        for who, care in self.care.items():
            play.named(who)
            if care == "healed":
                _heal_fully(play, who)
                play.tell(f"{play.actor(who).name} is healed.", Result("Healthy", "ok"), about=[who])
            elif care == "bacta":
                self._into_bacta(play, play.actor(who))
        if self.restock:
            for who in play.table.actors:
                if play.actor(who).player:
                    play.set_condition(who, spent={}, medpacs_used=0)
            play.tell("The party restocks.")
        worsened, stable = False, {who: actor.condition.stable_until for who, actor in play.table.actors.items()}
        # A point that mends the roll which stopped the clock must not start it again: the next rolls can kill.
        stop = end if play.stopped_at is None else min(end, play.stopped_at)
        while play.clock < stop and not worsened:
            worsened = self._next_event(play, stop)
        for who in play.table.actors:
            condition = play.actor(who).condition
            if condition.stable_until > (kept_alive := max(stable[who], play.clock)):
                play.set_condition(who, stable_until=kept_alive)
            if self._care(play, who) == "none" and condition.wound:
                play.set_condition(who, resting_since=play.clock)
            elif condition.stuns and play.clock >= max(start, *condition.stuns) + MINUTE:
                play.set_condition(who, stuns=())
        passed = f"Time passes: {span(play.clock - start)}." if play.clock > start else "Downtime."
        early = Result(f"Stopped with {span(end - play.clock)} to go", "warn") if play.clock < end else Result()
        play.story[0] = play.story[0].but(text=passed, result=early)

    def _care(self, play: Play, who: str) -> Care:
        if who in self.care and not (self.care[who] == "bacta" and play.actor(who).dying):
            return self.care[who]
        return "none" if play.actor(who).dying else "rest"

    def _next_event(self, play: Play, end: int) -> bool:
        """Move to the next thing that happens, and say whether anyone but an extra got worse."""
        table = play.table
        before = {who: actor.condition.wound for who, actor in table.actors.items() if not actor.extra}
        patients = sorted(
            (a for a in table.actors.values() if a.condition.wound and not a.finished), key=lambda a: a.name
        )
        untended = [a for a in patients if a.dying and self._care(play, a.id) == "none"]
        resting = [a for a in patients if a.condition.bacta_until is None and self._care(play, a.id) != "none"]
        for actor in resting:
            if actor.dying:
                play.set_condition(actor.id, stable_until=max(actor.condition.stable_until, end))
        rolls = {actor.id: _next_healing_roll(table, actor) for actor in resting}
        tanks = {a.id: a.condition.bacta_until for a in patients if a.condition.bacta_until is not None}
        bleeding = min((actor.condition.stable_until for actor in untended), default=end)
        if bleeding <= play.clock:
            pass_round(play)
        else:
            move_clock(play, max(min(end, bleeding, *rolls.values(), *tanks.values()), play.clock))
        for actor in resting:
            if rolls[actor.id] <= play.clock:
                _healing_rolls(play, actor.id, healing_pool(table, actor), _heals_fast(table, actor))
        for who, at in tanks.items():
            if at <= play.clock:
                _heal_fully(play, who)
                play.tell(f"{play.actor(who).name} leaves the bacta tank.", Result("Healthy", "ok"), about=[who])
        return any(play.actor(who).condition.wound > wound for who, wound in before.items())

    def _into_bacta(self, play: Play, patient: Actor) -> None:
        if not patient.condition.wound or patient.finished or patient.condition.bacta_until is not None:
            return
        needed = play.switches.difficulty(Level.VERY_EASY)
        if self.medic:
            able(play, self.medic)
            total = roll_skill(play, self.medic, "medicine", skill_pool(play.table, self.medic, "medicine"), needed)
        else:
            total = play.roll(
                "", "medicine", Pool.of("the attendant's medicine", self.medicine, wild=True), against=needed
            )
        result = Result("Failure", "hurt")
        if total >= needed:
            dice, unit = _BACTA.get(patient.condition.wound, (1, "hours"))
            seconds = play.roll("", "time in bacta", Pool.of(unit, DieCode(dice))) * UNITS[unit]
            play.set_condition(patient.id, bacta_until=play.clock + seconds)
            result = Result(f"Healed in {span(seconds)}", "ok")
        play.tell(f"Bacta for {patient.name}: {total} against {needed}.", result, about=[patient.id])


def _next_healing_roll(table: Table, patient: Actor) -> int:
    condition = patient.condition
    day = (table.clock - condition.resting_since) // DAY + 1
    return condition.resting_since + DAY * (
        day if table.switches.daily_healing else max(day, RESTS[condition.wound].days)
    )


def _heals_fast(table: Table, patient: Actor) -> bool:
    """Accelerate Healing lasts up to their next healing roll."""
    hurt = patient.condition.wound in RESTS
    return hurt and patient.condition.has(Boon.HEALS_FAST, _next_healing_roll(table, patient) - 1)


def _healing_rolls(play: Play, who: str, pool: Pool, twice: bool) -> None:
    patient = play.actor(who)
    wound, day = patient.condition.wound, (play.clock - patient.condition.resting_since) // DAY
    rest = RESTS[wound]
    note = f"worse up to {rest.worse_up_to}; better from {rest.better_from}, on day {rest.days} or later"
    for _ in range(1 + twice):
        total = play.roll(who, "healing", pool, note=note)
        text = f"{patient.name}, day {day} of rest: {total}."
        if total <= rest.worse_up_to:
            set_wound(play, who, one_worse(play.switches, wound))
        elif total >= rest.better_from and day >= rest.days:
            set_wound(play, who, one_better(play.switches, wound))
        else:
            play.tell(text, Result("No change", "dim"), folded=True)
            continue
        now = play.actor(who).condition.wound
        play.tell(text, wound_result(now) if now > wound else Result(f"Better: {now.label}", "ok"))
        return


def _heal_fully(play: Play, who: str) -> None:
    """Everything bodily is cleared; gear and the Force are as they were."""
    kept = ("armour", "spent", "medpacs_used", "effects", "failures", "hull")
    play.set_actor(who, condition=Condition(**{field: getattr(play.actor(who).condition, field) for field in kept}))
