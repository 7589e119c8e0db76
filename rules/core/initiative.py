"""Who goes first in a round, and the order of the rest."""

from typing import Literal

from rules.base.refusal import Refusal
from rules.base.words import first_few, listed
from rules.core.initiative_dice import quickness
from rules.core.naming import number_as_seen
from rules.core.order import keep_following, move_to
from rules.core.ranking import Group, by_rolling, group_of, groups_in_sight, without_a_roll
from rules.engine.action import Action
from rules.engine.resolution import Resolution
from rules.state.table import Table

_MOST_NAMED = 8


def by_perception(table: Table, side: str) -> list[str]:
    """A side's combatants in sight, in the order in which they act."""
    combatants = table.fight.combatants if table.fight else {}
    seen = (who for who, place in combatants.items() if place.side == side and not table.hidden(who))
    return sorted(seen, key=lambda who: quickness(table, who))


def rollers(table: Table) -> dict[str, str]:
    """Who rolls for each side that has anyone able."""
    sides = table.fight.sides if table.fight else ()
    best = {side: next(filter(table.takes_turns, by_perception(table, side)), "") for side in sides}
    return {side: who for side, who in best.items() if who}


def roll_initiative(step: Resolution) -> None:
    procedure = step.table.procedure
    if step.fight.kept_by and step.fight.kept_by == procedure.keeps_by:
        step.tell(f"Round {step.fight.round} begins, in the same order.", lead=True)
        return
    step.set_fight(order=(), kept_by="")
    for who, place in step.fight.combatants.items():
        if place.late or place.initiative is not None or (place.follows and not procedure.keeps_place):
            step.set_combatant(who, late="", initiative=None, follows=place.follows if procedure.keeps_place else "")
    if procedure.by_side:
        _rank_the_sides(step)
    elif procedure.is_rolled:
        _roll_one_by_one(step)
    else:
        ranked = take_the_set_order(step)
        step.note(procedure.rule)
        step.tell(f"Round {step.fight.round}: {_the_order([g.name for g in ranked if g.roller])}.", lead=True)


def _rank_the_sides(step: Resolution) -> None:
    table, number = step.table, step.fight.round
    sides = [group_of(table, side, by_perception(table, side)) for side in rollers(table)]
    if len(sides) < 2:
        step.set_fight(initiative={}, chooser="")
        _begin_turns(step, [side.name for side in sides], "")
        step.tell(f"Round {number} begins.", lead=True)
        return
    if table.procedure.is_rolled:
        throws = by_rolling(step, sides)
        ranked, totals = list(throws), {side.name: thrown[-1] for side, thrown in throws.items()}
        best, *others = map(str, totals.values())
        score = f", {best} to {listed(others)}"
    else:
        ranked, totals, score = without_a_roll(table, sides), {}, f", by the higher code ({table.procedure.rule})"
    names = [side.name for side in ranked]
    step.set_fight(phase="choosing", initiative=totals, chooser=ranked[0].roller, side_order=tuple(names), chose="")
    if not table.procedure.winner_chooses:
        step.set_fight(chooser="")
        _begin_turns(step, names, "")
    step.tell(f"Round {number}: initiative goes to {ranked[0].name}{score}.", lead=True)


def _roll_one_by_one(step: Resolution) -> None:
    """Whoever cannot act just now rolls when they can."""
    groups = groups_in_sight(step.table)
    throws = by_rolling(step, [group for group in groups if group.roller])
    for group in groups:
        for who in group.members:
            step.set_combatant(who, **({"initiative": throws[group][0]} if group.roller else {"late": "joined"}))
    _line_up(step, [*throws, *(group for group in groups if not group.roller)])
    totals = [f"{group.name} {thrown[0]}" for group, thrown in throws.items()]
    step.tell(f"Round {step.fight.round}: {_the_order(totals)}.", lead=True)


def take_the_set_order(step: Resolution) -> list[Group]:
    """That of the seating or of the codes, which needs no dice."""
    ranked = without_a_roll(step.table, groups_in_sight(step.table))
    _line_up(step, ranked)
    return ranked


def _line_up(step: Resolution, groups: list[Group]) -> None:
    order = tuple(who for group in groups for who in group.members)
    step.set_fight(phase="acting", initiative={}, chooser="", chose="", side_order=step.fight.sides, order=order)
    step.set_fight(kept_by=step.table.procedure.keeps_by)
    keep_following(step)


