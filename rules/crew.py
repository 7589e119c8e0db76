"""Boarding a craft, taking a station, and angling its shields."""

from rules.actor import Actor
from rules.codes import ZERO, DieCode
from rules.craft import crewed_by, figures, ionization, shields
from rules.fight import Station
from rules.play import Play
from rules.pools import roll_skill, skill_pool
from rules.refusal import Refusal
from rules.sheet import ARCS
from rules.story import Result
from rules.switches import Level, level_name
from rules.table import Table
from rules.turns import TurnAction, take_action
from rules.values import counted, listed


class Board(TurnAction, frozen=True):
    """Board, change station, or, with no craft, leave. It is an action unless the GM says it is `free`."""

    kind = "board"
    gm_fields = ("free",)

    craft: str = ""
    station: Station = "passenger"
    free: bool = False

    def resolve(self, play: Play) -> None:
        actor = play.in_encounter(self.who)
        place = play.fight.combatants[self.who]
        if actor.sheet.craft:
            raise Refusal("Only characters go aboard.")
        if not self.free:
            take_action(play, self.who, self.actions)
        if not self.craft:
            if not place.aboard:
                raise Refusal(f"{actor.name} is not aboard a craft.")
            play.set_combatant(self.who, aboard="", station="passenger", position=play.table.position(self.who))
            play.tell(f"{actor.name} leaves {play.actor(place.aboard).name}.", about=[self.who, place.aboard])
            return
        craft = play.in_encounter(self.craft)
        figures(craft)
        if craft.finished:
            raise Refusal(f"{craft.name} is destroyed.")
        if (place.aboard, place.station) == (self.craft, self.station):
            raise Refusal(f"{actor.name} is there already.")
        if not play.inputs.by_gm and play.fight.combatants[self.craft].side != place.side:
            raise Refusal(f"{craft.name} is on another side. The GM says who gets aboard it.")
        if self.station == "pilot" and (pilot := play.table.pilot(self.craft)):
            swapped = place.station if place.aboard == self.craft else "passenger"
            play.set_combatant(pilot, station=swapped)
            if not play.table.secret(pilot):
                play.note(f"{play.actor(pilot).name} moves to the {swapped} station")
        play.set_combatant(self.who, aboard=self.craft, station=self.station, prone=False, braced=False)
        play.tell(f"{actor.name} takes the {self.station} station of {craft.name}.", about=[self.who, self.craft])


def angles_shields(table: Table, who: str) -> bool:
    try:
        return bool(shields(_shielded_craft(table, who)))
    except Refusal:
        return False


def _shielded_craft(table: Table, who: str) -> Actor:
    """The pilot of a craft with nobody at the shields reaches across."""
    fight, place = table.fight, table.combatant(who)
    manned = fight and place and any(fight.combatants[each].station == "shields" for each in fight.crew(place.aboard))
    return crewed_by(table, who, "shields", *([] if manned else ["pilot"]))


class AngleShields(TurnAction, frozen=True):
    kind = "shields"

    front: DieCode = ZERO
    left: DieCode = ZERO
    right: DieCode = ZERO
    back: DieCode = ZERO

    def resolve(self, play: Play) -> None:
        actor = take_action(play, self.who, self.actions)
        craft = _shielded_craft(play.table, self.who)
        arcs: dict[str, DieCode] = {arc: code for arc in ARCS if (code := getattr(self, arc))}
        available = max(shields(craft) - ionization(craft, play.clock), ZERO)
        if not arcs or min(arcs.values()) < ZERO:
            raise Refusal("Put shield dice on at least one arc.")
        if (total := sum(arcs.values(), ZERO)) > available:
            raise Refusal(f"{craft.name} has {available} of shields to split; that is {total}.")
        level = Level.EASY + len(arcs) - 1
        needed, skill = play.switches.difficulty(level), figures(craft).shields_skill
        note = f"{counted(len(arcs), 'arc')}: {level_name(level)}"
        rolled = roll_skill(play, self.who, "shields", skill_pool(play.table, self.who, skill), needed, note)
        result = Result("Shields stay as they were", "hurt")
        if rolled >= needed:
            play.set_hull(craft.id, arcs={arc: code.in_pips for arc, code in arcs.items()})
            result = Result(f"Shields: {listed(list(arcs))}", "ok")
        play.tell(f"{actor.name} angles the shields: {rolled} against {needed}.", result, about=[craft.id])
