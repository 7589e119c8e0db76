"""The GM's ways to put a craft's crew aboard."""

from combat.projection.asking import may
from combat.viewers import Viewer
from rules.base.values import Value
from rules.state.actor import Actor
from rules.state.table import Table
from rules.vehicles.mustering import Muster


class Berth(Value, frozen=True):
    """Someone who could be aboard, and their station if they are."""

    id: str
    name: str
    station: str


def musters(table: Table, viewer: Viewer) -> list[Muster]:
    """For each craft in the encounter that has crew ashore."""
    places = table.fight.combatants if table.fight and table.fight.phase != "ended" else {}
    offers = (Muster(who, members=tuple(crew)) for who in places if (crew := table.actors[who].habits.crew))
    return [muster for muster in offers if may(table, viewer, muster)]


def berths(table: Table, craft: Actor) -> list[Berth]:
    """Those aboard, and the characters on its side who are on foot."""
    places = table.fight.combatants if table.fight else {}
    if not craft.sheet.craft or craft.finished or craft.id not in places:
        return []
    found = []
    for who, place in sorted(places.items(), key=lambda each: each[1].joined):
        actor = table.actors[who]
        on_foot = place.side == places[craft.id].side and not (place.aboard or actor.sheet.craft or actor.finished)
        if on_foot or place.aboard == craft.id:
            found.append(Berth(who, actor.name, place.station if place.aboard else ""))
    return found
