"""Aiming, and the sniping that needs it."""

from rules.attack.targeting import check_target
from rules.base.refusal import Refusal
from rules.base.words import counted, listed
from rules.core.ranges import SNIPING_AIM_ROUNDS
from rules.core.turns import TurnAction, may_act
from rules.engine.resolution import Resolution
from rules.state.fight import Combatant


class Aim(TurnAction, frozen=True):
    kind = "aim"
    correctable = ("actions", "target")

    target: str = ""

    def check(self, step: Resolution) -> None:
        step.in_encounter(self.who)
        actor, place = may_act(step, self.who), step.table.combatant(self.who)
        if not place:
            raise Refusal("The fight is not under way.")
        if place.turn.taken or place.turn.reactions or place.turn.moved:
            raise Refusal(f"Aiming takes the whole round, and {actor.name} has already done something in this one.")
        if self.target:
            check_target(step, self.who, self.target, by_mount=bool(step.table.craft_of(self.who)))

    def resolve(self, step: Resolution) -> None:
        step.named(self.target)
        actor, place = step.actor(self.who), step.fight.combatants[self.who]
        rounds = place.aimed_rounds + 1 if place.aiming_at == self.target else 1
        turn = place.turn.but(declared=1, taken=1, ended=True, committed="aiming")
        step.set_combatant(self.who, aiming_at=self.target, aimed_rounds=rounds, turn=turn)
        step.set_habits(self.who, targets=(self.target,))
        text = f"{actor.name} aims at {step.actor(self.target).name}: {counted(rounds, 'round')}."
        step.tell(text, about=[self.who, self.target])


def check_sniper(stance: Combatant, aimed: int, mode: str) -> None:
    if mode == "spray":
        raise Refusal("A spray cannot go past the weapon's maximum range.")
    needs = []
    if not stance.prone:
        needs.append("lying prone")
    if not stance.braced:
        needs.append("bracing")
    if aimed < SNIPING_AIM_ROUNDS:
        needs.append(f"{SNIPING_AIM_ROUNDS} rounds of aiming; you have {aimed}")
    if needs:
        raise Refusal(f"Sniping needs {listed(needs)}.")