def _the_order(names: list[str]) -> str:
    return first_few(names, _MOST_NAMED) or "nobody can act"


def join_order(step: Resolution, who: str) -> None:
    """A newcomer acts last on their side, until a house rule finds them another place."""
    fight = step.fight
    if step.actor(who).sheet.is_object:
        return
    if fight.phase == "acting" and who not in fight.order and not step.table.hidden(who):
        side = fight.combatants[who].side
        sides = fight.side_order if side in fight.side_order else (*fight.side_order, side)
        earlier = sides[: sides.index(side) + 1]
        ahead = [at for at, other in enumerate(fight.order, 1) if fight.combatants[other].side in earlier]
        step.set_fight(side_order=sides)
        move_to(step, [who], max(ahead, default=0))
        if step.table.procedure.rule:
            step.set_combatant(who, late="joined")
        step.set_turn(who, passes=max(step.table.turn(who).passes, fight.pass_number - 1))


def leave_order(step: Resolution, who: str) -> None:
    fight = step.fight
    step.set_fight(
        order=tuple(other for other in fight.order if other != who),
        interrupt="" if fight.interrupt == who else fight.interrupt,
    )


def reveal(step: Resolution, who: str) -> None:
    """Whoever gives themselves away gives away the craft that they are aboard."""
    before = step.table
    if before.hidden(who):
        for giveaway in filter(None, (who, step.fight.combatants[who].aboard)):
            step.set_combatant(giveaway, hidden=False)
            spot(step, giveaway)
        come_into_sight(step, before)


def spot(step: Resolution, who: str) -> None:
    """Players see them, fog or no fog, until they move."""
    place = step.fight.combatants[who]
    if place.unseen:
        step.set_combatant(who, unseen=False, spotted=place.position)


def come_into_sight(step: Resolution, before: Table) -> None:
    """Whoever was hidden or absent before, and is in sight now, gets their name and their place in the order."""
    known = before.fight.combatants if before.fight else {}
    places = step.fight.combatants
    come = [who for who in places if (who not in known or before.hidden(who)) and not step.table.hidden(who)]
    if come:
        number_as_seen(step, set(come))
    for who in step.fight.as_joined(come):
        join_order(step, who)
        if who in known and step.fight.combatants[who].late:
            step.set_combatant(who, late="revealed")


def _begin_turns(step: Resolution, sides: list[str], chose: str) -> None:
    procedure, bought = step.table.procedure, step.fight.order
    # A side that had nobody to beat has settled nothing for later rounds.
    kept_by = procedure.keeps_by if procedure.by_side and len(sides) > 1 else ""
    sides += [side for side in step.fight.sides if side not in sides]
    order = tuple(who for side in sides for who in by_perception(step.table, side))
    step.set_fight(phase="acting", side_order=tuple(sides), order=order, chose=chose, kept_by=kept_by)
    keep_following(step)
    # Whoever bought the top of the order while the winner was choosing keeps it.
    move_to(step, [who for who in bought if who in order], 0)


def pass_the_choice(step: Resolution) -> None:
    """The winner is no longer there to choose. The next of their side does, or else the sides go as they rolled."""
    side = step.fight.side_order[0]
    if chooser := rollers(step.table).get(side):
        step.set_fight(chooser=chooser)
        step.tell(f"{step.actor(chooser).name} now chooses first or last.", about=[chooser])
    else:
        step.set_fight(chooser="")
        _begin_turns(step, list(step.fight.side_order), "")
        step.tell("Nobody is left to choose first or last, so the sides act in the order of their rolls.")


class ChooseOrder(Action, frozen=True):
    kind = "choose-order"
    correctable = ("choice",)
    for_players = True
    moves_on = True

    choice: Literal["first", "last"] = "first"

    def check(self, step: Resolution) -> None:
        fight = step.fight
        if fight.phase != "choosing":
            raise Refusal("First or last has been chosen already.")
        if self.who != fight.chooser and (self.who or not step.inputs.by_gm):
            raise Refusal("First or last is for the winner of initiative to choose.")

    def resolve(self, step: Resolution) -> None:
        winner, *others = step.fight.side_order
        _begin_turns(step, [winner, *others] if self.choice == "first" else [*others, winner], self.choice)
        step.tell(f"{winner} will act {self.choice}.")
