"""Angling a craft's shields, on one's turn or as a reaction, and lowering its particle shields."""

from collections.abc import Iterable

from rules.attack.reactions import React
from rules.base.codes import ZERO, DieCode
from rules.base.levels import Level, level_name
from rules.base.refusal import Refusal
from rules.base.words import counted, listed
from rules.core.craft import crewed_by, figures, ionization, is_starship, shields
from rules.core.crews import check_station, short_crew_penalty, use_station
from rules.core.shielding import on_each_of, shields_on_arcs, thinning
from rules.core.skill_pools import roll_skill, rollable, skill_pool
from rules.core.turns import TurnAction, able, take_action
from rules.dice.pools import Pool, RollKind
from rules.engine.action import Action
from rules.engine.amounts import with_shifts
from rules.engine.numbers import cost_of
from rules.engine.permission import permit
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.results import Code, Result
from rules.state.sheet import ARCS
from rules.state.table import Table


def _shielded_craft(table: Table, who: str) -> Actor:
    """The pilot of a craft with nobody at the shields reaches across."""
    fight, place = table.fight, table.combatant(who)
    crew = (
        [each for each in fight.crew(place.aboard) if table.secret(each) == table.secret(who)]
        if fight and place
        else []
    )
    manned = fight and any(fight.combatants[each].station == "shields" for each in crew)
    return crewed_by(table, who, "shields", *([] if manned else ["pilot"]))


def shield_dice(table: Table, craft: Actor) -> DieCode:
    return max(shields(craft) - ionization(craft, table.clock), ZERO)


def shields_number(table: Table, craft: Actor, arcs: int) -> tuple[int, str]:
    """The number for this many arcs, and its reasons."""
    level, penalty = Level.EASY + arcs - 1, short_crew_penalty(craft)
    reasons = f"{counted(arcs, 'arc')}: {level_name(level)}" + (f" · short crew +{penalty}" if penalty else "")
    return table.switches.difficulty(level) + penalty, reasons


def shields_pool(table: Table, who: str) -> Pool:
    return skill_pool(table, who, figures(_shielded_craft(table, who)).shields_skill)


def _check_shields(step: Resolution, who: str) -> Actor:
    actor, craft = step.named(who), _shielded_craft(step.table, who)
    if not shields(craft):
        raise Refusal(f"{craft.name} has no shields to angle.")
    if step.table.shares_the_work(actor):
        check_station(step.table, craft, "shields", "its shields")
    return craft


def _split(order: "AngleShields | ReactWithShields") -> dict[str, DieCode]:
    return {arc: code for arc in ARCS if (code := getattr(order, arc))}


def _angle(step: Resolution, who: str, arcs: dict[str, DieCode], pool: Pool) -> None:
    actor, craft = step.actor(who), _shielded_craft(step.table, who)
    available = shield_dice(step.table, craft)
    if not arcs or min(arcs.values()) < ZERO:
        raise Refusal("Put shield dice on at least one arc.")
    if thins := thinning(step.table, craft):
        if not (each := on_each_of(step.table, craft, len(arcs), thins[0])):
            raise Refusal(f"Over {counted(len(arcs), 'arc')}, nothing is left of {craft.name}'s shields ({thins[1]}).")
        arcs = dict.fromkeys(arcs, each)
        step.note_figures(craft.id, f"{thins[1]}: {each.shown} on each arc")
    elif (total := sum(arcs.values(), ZERO)) > available:
        raise Refusal(f"{craft.name} has {available.shown} of shields to split; that is {total.shown}.")
    if step.table.shares_the_work(actor):
        use_station(step, craft, "shields")
    needed, reasons = with_shifts(step.switches, pool, *shields_number(step.table, craft, len(arcs)))
    rolled = roll_skill(step, who, "shields", pool, needed, reasons)
    result = Result.of(Code.FAILURE, "Shields stay as they were")
    if rolled >= needed:
        step.set_hull(craft.id, arcs={arc: code.in_pips for arc, code in arcs.items()})
        result = Result.of(Code.SUCCESS, f"Shields: {listed(list(arcs))}")
    step.tell(f"{actor.name} angles the shields: {rolled} against {needed}.", result, about=[craft.id])


