"""What can be done with a turn itself: declaring, ending, giving and hastening it, or spending an action."""

from typing import Annotated

import msgspec

from rules.base.refusal import Refusal
from rules.base.values import Name
from rules.base.words import counted
from rules.core.turns import TurnAction, able, acting_squad, declare, haste_of, on_turn, take_action
from rules.engine.action import Action
from rules.engine.resolution import Resolution


class Declare(TurnAction, frozen=True):
    kind = "declare"

    def check(self, step: Resolution) -> None:
        actor = on_turn(step, self.who)
        if not step.table.combatant(self.who):
            raise Refusal("Actions are declared in a fight.")
        if declared := step.table.turn(self.who).declared:
            raise Refusal(f"{actor.name} has declared {counted(declared, 'action')}; only reactions can be added.")

    def resolve(self, step: Resolution) -> None:
        declare(step, self.who, self.actions)
        step.tell(f"{step.actor(self.who).name} declares {counted(self.actions, 'action')}.", about=[self.who])


class EndTurn(TurnAction, frozen=True):
    kind = "end-turn"
    gm_fields = ("squad",)

    squad: bool = False

    def check(self, step: Resolution) -> None:
        step.in_encounter(self.who)
        if not step.table.combatant(self.who):
            raise Refusal("The fight is not under way.")
        if not step.replaying:
            on_turn(step, self.who)

    def resolve(self, step: Resolution) -> None:
        actor, combatant = step.actor(self.who), step.fight.combatants[self.who]
        for who in acting_squad(step.table, self.who) if self.squad else [self.who]:
            step.set_turn(who, ended=True)
            step.set_combatant(who, holding=False)
        name = combatant.squad if self.squad and combatant.squad else actor.name
        step.tell(f"{name}: end of turn.", about=[self.who], folded=True)


class GiveTurn(Action, frozen=True):
    """The GM lets anyone act next, hidden or not."""

    kind = "give-turn"
    moves_on = True

    def check(self, step: Resolution) -> None:
        step.in_encounter(self.who)
        actor = able(step, self.who)
        if step.fight.phase != "acting":
            raise Refusal("The round has not begun.")
        if not step.table.takes_turns(self.who):
            raise Refusal(f"{actor.name} acts through its crew.")

    def resolve(self, step: Resolution) -> None:
        actor, turn = step.actor(self.who), step.table.turn(self.who)
        if turn.ended:
            step.set_turn(self.who, ended=False, declared=turn.declared and max(turn.declared, turn.taken + 1))
        step.set_fight(interrupt=self.who)
        step.set_combatant(self.who, holding=False)
        step.tell(f"The GM has {actor.name} act now.", about=[self.who])


class Haste(Action, frozen=True):
    kind = "haste"
    correctable = ("levels",)
    for_players = True

    levels: Annotated[int, msgspec.Meta(ge=0, le=10)] = 1

    def check(self, step: Resolution) -> None:
        if not step.switches.haste:
            raise Refusal("This table does not play with haste.")
        able(step, self.who)
        if not step.table.combatant(self.who) or not step.fight.nobody_has_acted or step.table.turn(self.who).rolled:
            raise Refusal("Haste is declared as the round starts, before anyone acts.")

    def resolve(self, step: Resolution) -> None:
        actor = step.actor(self.who)
        step.set_turn(self.who, haste=self.levels)
        if (effective := haste_of(step.table, self.who)) != self.levels:
            step.note_figures(self.who, f"in armour it counts as {effective}")
        step.tell(f"{actor.name} takes {counted(self.levels, 'level')} of haste.", about=[self.who])


class OtherAction(TurnAction, frozen=True):
    """Anything that takes an action and no roll."""

    kind = "other"
    correctable = ("actions", "what")

    what: Name = ""

    def resolve(self, step: Resolution) -> None:
        actor = take_action(step, self.who, self.actions)
        step.tell(f"{actor.name}: {self.what}" if self.what else f"{actor.name} spends an action.", about=[self.who])
