"""Moving, and changing stance."""

import math
from collections.abc import Iterator
from typing import Literal

from rules.base.refusal import Refusal
from rules.base.values import Coordinate, Metres
from rules.core.craft import crewed_by
from rules.core.piloting import piloting_pool, with_handling
from rules.core.turns import TurnAction, able, acting_squad, on_turn, take_action
from rules.engine.action import Button
from rules.engine.modifiers import figure_for
from rules.engine.permission import forbidden, permit
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.table import Table

ALL_OUT = 4  # Moves that one action can cover


def move_of(table: Table, actor: Actor) -> int:
    return figure_for(table, actor, "move", actor.sheet.move)


class Movement(TurnAction, frozen=True):
    """With `squad`, it is done by each member who can."""

    gm_fields = ("squad",)

    squad: bool = False

    def check(self, step: Resolution) -> None:
        step.in_encounter(self.who)
        (on_turn if self.waits_for_turn else able)(step, self.who)
        for who in self._members(step):
            self.check_member(step, who)

    def resolve(self, step: Resolution) -> None:
        members = self._members(step)
        if len(members) == 1:
            self.perform(step, members[0])
            return
        with step.folded():
            deeds = dict.fromkeys(self.perform(step, who) for who in members)
        name = step.fight.combatants[self.who].squad
        step.tell(f"{name} ({len(members)}): each {' or '.join(deeds)}.", about=members, lead=True)

    def _members(self, step: Resolution) -> list[str]:
        squad = acting_squad(step.table, self.who) if self.squad else []
        return [who for who in squad if self.suits(step, who)] or [self.who]

    @property
    def waits_for_turn(self) -> bool:
        return True

    def check_member(self, step: Resolution, who: str) -> None:
        raise NotImplementedError

    def suits(self, step: Resolution, who: str) -> bool:
        raise NotImplementedError

    def perform(self, step: Resolution, who: str) -> str:
        """Returns what they did."""
        raise NotImplementedError


class Move(Movement, frozen=True):
    """By a distance, to a point on the map, or, with neither, a full move."""

    kind = "move"
    correctable = ("actions", "metres")

    metres: Metres | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None

    @classmethod
    def buttons(cls, table: Table, actor: Actor) -> Iterator[Button]:
        if not table.combatant(actor.id):
            return
        if table.craft_of(actor.id):
            yield from _alone_or_together("Fly: an action", cls(actor.id))
            return
        move = move_of(table, actor)
        yield from _alone_or_together("Half Move: free", cls(actor.id, metres=move / 2))
        yield from _alone_or_together(f"Full Move, {move} m: an action", cls(actor.id))

    def suits(self, step: Resolution, who: str) -> bool:
        held = forbidden(step.table, step.actor(who), "move")
        return not (held or step.fight.combatants[who].prone) and self.x is None

    def check_member(self, step: Resolution, who: str) -> None:
        permit(step.table, step.actor(who), "move")
        if step.table.craft_of(who):
            with_handling(step.table, crewed_by(step.table, who, "pilot"), piloting_pool(step.table, who))
        elif step.fight.combatants[who].prone:
            raise Refusal(f"{step.actor(who).name} is prone, and must stand up to move.")

    def perform(self, step: Resolution, who: str) -> str:
        actor, place = step.actor(who), step.fight.combatants[who]
        to = (self.x, self.y) if self.x is not None and self.y is not None else None
        if craft := step.table.craft_of(who):
            take_action(step, who, self.actions, any_order=True)
            if to:
                step.set_combatant(craft.id, position=to)
            return _tell(step, craft, "moves")
        move = move_of(step.table, actor)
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

    @classmethod
    def buttons(cls, table: Table, actor: Actor) -> Iterator[Button]:
        place = table.combatant(actor.id)
        if not place or table.craft_of(actor.id):
            return
        yield from _alone_or_together("Stand up: an action", cls(actor.id, stance="stand"))
        alone, together = _alone_or_together("Drop prone: free", cls(actor.id, stance="prone"))
        yield from [together] if place.prone else [alone, together]
        if not place.braced:
            yield from _alone_or_together("Brace: free", cls(actor.id, stance="brace"))

    @property
    def waits_for_turn(self) -> bool:
        """Only standing up takes an action."""
        return self.stance == "stand"

    def check_member(self, step: Resolution, who: str) -> None:
        if self.stance == "stand" and not step.fight.combatants[who].prone:
            raise Refusal(f"{step.actor(who).name} is standing already.")

    def suits(self, step: Resolution, who: str) -> bool:
        return step.fight.combatants[who].prone or self.stance != "stand"

    def perform(self, step: Resolution, who: str) -> str:
        actor = step.actor(who)
        if self.stance == "stand":
            take_action(step, who, self.actions, any_order=True)
            step.set_combatant(who, prone=False, braced=False)
        else:
            step.set_combatant(who, **{"prone" if self.stance == "prone" else "braced": True})
        return _tell(step, actor, {"stand": "stands up", "prone": "drops prone", "brace": "braces"}[self.stance])


def _alone_or_together(label: str, action: Movement) -> tuple[Button, Button]:
    return Button(label, action, "move"), Button(label, action.but(squad=True), "squad move")


def _tell(step: Resolution, actor: Actor, deed: str) -> str:
    step.tell(f"{actor.name} {deed}.", about=[actor.id])
    return deed
