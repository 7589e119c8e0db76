"""Doors, walls and cover, and standing behind them."""

from rules.base.codes import DieCode
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.fight import NO_SIDE, Combatant
from rules.state.table import Table

STARTER_OBJECTS = {
    "Flimsy door": DieCode(1),
    "Wooden door": DieCode(2),
    "Metal door": DieCode(3),
    "Reinforced door": DieCode(4),
    "Blast door": DieCode(6),
    "Table": DieCode(2),
    "Crates": DieCode(3),
}


def standing_objects(table: Table) -> list[Actor]:
    """Those in the fight that are in sight and not destroyed, as they were placed."""
    if not (fight := table.fight):
        return []
    ids = fight.as_joined(who for who, place in fight.combatants.items() if place.side == NO_SIDE)
    return [table.actors[who] for who in ids if stands(table, who)]


def stands(table: Table, who: str) -> bool:
    if not (table.fight and who in table.fight.combatants):
        return False
    return table.actors[who].sheet.is_object and not (table.fallen(who) or table.hidden(who))


def out_of_place(table: Table) -> list[str]:
    places = table.fight.combatants if table.fight and table.fight.phase != "ended" else {}
    doubtful = (who for who, place in places.items() if place.behind or place.crouching or place.side == NO_SIDE)
    return [who for who in doubtful if _put_right(table, places[who]) != places[who]]


def put_in_place(step: Resolution, who: str) -> None:
    step.set_fight(combatants=step.fight.combatants | {who: _put_right(step.table, step.fight.combatants[who])})


def _put_right(table: Table, place: Combatant) -> Combatant:
    if place.side == NO_SIDE:
        return place.but(aboard="", station="passenger", prone=False, surprised=False)
    if place.behind and not (place.cover and stands(table, place.behind)):
        place = place.but(behind="", cover=0)
    if place.crouching and (place.prone or place.aboard or not table.switches.posture):
        place = place.but(crouching=False)
    return place
