"""Everything that the rules can see or change."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from rules.base.durations import ROUND
from rules.base.switches import Switches
from rules.base.values import Value
from rules.state.actor import Actor, Habits
from rules.state.carrying import ability_clauses
from rules.state.fight import Combatant, Fight, Point, Station, Turn
from rules.state.flight import Flight
from rules.state.health import Wound
from rules.state.procedure import BY_THE_BOOK, Procedure, procedure_under
from rules.state.rule import Gift, Rule, clauses_in_force
from rules.state.sheet import FISTS, Scale
from rules.state.tracks import HEALTHY, Rung, TrackInForce, roles_of, track_for
from rules.state.walls import Door, Wall

_NO_TURN = Turn()
_NO_FLIGHT = Flight()


class Contact(Value, frozen=True):
    who: str
    by: str
    name: str
    history: str = ""
    reason: str = ""
    status: Literal["asked", "accepted", "declined"] = "asked"
    actor: str = ""


class Adventure(Value, frozen=True):
    name: str = "The first adventure"
    contacts: tuple[Contact, ...] = ()
    over: bool = False  # and the next has yet to begin


class Table(Value, frozen=True):
    switches: Switches
    actors: dict[str, Actor] = {}
    clock: int = 0
    fight: Fight | None = None
    encounter: str = ""  # the one on everyone's screen; `fight` may be another, being prepared
    adventures: tuple[Adventure, ...] = ()
    real_dice: bool = True
    house_rules: tuple[Rule, ...] = ()  # on top of those that the switches choose
    # By actor, the options ticked for the action being resolved, with their amounts. It is empty between actions.
    ticked: dict[str, dict[str, int]] = {}
    walls: dict[str, Wall] = {}  # the fight's, by their keys. They are stored apart from it

    @property
    def clauses(self) -> tuple[Rule, ...]:
        """Those of the house rules that are on, and are for everyone."""
        return clauses_in_force(self.house_rules) if self.house_rules else ()

    @property
    def procedure(self) -> Procedure:
        """For initiative."""
        return procedure_under(self.house_rules) if self.house_rules else BY_THE_BOOK

    @property
    def adventure(self) -> Adventure:
        return self.adventures[-1] if self.adventures else Adventure()

    def combatant(self, who: str) -> Combatant | None:
        """Their place in a fight that is under way."""
        return self.fight.combatants.get(who) if self.fight and self.fight.running else None

    def with_combatant(self, who: str, **changes: Any) -> "Table":
        """The same table for someone outside the encounter, so that rules read the same in and out of a fight."""
        fight = self.fight
        if not (fight and who in fight.combatants):
            return self
        return self.but(fight=fight.but(combatants=fight.combatants | {who: fight.combatants[who].but(**changes)}))

    def with_turn(self, who: str, turn: Turn) -> "Table":
        return self.with_combatant(who, turn=turn) if self.combatant(who) else self

    def at_hand(self, who: str, other: str) -> bool:
        """Someone in a fight can lay hands only on what is in it too."""
        return not self.combatant(who) or bool(self.combatant(other))

    def turn(self, who: str) -> Turn:
        combatant = self.combatant(who)
        return combatant.turn if combatant else _NO_TURN

    def ticks(self, who: str) -> dict[str, int]:
        """The options that they have ticked, for this action or for the round, by `pool_key`."""
        lasting = self.turn(who).ticked
        return lasting | self.ticked[who] if who in self.ticked else lasting

    def habits(self, who: str) -> Habits:
        """What their choices start from. A weapon in hand follows them into another fight, but not how they fought."""
        habits, place = self.actors[who].habits, self.combatant(who)
        if not (place and place.has_declared):
            habits = habits.but(actions=1)
        if not (place and place.has_attacked):
            habits = habits.but(weapon="" if habits.weapon == FISTS.id else habits.weapon, band="", cover=0, mode="")
        return habits

    def out(self, who: str) -> str:
        """Marked down or fled. That ends with the fight, but for an extra, who has no life beyond it."""
        fight = self.fight
        if not fight or who not in fight.combatants or (fight.phase == "ended" and not self.actors[who].extra):
            return ""
        place = fight.combatants[who]
        carried_off = place.aboard and fight.combatants[place.aboard].out == "fled"
        return place.out or ("fled" if carried_off else "")

    def rules_on(self, actor: Actor) -> Sequence[Rule]:
        """The clauses of their effects and abilities."""
        abilities = ability_clauses(self.house_rules, actor)
        return [*actor.condition.rules_at(self.clock), *abilities] if actor.condition.effects else abilities

    def grants(self, actor: Actor, gift: Gift) -> bool:
        return any(gift in rule.grant for rule in (*self.rules_on(actor), *self.clauses))

    def track(self, actor: Actor) -> TrackInForce:
        carried = tuple(rule for rule in self.rules_on(actor) if rule.track)
        return track_for(self.switches, self.house_rules, roles_of(actor), carried)

    def rung(self, actor: Actor) -> Rung:
        """Their level on the wound track."""
        return self.track(actor).rung_of(actor.condition) if actor.condition.wound else HEALTHY

    def stuns_costing(self, actor: Actor) -> int:
        stuns = actor.condition.stuns
        return actor.condition.stuns_within(self.track(actor).stun_costs_for, self.clock) if stuns else 0

    def stuns_counted(self, actor: Actor) -> int:
        stuns = actor.condition.stuns
        return actor.condition.stuns_within(self.track(actor).stun_counts_for, self.clock) if stuns else 0

    def helpless(self, who: str) -> str:
        """Why they can do nothing, or "" if they can."""
        if out := self.out(who):
            return "out of the fight" if out == "fled" else "down"
        actor = self.actors[who]
        condition = actor.condition
        if actor.sheet.craft:
            return "destroyed" if actor.finished else ""
        if actor.sheet.is_object:
            return "destroyed" if actor.finished else "an object"
        if actor.finished:
            return "dead" if condition.wound is Wound.KILLED else "down"
        if condition.shut_down:
            return "shut down"
        if condition.bacta_until is not None:
            return "in bacta"
        felled = bool(condition.wound) and self.rung(actor).acts == "never"
        if not (felled or condition.wakes_at is not None) or self.stays_up(actor):
            return ""
        return self.rung(actor).name if felled else "unconscious"

    def fallen(self, who: str) -> bool:
        """Helpless, and not merely an object that still stands."""
        actor = self.actors[who]
        return actor.finished or bool(self.out(who) if actor.sheet.is_object else self.helpless(who))

    def stays_down(self, who: str) -> bool:
        """Helpless, with no chance left to rise and no Control Pain about to take hold."""
        if not self.helpless(who):
            return False
        actor = self.actors[who]
        may_rise = actor.condition.last_gasp and not (actor.finished or self.out(who))
        return not may_rise and bool(self.but(clock=self.clock + ROUND).helpless(who))

    def stays_up(self, actor: Actor) -> bool:
        return self.grants(actor, "wakefulness") or self.grants(actor, "last action")

    def takes_turns(self, who: str) -> bool:
        """Able, and not a craft that leaves the acting to its crew."""
        craft = self.actors[who].sheet.craft
        return not self.helpless(who) and (not craft or (craft.stock_crew and not self.pilot(who)))

    def secret(self, who: str) -> bool:
        """Players know their own characters, and whoever is in plain sight in a fight that has started."""
        fight = self.fight if self.fight and self.fight.phase != "prepared" else None
        combatant = fight.combatants.get(who) if fight else None
        return self.hidden(who) if combatant else not (who in self.actors and self.actors[who].player)

    def hidden(self, who: str) -> bool:
        """Marked so by the GM or lost in the fog, or aboard a craft that is."""
        places = self.fight.combatants if self.fight else {}
        if not (place := places.get(who)):
            return False
        token = places[place.aboard] if place.aboard else place
        return place.hidden or token.hidden or token.unseen

    def out_of_sight(self, who: str) -> bool:
        """Hidden by the fog alone."""
        places = self.fight.combatants if self.fight else {}
        return self.hidden(who) and not (places[who].hidden or places[places[who].aboard or who].hidden)

    def pilot(self, craft: str) -> str:
        """A stock crew in plain sight flies on, or its lost turn would give away whoever is hiding at the helm."""
        figures = self.actors[craft].sheet.craft
        watched = figures and figures.stock_crew and not self.hidden(craft)
        return next((who for who in self.at_station(craft, "pilot") if not (watched and self.hidden(who))), "")

    def at_station(self, craft: str, station: Station) -> list[str]:
        fight = self.fight
        return [who for who in fight.crew(craft) if fight.combatants[who].station == station] if fight else []

    def sides_in_sight(self) -> list[str]:
        assert self.fight
        seen = {place.side for who, place in self.fight.combatants.items() if not self.hidden(who)}
        return [side for side in self.fight.sides if side in seen]

    def flight(self, craft: str) -> Flight:
        place = self.fight.combatants.get(craft) if self.fight else None
        return place.flight if place else _NO_FLIGHT

    def shares_the_work(self, actor: Actor) -> bool:
        """A capital ship's stock crew are many, so one station's action costs another no dice."""
        return bool(actor.sheet.craft) and self.switches.ship_crews and actor.sheet.scale.code >= Scale.CAPITAL.code

    def side_numbers(self) -> dict[str, int]:
        """For colours and places on the map. They go in the order first seen, so a hidden side shifts no other."""
        assert self.fight
        sides = self.fight.sides
        ranked = dict.fromkeys((*sides[:1], *self.fight.sides_seen, *self.sides_in_sight(), *sides))
        return {side: number for number, side in enumerate(side for side in ranked if side in sides)}

    def craft_of(self, who: str) -> Actor | None:
        """The craft that they are aboard, or that they are."""
        combatant = self.combatant(who)
        actor = self.actors[combatant.aboard if combatant and combatant.aboard else who]
        return actor if actor.sheet.craft else None

    def door(self, key: str) -> Door:
        assert self.fight
        return self.fight.doors.get(key) or Door(open=self.walls[key].open)

    def position(self, who: str) -> Point | None:
        if not (self.fight and self.fight.mapped and who in self.fight.combatants):
            return None
        combatant = self.fight.combatants[who]
        return self.fight.combatants[combatant.aboard].position if combatant.aboard else combatant.position

    def spot(self, who: str) -> Point | None:
        """Their position on the map. In a chase without one, their place on the track, which is the x axis."""
        fight = self.fight
        if not (fight and fight.chase and who in fight.combatants) or fight.mapped:
            return self.position(who)
        at = fight.combatants[fight.combatants[who].aboard or who].position
        return (at[0], 0) if at else None

    def distance(self, who: str, other: str) -> float | None:
        here, there = self.spot(who), self.spot(other)
        return math.dist(here, there) if here and there else None
