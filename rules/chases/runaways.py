"""A craft whose controls are frozen goes on at its speed, whether or not its pilot makes the move."""

from rules.base.refusal import Refusal
from rules.chases.course import frozen
from rules.chases.odds import leg_for
from rules.chases.travel import Travel
from rules.core.turns import may_act
from rules.engine.hooks import Event, hook
from rules.engine.resolution import Resolution
from rules.flow.rounds import NextRound


@hook("as a round ends")
def _run_on(step: Resolution, event: Event) -> None:
    """All of them at the first event, so that a chase is judged with every move made."""
    if step.inputs.kind != NextRound.kind or not (step.table.combatant(event.who) and step.fight.terrain):
        return
    for craft in step.fight.as_joined():
        if frozen(step.table, step.actor(craft)):
            _carry_on(step, step.table.pilot(craft) or craft)


def _carry_on(step: Resolution, pilot: str) -> None:
    """The move is one more action on top of any that the pilot took."""
    turn = step.table.turn(pilot)
    if not step.table.takes_turns(pilot):
        return
    step.set_turn(pilot, declared=turn.taken + 1, ended=False)
    move = Travel(pilot)
    try:
        may_act(step, pilot, any_order=True)
        leg = leg_for(step.table, move, pilot)
    except Refusal:
        step.set_combatant(pilot, turn=turn)
        return
    step.note("its controls are frozen, so it cannot stop")
    move.make(step, leg, alone=True)
