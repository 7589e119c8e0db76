"""Whose turn it is, and the declaring and spending of actions."""

from typing import Annotated, ClassVar

import msgspec

from rules.base.refusal import Refusal
from rules.base.words import counted
from rules.engine.action import Action
from rules.engine.facts import Facts
from rules.engine.hooks import Event, happen
from rules.engine.modifiers import figure_for
from rules.engine.numbers import most_actions
from rules.engine.permission import permit
from rules.engine.resolution import Resolution
from rules.engine.triggers import fire_triggers, set_off
from rules.state.actor import Actor
from rules.state.fight import MOST_ACTIONS
from rules.state.table import Table

Actions = Annotated[int, msgspec.Meta(ge=1, le=MOST_ACTIONS)]


def in_passes(table: Table) -> bool:
    """Everyone takes one action at a time, and not their whole turn at once."""
    return table.switches.turns == "passes"


def waiting(table: Table) -> list[str]:
    """Those in sight with a turn still to come this round, soonest first, able or not."""
    fight = table.fight
    if not fight or fight.phase != "acting":
        return []
    places = fight.combatants
    ids = [who for who in fight.order if not (places[who].turn.ended or table.hidden(who))]
    if table.procedure.hold == "into later rounds":
        ids = [who for who in ids if not places[who].holding]
    whole = not in_passes(table)

    def rank(who: str) -> tuple[bool, bool, int, bool, int]:
        # A whole turn once begun is finished, whoever joins or is revealed meanwhile.
        turn, caught = places[who].turn, places[who].ambushed and places[who].surprised
        haste = haste_of(table, who) if turn.haste else 0
        return places[who].holding, not (whole and turn.taken), turn.passes, caught, -haste

    return sorted(ids, key=rank)


def haste_of(table: Table, who: str) -> int:
    declared = table.turn(who).haste
    return declared and figure_for(table, table.actors[who], "haste", declared)


def due(table: Table, *, public: bool = False) -> str:
    """Whose turn it is. Players are not told that a hidden combatant has cut in."""
    fight = table.fight
    if fight and fight.interrupt and not (public and table.secret(fight.interrupt)):
        return fight.interrupt
    return next((who for who in waiting(table) if table.takes_turns(who)), "")


def turn_name(table: Table, who: str) -> str:
    """Names a combatant's next action, so that a tap meant for an earlier one is refused."""
    turn = table.turn(who)
    return f"{table.fight.round if table.fight else 0}.{turn.taken}.{turn.ended:d}"


def acting_squad(table: Table, who: str) -> list[str]:
    """The members of their squad who can take an action along with them."""
    combatant = table.combatant(who)
    if not (table.fight and combatant and combatant.squad):
        return [who]
    return [
        member
        for member in table.fight.members(combatant.squad)
        if table.takes_turns(member)
        and not table.turn(member).ended
        and table.turn(member).passes <= combatant.turn.passes
        and table.secret(member) == table.hidden(who)
        and table.fight.combatants[member].holding == combatant.holding
    ]


def settle(step: Resolution) -> None:
    """Find whose turn it is now, and start it. Its start may take them out, and so pass the turn on again."""
    _pass_over_the_unable(step)
    while (who := due(step.table)) and step.table.combatant(who) and not step.table.turn(who).begun:
        for member in dict.fromkeys((who, *acting_squad(step.table, who))):
            if not step.table.turn(member).begun:
                step.set_turn(member, begun=True)
                happen(step, Event("as a turn starts", member))
                set_off(step, "their turn starting", Facts(roller=step.actor(member)))
        fire_triggers(step)
        _pass_over_the_unable(step)


def _pass_over_the_unable(step: Resolution) -> None:
    if not step.table.fight or step.fight.phase != "acting":
        return
    cut_in = step.fight.interrupt
    if cut_in and (step.table.turn(cut_in).ended or not step.table.takes_turns(cut_in)):
        step.set_fight(interrupt="")
    for who in waiting(step.table):
        if step.table.takes_turns(who):
            step.set_fight(pass_number=max(step.fight.pass_number, step.table.turn(who).passes + 1))
            break
        step.set_turn(who, ended=True)
    if (lost := _lost_with_a_turn(step.table)) and not due(step.table):
        step.set_fight(interrupt=lost)


