"""Moving, and changing stance."""

import math
from typing import Literal

from rules.base.refusal import Refusal
from rules.base.values import Coordinate, Metres
from rules.core.armour import move_of
from rules.core.craft import crewed_by
from rules.core.piloting import piloting_pool, with_handling
from rules.core.turns import TurnAction, able, acting_squad, on_turn, take_action
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.fight import Combatant

ALL_OUT = 4  # Moves that one action can cover


class Movement(TurnAction, frozen=True):
    """With `squad`, it is done by each member who can."""

    gm_fields = ("squad",)

    squad: bool = False

    def resolve(self, step: Resolution) -> None:
        step.in_encounter(self.who)
        self.check(step)
        squad = acting_squad(step.table, self.who) if self.squad else []
        members = [who for who in squad if self.suits(step.fight.combatants[who])] or [self.who]
        if len(members) == 1:
            self.perform(step, members[0])
            return
        with step.folded():
            deeds = dict.fromkeys(self.perform(step, who) for who in members)
        name = step.fight.combatants[self.who].squad
        step.tell(f"{name} ({len(members)}): each {' or '.join(deeds)}.", about=members, lead=True)

    def check(self, step: Resolution) -> None:
        on_turn(step, self.who)

    def suits(self, place: Combatant) -> bool:
        raise NotImplementedError

    def perform(self, step: Resolution, who: str) -> str:
        """Returns what they did."""
        raise NotImplementedError


class Move(Movement, frozen=True):
    """By a distance, to a point on the map, or, with neither, a full move."""

    kind = "move"

    metres: Metres | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None

    def suits(self, place: Combatant) -> bool:
        return not place.prone and self.x is None

    def perform(self, step: Resolution, who: str) -> str:
        actor, place = step.actor(who), step.fight.combatants[who]
        to = (self.x, self.y) if self.x is not None and self.y is not None else None
        if step.table.craft_of(who):
            craft = crewed_by(step.table, who, "pilot")
            with_handling(step.table, craft, piloting_pool(step.table, who))
            take_action(step, who, self.actions, any_order=True)
            if to:
                step.set_combatant(craft.id, position=to)
            return _tell(step, craft, "moves")
        if place.prone:
            raise Refusal(f"{actor.name} is prone, and must stand up to move.")
        move = move_of(step.switches, actor)
        metres = math.dist(place.position, to) if to and place.position else self.metres
        metres = move if metres is None else metres
        if metres > ALL_OUT * move:
            raise Refusal(f"One action covers at most {ALL_OUT} × Move, {ALL_OUT * move} m; this is {metres:.0f} m.")
        free = place.turn.moved + metres <= move / 2
        if free:
            step.set_turn(who, moved=place.turn.moved + metres)
        else:
            take_action(step, who, self.actions, any_order=True)
        step.set_combatant(who, position=to or place.position, braced=False, cover=0, aiming_at="", aimed_rounds=0)
        step.note("free: no more than half Move" if free else "an action: more than half Move")
        return _tell(step, actor, f"moves {round(metres, 1):g} m")


class Stance(Movement, frozen=True):
    kind = "stance"

    stance: Literal["stand", "prone", "brace"] = "stand"

    def check(self, step: Resolution) -> None:
        """Only standing up takes an action, and so waits for their turn."""
        (on_turn if self.stance == "stand" else able)(step, self.who)

    def suits(self, place: Combatant) -> bool:
        return place.prone or self.stance != "stand"

    def perform(self, step: Resolution, who: str) -> str:
        actor = step.actor(who)
        if self.stance == "stand":
            if not step.fight.combatants[who].prone:
                raise Refusal(f"{actor.name} is standing already.")
            take_action(step, who, self.actions, any_order=True)
            step.set_combatant(who, prone=False, braced=False)
        else:
            step.set_combatant(who, **{"prone" if self.stance == "prone" else "braced": True})
        return _tell(step, actor, {"stand": "stands up", "prone": "drops prone", "brace": "braces"}[self.stance])


def _tell(step: Resolution, actor: Actor, deed: str) -> str:
    step.tell(f"{actor.name} {deed}.", about=[actor.id])
    return deed
