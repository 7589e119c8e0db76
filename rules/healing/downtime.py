"""Time between fights: each patient's care, bacta, and restocking."""

from typing import Annotated, Literal

import msgspec

from rules.base.codes import DieCode
from rules.base.durations import DAY, HOUR, MINUTE, span
from rules.base.levels import Level
from rules.base.refusal import Refusal
from rules.core.skill_pools import roll_skill, skill_pool
from rules.core.turns import able
from rules.dice.pools import Pool
from rules.engine.action import Action
from rules.engine.amounts import with_shifts
from rules.engine.facts import Facts
from rules.engine.hooks import Event, hook
from rules.engine.modifiers import Draft, pool_for
from rules.engine.resolution import Resolution
from rules.engine.triggers import fire_triggers, set_off
from rules.flow.clock import before_a_long_wait, move_clock, pass_round
from rules.flow.conditions import recurring
from rules.healing.resting import healing_pool, heals_fast, next_healing_roll, roll_to_heal
from rules.state.actor import Actor
from rules.state.health import Condition, Wound
from rules.state.results import FAILURE, Code, Result
from rules.state.table import Table

Care = Literal["rest", "bacta", "healed", "none"]
UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}
MOST_UNITS = 1000


_BACTA = {Wound.INCAPACITATED: (4, "hours"), Wound.MORTALLY_WOUNDED: (1, "days")}


class PassTime(Action, frozen=True):
    """Stops early when anyone gets worse, bacta fails or a stable hour ends. Resting the dying keeps them alive."""

    kind = "pass-time"
    correctable = ("amount",)
    moves_on = True

    amount: Annotated[int, msgspec.Meta(ge=0, le=MOST_UNITS)] = 1
    unit: Literal["minutes", "hours", "days"] = "minutes"
    until: int | None = None  # a time on the clock, in place of an amount
    care: dict[str, Care] = {}  # the rest of the wounded rest; the dying get no care unless it is given
    medic: str = ""
    medicine: DieCode = DieCode(4)  # the tank's own attendant, when no character is the medic
    restock: bool = False
    watchful: bool = False  # filled in for the log: release 0.1.0 stopped only for someone who got worse

    def ends_at(self, start: int) -> int:
        return start + self.amount * UNITS[self.unit] if self.until is None else self.until

    def check(self, step: Resolution) -> None:
        if step.table.fight and step.fight.running:
            raise Refusal("End the fight, or put it away, before time passes.")

    def resolve(self, step: Resolution) -> None:
        start, end = step.clock, self.ends_at(step.clock)
        if end <= start and self.until is not None:
            raise Refusal("That time has passed already. Look at the clock, and choose again.")
        if end > start + MOST_UNITS * DAY:
            raise Refusal(f"At most {MOST_UNITS} days can pass at once.")
        step.tell("", lead=True)
        if not step.replaying:
            step.inputs = step.inputs.but(fields=step.inputs.fields | {"watchful": True})
        watchful, why = self.watchful or not step.replaying, ""
        for who, care in self.care.items():
            step.named(who)
            if care == "healed":
                _heal_fully(step, who)
                step.tell(f"{step.actor(who).name} is healed.", Result.of(Code.HEALTHY), about=[who])
            elif care == "bacta":
                self._into_bacta(step, step.actor(who))
                if watchful and _still_needs_bacta(step.actor(who)):
                    why = _reason(step, who, "bacta failed for {}")

        before_a_long_wait(step, end)
        if self.restock:
            for who in step.table.actors:
                if step.actor(who).player:
                    step.set_condition(who, spent={}, medpacs_used=0)
            step.tell("The party restocks.")
        stable = {who: actor.condition.stable_until for who, actor in step.table.actors.items()}
        # A point that mends the roll which stopped the clock must not start it again: the next rolls can kill.
        stop = end if step.stopped_at is None else min(end, step.stopped_at)
        while step.clock < stop and not why:
            why = self._next_event(step, stop, watchful=watchful)
            if not why and step.clock >= start + MINUTE and (lasting := recurring(step.table)):
                why = _reason(step, lasting[0][0].id, "{} is still under a condition that strikes every round")
        for who in step.table.actors:
            condition = step.actor(who).condition
            if condition.stable_until > (kept_alive := max(stable[who], step.clock)):
                step.set_condition(who, stable_until=kept_alive)
            if self._care(step, who) == "none" and condition.wound:
                step.set_condition(who, resting_since=step.clock)
            elif condition.stuns and _has_rested_off_stuns(step.table, step.actor(who), start):
                step.set_condition(who, stuns=())
        passed = f"Time passes: {span(step.clock - start)}." if step.clock > start else "Downtime."
        early = (
            Result.of(Code.PARTIAL, f"Stopped with {span(end - step.clock)} to go") if step.clock < end else Result()
        )
        step.story[0] = step.story[0].but(text=passed, result=early, notes=(why,) if why and early.text else ())

    def _care(self, step: Resolution, who: str) -> Care:
        if who in self.care and not (self.care[who] == "bacta" and step.actor(who).dying):
            return self.care[who]
        return "none" if step.actor(who).dying else "rest"

    def _next_event(self, step: Resolution, end: int, *, watchful: bool) -> str:
        """Move to the next thing that happens. Returns why time must stop there, or "" if it can go on."""
        table = step.table
        before = {who: actor.condition.place for who, actor in table.actors.items() if not actor.extra}
        patients = sorted(
            (a for a in table.actors.values() if a.condition.wound and not (a.finished or a.sheet.droid)),
            key=lambda a: a.name,
        )
        untended = [a for a in patients if a.dying and self._care(step, a.id) == "none"]
        resting = [a for a in patients if a.condition.bacta_until is None and self._care(step, a.id) != "none"]
        for actor in resting:
            if actor.dying:
                step.set_condition(actor.id, stable_until=max(actor.condition.stable_until, end))
        rolls = {actor.id: next_healing_roll(table, actor) for actor in resting}
        tanks = {a.id: a.condition.bacta_until for a in patients if a.condition.bacta_until is not None}
        bleeding = min((actor.condition.stable_until for actor in untended), default=end)
        if bleeding <= step.clock or recurring(table):
            pass_round(step)
            for who in dict.fromkeys(actor.id for actor, _ in recurring(step.table)):
                set_off(step, "each round", Facts(roller=step.actor(who)))
                set_off(step, "each later round", Facts(roller=step.actor(who)))
            fire_triggers(step)
        else:
            move_clock(step, max(min(end, bleeding, *rolls.values(), *tanks.values()), step.clock))
        for actor in resting:
            if rolls[actor.id] <= step.clock:
                roll_to_heal(step, actor.id, healing_pool(table, actor), heals_fast(table, actor))
        lapsed = [a.id for a in untended if table.clock < a.condition.stable_until <= step.clock and not a.extra]
        for who in lapsed if watchful else ():
            step.tell(f"{step.actor(who).name} is no longer stable, and is dying again.", about=[who], aside=True)
        for who, place in sorted(before.items(), key=lambda each: table.actors[each[0]].name):
            if (now := step.actor(who).condition).place > place:
                return _reason(step, who, "{} died" if now.wound is Wound.KILLED else "{} got worse")
        return _reason(step, lapsed[0], "{} is no longer stable") if lapsed and watchful else ""

    def _into_bacta(self, step: Resolution, patient: Actor) -> None:
        if not patient.condition.wound or patient.finished or patient.condition.bacta_until is not None:
            return
        if patient.sheet.droid:
            raise Refusal(f"{patient.name} is a droid, and needs repair, not bacta.")
        needed = step.switches.difficulty(Level.VERY_EASY)
        if self.medic:
            able(step, self.medic)
            pool = skill_pool(step.table, self.medic, "medicine")
            needed, why = with_shifts(step.switches, pool, needed)
            total = roll_skill(step, self.medic, "medicine", pool, needed, why)
        else:
            draft = Draft(Facts("check", skill="medicine"), Pool.of("the attendant's medicine", self.medicine))
            total = step.roll("", "medicine", pool_for(step.table, draft), against=needed)
        result = FAILURE
        if total >= needed:
            dice, unit = _BACTA.get(patient.condition.wound, (1, "hours"))
            seconds = step.roll("", "time in bacta", Pool.of(unit, DieCode(dice))) * UNITS[unit]
            step.set_condition(patient.id, bacta_until=step.clock + seconds)
            result = Result.of(Code.SUCCESS, f"Healed in {span(seconds)}")
        step.tell(f"Bacta for {patient.name}: {total} against {needed}.", result, about=[patient.id])