def _lost_with_a_turn(table: Table) -> str:
    """A foe who has ducked out of sight is still in the fight, and acts once everyone in sight has."""
    assert table.fight
    lost = [(place.joined, who) for who, place in table.fight.combatants.items() if place.lost and not place.turn.ended]
    return next((who for _, who in sorted(lost) if table.out_of_sight(who) and table.takes_turns(who)), "")


def able(step: Resolution, who: str) -> Actor:
    actor = step.named(who)
    if reason := step.table.helpless(who):
        raise Refusal(f"{actor.name} is {reason}.")
    return actor


def on_turn(step: Resolution, who: str, *, any_order: bool = False) -> Actor:
    """Refuse unless they may act now. Out of a fight, anyone able may."""
    actor, table = able(step, who), step.table
    combatant = table.combatant(who)
    if not combatant:
        return actor
    if step.fight.phase == "choosing":
        raise Refusal("The round has not begun: the winner of initiative is choosing first or last.")
    if not table.takes_turns(who):
        raise Refusal(f"{actor.name} acts through its crew.")
    if combatant.turn.ended and not table.grants(actor, "last action"):
        reason = "was wounded, and lost the round's actions" if combatant.turn.wounded else "has no action left"
        raise Refusal(f"{actor.name} {reason}.")
    from_hiding = table.hidden(who) and (step.inputs.by_gm or step.fight.interrupt == who)
    # A correction may have given someone a turn back, which must not fail everything done after it.
    cuts_in = any_order or step.replaying or from_hiding or table.grants(actor, "last action")
    current = due(table, public=not step.inputs.by_gm)
    if not cuts_in and not (current and who in acting_squad(table, current)):
        raise Refusal(f"It is {step.actor(current).name}'s turn." if current else "The round is over.")
    return actor


def may_act(step: Resolution, who: str, *, any_order: bool = False) -> Actor:
    """Someone whom a rule forbids to act still has their turn, if only to end it."""
    actor = on_turn(step, who, any_order=any_order)
    permit(step.table, actor, "act")
    return actor


def declare(step: Resolution, who: str, actions: int) -> None:
    if step.table.combatant(who) and not step.table.turn(who).declared:
        most, rule = most_actions(step.table, who)
        if actions > most:
            raise Refusal(f"{step.actor(who).name} can declare at most {counted(most, 'action')} ({rule}).")
        step.set_turn(who, declared=actions)
        step.set_combatant(who, has_declared=True)
        step.set_habits(who, actions=actions)


def take_action(step: Resolution, who: str, declared: int, *, cost: int = 1, any_order: bool = False) -> Actor:
    """Spend from the turn, declaring first if this is its first action. Any action ends an aim."""
    actor = may_act(step, who, any_order=any_order)
    if not cost:
        return actor
    happen(step, Event("after an action", who))
    if not step.table.combatant(who):
        return actor
    if step.table.turn(who).ended:
        # Only Remain Conscious gets here: one action, whatever was lost.
        step.set_turn(who, added=step.table.turn(who).added + cost)
        return actor
    declare(step, who, declared)
    turn = step.table.turn(who)
    if not turn.taken and turn.declared < cost:
        turn = turn.but(declared=cost)
    if turn.taken + cost > turn.declared:
        left = counted(turn.declared - turn.taken, "action")
        raise Refusal(f"That takes {counted(cost, 'action')}; {actor.name} has {left} left.")
    passes = turn.passes + 1 if in_passes(step.table) else turn.passes
    turn = turn.but(taken=turn.taken + cost, passes=passes, ended=turn.taken + cost == turn.declared)
    step.set_combatant(who, turn=turn, aiming_at="", aimed_rounds=0, holding=False)
    if step.fight.interrupt == who and in_passes(step.table):
        step.set_fight(interrupt="")
    return actor


class TurnAction(Action, frozen=True):
    """Something done on one's turn. `actions` is the declaration, if this is the turn's first."""

    for_players = True
    moves_on = True
    correctable: ClassVar[tuple[str, ...]] = ("actions",)

    actions: Actions = 1

    def check(self, step: Resolution) -> None:
        may_act(step, self.who)
