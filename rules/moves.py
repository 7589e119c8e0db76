"""The turn's other actions: moving, stance, aiming, and handling weapons."""

import math
from typing import Literal

from rules.armour import move_of
from rules.craft import crewed_by, with_handling
from rules.play import Play
from rules.reactions import piloting_pool
from rules.refusal import Refusal
from rules.sheet import WeaponKind
from rules.shots import armament, check_target
from rules.turns import TurnAction, able, on_turn, take_action
from rules.values import Coordinate, Metres, Name, counted

ALL_OUT = 4  # Moves that one action can cover


class Move(TurnAction, frozen=True):
    """By a distance, to a point on the map, or, with neither, a full move."""

    kind = "move"

    metres: Metres | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None

    def resolve(self, play: Play) -> None:
        play.in_encounter(self.who)
        actor, place = on_turn(play, self.who), play.fight.combatants[self.who]
        to = (self.x, self.y) if self.x is not None and self.y is not None else None
        if play.table.craft_of(self.who):
            craft = crewed_by(play.table, self.who, "pilot")
            with_handling(play.table, craft, piloting_pool(play.table, self.who))
            take_action(play, self.who, self.actions)
            if to:
                play.set_combatant(craft.id, position=to)
            play.tell(f"{craft.name} moves.", about=[craft.id])
            return
        if place.prone:
            raise Refusal(f"{actor.name} is prone, and must stand up to move.")
        move = move_of(play.switches, actor)
        metres = math.dist(place.position, to) if to and place.position else self.metres
        metres = move if metres is None else metres
        if metres > ALL_OUT * move:
            raise Refusal(f"One action covers at most {ALL_OUT} × Move, {ALL_OUT * move} m; this is {metres:.0f} m.")
        free = place.turn.moved + metres <= move / 2
        if free:
            play.set_turn(self.who, moved=place.turn.moved + metres)
        else:
            take_action(play, self.who, self.actions)
        play.set_combatant(self.who, position=to or place.position, braced=False, cover=0, aiming_at="", aimed_rounds=0)
        play.note("free: no more than half Move" if free else "an action: more than half Move")
        play.tell(f"{actor.name} moves {round(metres, 1):g} m.", about=[self.who])


class Stance(TurnAction, frozen=True):
    kind = "stance"

    stance: Literal["stand", "prone", "brace"] = "stand"

    def resolve(self, play: Play) -> None:
        play.in_encounter(self.who)
        actor, place = able(play, self.who), play.fight.combatants[self.who]
        if self.stance == "stand":
            if not place.prone:
                raise Refusal(f"{actor.name} is standing already.")
            take_action(play, self.who, self.actions)
            play.set_combatant(self.who, prone=False, braced=False)
        else:
            play.set_combatant(self.who, **{"prone" if self.stance == "prone" else "braced": True})
        verb = {"stand": "stands up", "prone": "drops prone", "brace": "braces"}[self.stance]
        play.tell(f"{actor.name} {verb}.", about=[self.who])


class Aim(TurnAction, frozen=True):
    kind = "aim"

    target: str = ""

    def resolve(self, play: Play) -> None:
        play.in_encounter(self.who)
        actor, place = on_turn(play, self.who), play.table.combatant(self.who)
        if not place:
            raise Refusal("The fight is not under way.")
        check_target(play, self.who, self.target, by_mount=bool(play.table.craft_of(self.who)))
        if place.turn.taken or place.turn.reactions or place.turn.moved:
            raise Refusal(f"Aiming takes the whole round, and {actor.name} has already done something in this one.")
        rounds = place.aimed_rounds + 1 if place.aiming_at == self.target else 1
        turn = place.turn.but(declared=1, taken=1, ended=True, committed="aiming")
        play.set_combatant(self.who, aiming_at=self.target, aimed_rounds=rounds, turn=turn)
        play.set_habits(self.who, targets=(self.target,))
        text = f"{actor.name} aims at {play.actor(self.target).name}: {counted(rounds, 'round')}."
        play.tell(text, about=[self.who, self.target])


class Draw(TurnAction, frozen=True):
    kind = "draw"

    weapon: str = ""

    def resolve(self, play: Play) -> None:
        actor = take_action(play, self.who, self.actions)
        weapon = actor.weapon(self.weapon)
        play.set_habits(self.who, weapon=weapon.id)
        play.tell(f"{actor.name} draws: {weapon.name}.", about=[self.who])


class Reload(TurnAction, frozen=True):
    kind = "reload"

    weapon: str = ""

    def resolve(self, play: Play) -> None:
        actor = take_action(play, self.who, self.actions)
        owner, weapon = armament(play.table, self.who, self.weapon)
        spent = owner.condition.spent
        if weapon.kind is WeaponKind.GRENADE:
            raise Refusal("Grenades are restocked between fights, not reloaded.")
        if not spent.get(weapon.id):
            raise Refusal(f"{weapon.name} is fully loaded.")
        play.set_condition(owner.id, spent={key: shots for key, shots in spent.items() if key != weapon.id})
        play.tell(f"{actor.name} reloads: {weapon.name}.", about=[self.who])


class OtherAction(TurnAction, frozen=True):
    """Anything that takes an action and no roll."""

    kind = "other"

    what: Name = ""

    def resolve(self, play: Play) -> None:
        actor = take_action(play, self.who, self.actions)
        play.tell(f"{actor.name}: {self.what}" if self.what else f"{actor.name} spends an action.", about=[self.who])