class AngleShields(TurnAction, frozen=True):
    kind = "shields"

    front: DieCode = ZERO
    left: DieCode = ZERO
    right: DieCode = ZERO
    back: DieCode = ZERO

    def check(self, step: Resolution) -> None:
        _check_shields(step, self.who)
        super().check(step)

    def resolve(self, step: Resolution) -> None:
        _angle(step, self.who, _split(self), pay_on_turn(step, self.who, self.actions))


def pay_on_turn(step: Resolution, who: str, actions: int) -> Pool:
    take_action(step, who, actions, cost=cost_of(step.table, who, "angling shields"))
    return shields_pool(step.table, who)


def pay_to_react(step: Resolution, who: str) -> Pool:
    """It counts as one more action, as a dodge does. Returns the dice."""
    turn, cost = step.table.turn(who), cost_of(step.table, who, "a reaction")
    step.set_combatant(who, turn=turn.but(added=turn.added + cost, committed=""), aiming_at="", aimed_rounds=0)
    pool = shields_pool(step.table, who)
    if turn.untouched and not turn.rolled and not step.switches.first_reaction_costs:
        step.set_turn(who, added=0)
    return pool


class ReactWithShields(Action, frozen=True):
    """At any time before an attack is rolled, even while the pilot is being asked about it."""

    kind = "react-shields"
    for_players = True
    takes_force_point = True

    front: DieCode = ZERO
    left: DieCode = ZERO
    right: DieCode = ZERO
    back: DieCode = ZERO

    def check_in_time(self, rolled: Iterable[tuple[str, RollKind]]) -> None:
        React().check_in_time(rolled)

    def check(self, step: Resolution) -> None:
        actor, table, place = able(step, self.who), step.table, step.table.combatant(self.who)
        craft = _check_shields(step, self.who)
        if not place or not table.takes_turns(self.who):
            raise Refusal("Reactions are made in a fight, by a craft's crew.")
        permit(table, actor, "react")
        if place.surprised and not table.grants(actor, "alertness"):
            raise Refusal(f"{actor.name} is surprised, and cannot react until attacked once.")
        if place.turn.leaves_no_reaction:
            raise Refusal(f"{actor.name} can make no new reaction this round.")
        if _split(self) and _split(self) == {a: code for a, code in shields_on_arcs(table, craft).items() if code}:
            raise Refusal("The shields are angled that way already.")
        rollable(actor, pay_to_react(step.trial(), self.who))

    def resolve(self, step: Resolution) -> None:
        _angle(step, self.who, _split(self), pay_to_react(step, self.who))


class ParticleShields(TurnAction, frozen=True):
    """They are lowered to launch or take in a craft."""

    kind = "particle-shields"

    lowered: bool = True

    def check(self, step: Resolution) -> None:
        super().check(step)
        craft = _shielded_craft(step.table, self.who)
        if not (is_starship(craft) and step.table.combatant(self.who)):
            raise Refusal("Only a starship in a fight has particle shields to work.")
        if step.table.flight(craft.id).unshielded == self.lowered:
            raise Refusal(f"{craft.name}'s particle shields are {'down' if self.lowered else 'up'} already.")

    def resolve(self, step: Resolution) -> None:
        actor, craft = take_action(step, self.who, self.actions), _shielded_craft(step.table, self.who)
        step.set_flight(craft.id, unshielded=self.lowered)
        if self.lowered:
            step.note("its hull resists with 2D less")
        step.tell(f"{actor.name} {'lowers' if self.lowered else 'raises'} the particle shields.", about=[craft.id])
