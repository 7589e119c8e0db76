"""First aid with a medpac."""

from typing import Literal

from rules.actor import Actor
from rules.chart import wound_result
from rules.codes import ONE_DIE
from rules.condition import DAY, HOUR, Wound
from rules.play import Play
from rules.pools import roll_skill, skill_pool
from rules.refusal import Refusal
from rules.story import Result
from rules.switches import Level, level_name
from rules.table import Table
from rules.turns import TurnAction, take_action
from rules.values import counted
from rules.wounds import one_better, set_wound, wake

Goal = Literal["heal", "stabilise", "revive"]
GOALS: tuple[Goal, ...] = ("heal", "stabilise", "revive")

_TO_HEAL = {
    Wound.WOUNDED: Level.EASY,
    Wound.WOUNDED_TWICE: Level.EASY,
    Wound.INCAPACITATED: Level.MODERATE,
    Wound.MORTALLY_WOUNDED: Level.DIFFICULT,
}


def treatment(table: Table, patient: Actor, goal: Goal) -> tuple[int, str]:
    """The difficulty level and its reasons, or a refusal if a medpac would do nothing."""
    condition = patient.condition
    if patient.sheet.craft or condition.wound is Wound.KILLED:
        raise Refusal(f"A medpac cannot help {patient.name}.")
    if goal == "stabilise":
        if condition.wound is not Wound.MORTALLY_WOUNDED:
            raise Refusal(f"{patient.name} is not dying.")
        return Level.MODERATE, "stabilising: Moderate"
    if goal == "revive":
        if condition.wound >= Wound.INCAPACITATED:
            raise Refusal(f"{patient.name} is {condition.wound.label}, and must be healed to wake.")
        if condition.wakes_at is None and not condition.stuns_counted(table.clock):
            raise Refusal(f"{patient.name} is neither stunned nor unconscious.")
        level, state = Level.VERY_EASY, "stunned"
    else:
        if not condition.wound:
            raise Refusal(f"{patient.name} is not wounded.")
        if table.switches.one_medpac_per_injury and not condition.untreated:
            raise Refusal(f"A medpac works once on each injury, and all of {patient.name}'s are treated. Try bacta.")
        level, state = _TO_HEAL[condition.wound], condition.wound.label
    earlier = sum(table.clock < at + DAY for at in condition.medpacs_taken)
    reasons = f"{state}: {level_name(level)}"
    if earlier:
        reasons += f" · {counted(earlier, 'medpac')} in the last day: {level_name(level + earlier)}"
    return level + earlier, reasons


class Treat(TurnAction, frozen=True):
    """The medpac is the medic's, or else the patient's."""

    kind = "treat"

    target: str = ""
    goal: Goal = "heal"

    def resolve(self, play: Play) -> None:
        medic, patient = take_action(play, self.who, self.actions), play.at_hand(self.who, self.target)
        level, reasons = treatment(play.table, patient, self.goal)
        owner = next((actor for actor in (medic, patient) if actor.medpacs_left), None)
        if not owner:
            raise Refusal(f"{medic.name} has no medpac left.")
        play.set_condition(owner.id, medpacs_used=owner.condition.medpacs_used + 1)
        play.set_condition(patient.id, medpacs_taken=(*patient.condition.medpacs_taken, play.clock))
        pool = skill_pool(play.table, self.who, "first aid").plus("on oneself", -ONE_DIE * (self.who == self.target))
        needed = play.switches.difficulty(level)
        total = roll_skill(play, self.who, "first aid", pool, needed, reasons)
        result = self._outcome(play, patient, total, needed)
        whom = "themselves" if self.who == self.target else patient.name
        play.tell(f"{medic.name} treats {whom}: {total} against {needed}.", result, about=[patient.id])

    def _outcome(self, play: Play, patient: Actor, total: int, needed: int) -> Result:
        condition = patient.condition
        if total >= needed and self.goal == "heal":
            play.set_condition(patient.id, untreated=max(condition.untreated - 1, 0))
            set_wound(play, patient.id, one_better(play.switches, condition.wound))
            return Result(f"Healed to {wound_result(play.actor(patient.id).condition.wound).text.lower()}", "ok")
        if total >= needed and self.goal == "revive":
            play.set_condition(patient.id, stuns=())
            if condition.wakes_at is not None:
                wake(play, patient.id, play.clock)
            return Result("Revived", "ok")
        if condition.wound is Wound.MORTALLY_WOUNDED and total >= play.switches.difficulty(Level.MODERATE):
            play.set_condition(patient.id, stable_until=play.clock + HOUR)
            return Result("Stable for an hour", "ok")
        return Result("Failure", "hurt")
