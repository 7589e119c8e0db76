"""Boarding a craft, taking a station, and leaving it."""

from collections.abc import Iterator

from rules.base.refusal import Refusal
from rules.core.craft import figures
from rules.core.initiative import come_into_sight
from rules.core.reach import check_reach
from rules.core.turns import TurnAction, take_action
from rules.engine.action import Action, Button
from rules.engine.resolution import Resolution
from rules.flow.tokens import disembark
from rules.harm.damage import harm_aboard
from rules.state.actor import Actor
from rules.state.fight import Station
from rules.state.health import Wear
from rules.state.table import Table


class Board(TurnAction, frozen=True):
    """Board, change station, or, with no craft, leave. It is an action unless the GM says it is `free`."""

    kind = "board"
    gm_fields = ("free",)

    craft: str = ""
    station: Station = "passenger"
    free: bool = False

    @classmethod
    def buttons(cls, table: Table, actor: Actor) -> Iterator[Button]:
        place = table.combatant(actor.id)
        if place and place.aboard:
            yield Button(f"Leave {table.actors[place.aboard].name}", cls(actor.id), "craft")

    def check(self, step: Resolution) -> None:
        actor = step.in_encounter(self.who)
        place = step.fight.combatants[self.who]
        if actor.sheet.craft:
            raise Refusal("Only characters go aboard.")
        if not self.free:
            super().check(step)
        if not self.craft:
            if not place.aboard:
                raise Refusal(f"{actor.name} is not aboard a craft.")
            return
        craft = step.in_encounter(self.craft)
        figures(craft)
        if craft.finished:
            raise Refusal(f"{craft.name} is destroyed.")
        if (place.aboard, place.station) == (self.craft, self.station):
            raise Refusal(f"{actor.name} is there already.")
        if not step.inputs.by_gm and step.fight.combatants[self.craft].side != place.side:
            raise Refusal(f"{craft.name} is on another side. The GM says who gets aboard it.")
        if step.table.out(self.craft) == "fled":
            raise Refusal(f"{craft.name} has fled.")
        if not self.free:
            check_reach(step, self.who, self.craft, "boarding")

    def resolve(self, step: Resolution) -> None:
        actor, place = step.actor(self.who), step.fight.combatants[self.who]
        if not self.free:
            take_action(step, self.who, self.actions)
        if not self.craft:
            disembark(step, self.who)
            step.tell(f"{actor.name} leaves {step.actor(place.aboard).name}.", about=[self.who, place.aboard])
            return
        craft, swap = step.actor(self.craft), ""
        _remember(step, self.who, self.craft, self.station)
        for pilot in step.table.at_station(self.craft, "pilot") if self.station == "pilot" else ():
            swapped = place.station if place.aboard == self.craft else "passenger"
            step.set_combatant(pilot, station=swapped)
            if not step.table.secret(pilot):
                swap = f", and {step.actor(pilot).name} moves to the {swapped} station"
        before = step.table
        step.set_combatant(self.who, aboard=self.craft, station=self.station, prone=False, braced=False, cover=0)
        come_into_sight(step, before)
        actor = step.actor(self.who)
        step.tell(f"{actor.name} takes the {self.station} station of {craft.name}{swap}.", about=[self.who, self.craft])


def _remember(step: Resolution, who: str, craft: str, station: Station) -> None:
    """A craft has one pilot, so the last one takes the new one's old station."""
    crew, place = dict(step.actor(craft).habits.crew), step.fight.combatants[who]
    if station == "pilot":
        vacated = place.station if place.aboard == craft else "passenger"
        crew |= {other: vacated for other, held in crew.items() if held == "pilot"}
    step.set_habits(craft, crew=crew | {who: station})


class Abandon(Action, frozen=True):
    """Everyone is out of a destroyed craft. The GM says whether its end reaches them."""

    kind = "abandon"

    harmed: bool = False

    def check(self, step: Resolution) -> None:
        craft = step.in_encounter(self.who)
        if craft not in wrecks(step.table):
            raise Refusal(f"{craft.name} is no wreck with anyone left aboard.")

    def resolve(self, step: Resolution) -> None:
        craft = step.actor(self.who)
        step.tell(f"{craft.name} is abandoned.", about=[self.who], lead=True)
        if self.harmed:
            harm_aboard(step, craft, Wear.DESTROYED)
        for who in step.fight.crew(self.who):
            disembark(step, who)


def wrecks(table: Table) -> list[Actor]:
    """The destroyed craft that still have someone aboard whose fate is open."""
    places = table.fight.combatants if table.fight else {}
    manned = dict.fromkeys(p.aboard for who, p in places.items() if p.aboard and not table.actors[who].finished)
    return [table.actors[craft] for craft in manned if table.actors[craft].finished]