def _has_rested_off_stuns(table: Table, actor: Actor, since: int) -> bool:
    rested = table.clock >= max(since, *actor.condition.stuns) + MINUTE
    return rested and bool(table.track(actor).settings.rest_clears_stuns)


def _still_needs_bacta(patient: Actor) -> bool:
    return bool(patient.condition.wound) and not patient.finished and patient.condition.bacta_until is None


def _reason(step: Resolution, who: str, words: str) -> str:
    """Players read it too."""
    return "the GM has something to see to" if step.table.secret(who) else words.format(step.actor(who).name)


@hook("as time passes")
def _leave_the_tank(step: Resolution, event: Event) -> None:
    patient = step.actor(event.who)
    if (until := patient.condition.bacta_until) is None:
        return
    if patient.finished:
        step.set_condition(patient.id, bacta_until=None)
    elif until <= step.clock or not patient.condition.wound:
        _heal_fully(step, patient.id)
        step.tell(f"{patient.name} leaves the bacta tank.", Result.of(Code.HEALTHY), about=[patient.id])


def _heal_fully(step: Resolution, who: str) -> None:
    """Everything bodily is cleared; gear, the Force and what has been used up are as they were."""
    gear = ("armour", "weapons", "spent", "medpacs_used", "hull", "crew_aboard")
    kept = ("body_roll", *gear, "effects", "failures", "uses", "pools", "tallies")
    step.set_actor(who, condition=Condition(**{field: getattr(step.actor(who).condition, field) for field in kept}))
