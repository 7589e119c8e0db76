"""The turn's other actions: moving, stance, aiming, and handling weapons."""

import math
from typing import Literal

from rules.actor import Actor
from rules.armour import move_of
from rules.craft import crewed_by, with_handling
from rules.fight import Combatant
from rules.play import Play
from rules.reactions import piloting_pool
from rules.refusal import Refusal
from rules.sheet import WeaponKind
from rules.shots import armament, check_target
from rules.turns import TurnAction, able, acting_squad, on_turn, take_action
from rules.values import Coordinate, Metres, Name, counted

ALL_OUT = 4  # Moves that one action can cover


class Movement(TurnAction, frozen=True):
    """With `squad`, it is done by each member who can."""

    gm_fields = ("squad",)

    squad: bool = False

    def resolve(self, play: Play) -> None:
        play.in_encounter(self.who)
        self.check(play)
        squad = acting_squad(play.table, self.who) if self.squad else []
        members = [who for who in squad if self.suits(play.fight.combatants[who])] or [self.who]
        if len(members) == 1:
            self.perform(play, members[0])
            return
        with play.folded():
            deeds = dict.fromkeys(self.perform(play, who) for who in members)
        name = play.fight.combatants[self.who].squad
        play.tell(f"{name} ({len(members)}): each {' or '.join(deeds)}.", about=members, lead=True)

    def check(self, play: Play) -> None:
        on_turn(play, self.who)

    def suits(self, place: Combatant) -> bool:
        raise NotImplementedError

    def perform(self, play: Play, who: str) -> str:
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

    def perform(self, play: Play, who: str) -> str:
        actor, place = play.actor(who), play.fight.combatants[who]
        to = (self.x, self.y) if self.x is not None and self.y is not None else None
        if play.table.craft_of(who):
            craft = crewed_by(play.table, who, "pilot")
            with_handling(play.table, craft, piloting_pool(play.table, who))
            take_action(play, who, self.actions, any_order=True)
            if to:
                play.set_combatant(craft.id, position=to)
            return _tell(play, craft, "moves")
        if place.prone:
            raise Refusal(f"{actor.name} is prone, and must stand up to move.")
        move = move_of(play.switches, actor)
        metres = math.dist(place.position, to) if to and place.position else self.metres
        metres = move if metres is None else metres
        if metres > ALL_OUT * move:
            raise Refusal(f"One action covers at most {ALL_OUT} × Move, {ALL_OUT * move} m; this is {metres:.0f} m.")
        free = place.turn.moved + metres <= move / 2
        if free:
            play.set_turn(who, moved=place.turn.moved + metres)
        else:
            take_action(play, who, self.actions, any_order=True)
        play.set_combatant(who, position=to or place.position, braced=False, cover=0, aiming_at="", aimed_rounds=0)
        play.note("free: no more than half Move" if free else "an action: more than half Move")
        return _tell(play, actor, f"moves {round(metres, 1):g} m")


class Stance(Movement, frozen=True):
    kind = "stance"

    stance: Literal["stand", "prone", "brace"] = "stand"

    def check(self, play: Play) -> None:
        """Only standing up takes an action, and so waits for their turn."""
        (on_turn if self.stance == "stand" else able)(play, self.who)

    def suits(self, place: Combatant) -> bool:
        return place.prone or self.stance != "stand"

    def perform(self, play: Play, who: str) -> str:
        actor = play.actor(who)
        if self.stance == "stand":
            if not play.fight.combatants[who].prone:
                raise Refusal(f"{actor.name} is standing already.")
            take_action(play, who, self.actions, any_order=True)
            play.set_combatant(who, prone=False, braced=False)
        else:
            play.set_combatant(who, **{"prone" if self.stance == "prone" else "braced": True})
        return _tell(play, actor, {"stand": "stands up", "prone": "drops prone", "brace": "braces"}[self.stance])


def _tell(play: Play, actor: Actor, deed: str) -> str:
    play.tell(f"{actor.name} {deed}.", about=[actor.id])
    return deed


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
