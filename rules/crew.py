"""Boarding a craft, taking a station, and angling its shields."""

from itertools import count

from rules.actor import Actor
from rules.codes import ZERO, DieCode
from rules.condition import Wear
from rules.craft import crewed_by, figures, ionization, shields
from rules.damage import harm_aboard
from rules.fight import Station
from rules.play import Action, Play
from rules.pools import roll_skill, skill_pool
from rules.refusal import Refusal
from rules.sheet import ARCS
from rules.story import Result
from rules.switches import Level, level_name
from rules.table import Table
from rules.turns import TurnAction, take_action
from rules.values import counted, listed

_STEP = 3  # metres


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
            disembark(play, self.who)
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
        swap = ""
        if self.station == "pilot" and (pilot := play.table.pilot(self.craft)):
            swapped = place.station if place.aboard == self.craft else "passenger"
            play.set_combatant(pilot, station=swapped)
            if not play.table.secret(pilot):
                swap = f", and {play.actor(pilot).name} moves to the {swapped} station"
        play.set_combatant(self.who, aboard=self.craft, station=self.station, prone=False, braced=False)
        play.tell(f"{actor.name} takes the {self.station} station of {craft.name}{swap}.", about=[self.who, self.craft])


class Abandon(Action, frozen=True):
    """Everyone is out of a destroyed craft. The GM says whether its end reaches them."""

    kind = "abandon"

    harmed: bool = False

    def resolve(self, play: Play) -> None:
        craft = play.in_encounter(self.who)
        if craft not in wrecks(play.table):
            raise Refusal(f"{craft.name} is no wreck with anyone left aboard.")
        play.tell(f"{craft.name} is abandoned.", about=[self.who], lead=True)
        if self.harmed:
            harm_aboard(play, craft, Wear.DESTROYED)
        for who in play.fight.crew(self.who):
            disembark(play, who)


def wrecks(table: Table) -> list[Actor]:
    """The destroyed craft that still have someone aboard whose fate is open."""
    places = table.fight.combatants if table.fight else {}
    manned = dict.fromkeys(p.aboard for who, p in places.items() if p.aboard and not table.actors[who].finished)
    return [table.actors[craft] for craft in manned if table.actors[craft].finished]


def disembark(play: Play, who: str) -> None:
    """On the map they stand beside the craft, where its token does not hide theirs."""
    at, taken = play.table.position(who), {place.position for place in play.fight.combatants.values()}
    spots = ((at[0] + _STEP * steps, at[1] + _STEP) for steps in count()) if at else ()
    position = next((spot for spot in spots if spot not in taken), None)
    play.set_combatant(who, aboard="", station="passenger", position=position)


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
