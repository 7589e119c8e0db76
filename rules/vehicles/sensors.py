"""Sweeping with a craft's sensors. The sweep reads the same whether nothing is there or something goes unfound."""

from rules.base.levels import Level
from rules.base.refusal import Refusal
from rules.base.space import UNIT_METRES, in_units
from rules.base.words import listed
from rules.core.arcs import arc_towards
from rules.core.craft import at_any_station, figures
from rules.core.crews import check_station, use_station
from rules.core.initiative import reveal
from rules.core.skill_pools import roll_skill, skill_pool
from rules.core.turns import TurnAction, take_action
from rules.dice.pools import Pool
from rules.engine.changes import names_of
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.flight import Stealth
from rules.state.results import Code, Result
from rules.state.sheet import Arc, Scale, SensorMode
from rules.state.table import Table

# To detect, and to identify.
LEVELS: dict[SensorMode, tuple[Level, Level]] = {
    "passive": (Level.MODERATE, Level.VERY_DIFFICULT),
    "scan": (Level.EASY, Level.MODERATE),
    "search": (Level.EASY, Level.DIFFICULT),
    "focus": (Level.VERY_EASY, Level.EASY),
}
STEALTH: dict[Stealth, int] = {"none": 0, "passive": 5, "masked": 10, "silent": 15, "asteroids": 20}
_CAPITAL_BONUS = 10
_UNVEILED = Result.of(Code.SUCCESS, "Found")
_CONTACT = Result.of(Code.SUCCESS, "Contact")
_IDENTIFIED = Result.of(Code.SUCCESS, "Identified")
_NOTHING = Result.of(Code.NO_CHANGE, "Nothing new")


def sensor_pool(table: Table, who: str, craft: Actor, mode: SensorMode) -> Pool:
    return skill_pool(table, who, "sensors").plus(mode, figures(craft).sensors[mode].code)


def numbers_for(table: Table, mode: SensorMode, target: Actor) -> tuple[int, int]:
    """The totals that detect it and identify it."""
    shift = STEALTH[table.flight(target.id).stealth]
    if target.sheet.scale.code >= Scale.CAPITAL.code:
        shift -= _CAPITAL_BONUS
    detect, identify = (table.switches.difficulty(level) + shift for level in LEVELS[mode])
    return detect, identify


def contacts_of(table: Table, craft: str) -> list[str]:
    """The hidden craft that it has detected, and not yet identified."""
    if not (fight := table.fight):
        return []
    found = (who for who, place in fight.combatants.items() if place.flight.known.get(craft) == "detected")
    return fight.as_joined(who for who in found if not table.helpless(who))


def whereabouts(table: Table, craft: str, other: str) -> str:
    arc, metres = arc_towards(table, craft, other), table.distance(craft, other)
    return f", {in_units(metres)} off in the {arc} arc" if arc and metres else ""


class Sweep(TurnAction, frozen=True):
    kind = "sensors"
    takes_force_point = True
    correctable = ("actions", "mode", "arc")

    mode: SensorMode = "scan"
    arc: Arc = "front"  # of a search

    def check(self, step: Resolution) -> None:
        super().check(step)
        table, craft = step.table, at_any_station(step.table, self.who)
        if not table.combatant(self.who):
            raise Refusal("Outside a fight, roll the sensors skill.")
        if self.mode not in figures(craft).sensors:
            raise Refusal(f"{craft.name}'s sensors have no {self.mode} mode.")
        check_station(table, craft, "sensors", "its sensors")
        if self.mode == "focus" and not (table.position(craft.id) or contacts_of(table, craft.id)):
            raise Refusal("With no map, sensors focus only on a contact that they have detected.")

    def resolve(self, step: Resolution) -> None:
        actor, craft = take_action(step, self.who, self.actions), at_any_station(step.table, self.who)
        use_station(step, craft, "sensors")
        detect, identify = (step.switches.difficulty(level) for level in LEVELS[self.mode])
        note = f"{detect} detects and {identify} identifies, or more if it hides"
        total = roll_skill(step, self.who, "sensors", sensor_pool(step.table, self.who, craft, self.mode), note=note)
        mode = f"search, {self.arc}" if self.mode == "search" else self.mode
        step.tell(f"{actor.name} works the sensors ({mode}): {total}.", about=[craft.id], lead=True)
        opening = len(step.story) - 1
        covered = self._covered(step.table, craft)
        hidden = [target for target in covered if step.table.hidden(target.id)]
        found = [self._look_for(step, craft, target, total) for target in hidden]
        # Of a craft in plain sight, only players have anything to learn.
        strangers = [target for target in covered if actor.player and not (target.player or target in hidden)]
        found += self._look_over(step, craft, strangers, total)
        best = next((result for result in (_UNVEILED, _CONTACT, _IDENTIFIED) if result in found), _NOTHING)
        step.story[opening] = step.story[opening].but(result=best)

    def _covered(self, table: Table, craft: Actor) -> list[Actor]:
        """With no map, everything is in range and in the arc."""
        assert table.fight
        places, farthest = table.fight.combatants, figures(craft).sensors[self.mode].units * UNIT_METRES
        covered = []
        for who in table.fight.as_joined():
            if not table.actors[who].sheet.craft or places[who].side == places[craft.id].side or table.helpless(who):
                continue
            metres = table.distance(craft.id, who)
            if self.mode == "focus" and metres is None and who not in contacts_of(table, craft.id):
                continue
            in_arc = self.mode != "search" or arc_towards(table, craft.id, who) in (None, self.arc)
            if in_arc and (metres or 0) <= farthest:
                covered.append(table.actors[who])
        return covered

    def _look_for(self, step: Resolution, craft: Actor, target: Actor, total: int) -> Result:
        table, known = step.table, step.table.flight(target.id).known
        detect, identify = numbers_for(table, self.mode, target)
        if total >= identify:
            step.set_flight(target.id, known=known | {craft.id: "identified"})
            reveal(step, target.id)
            step.tell(f"{step.actor(target.id).name} is found: {_described(target)}.", about=[craft.id, target.id])
            return _UNVEILED
        step.tell(f"{target.name} takes {detect} to detect, and {identify} to identify.", secret=True, folded=True)
        if total < detect or known.get(craft.id) == "detected":
            return _NOTHING
        step.set_flight(target.id, known=known | {craft.id: "detected"})
        step.tell(f"An unknown contact{whereabouts(table, craft.id, target.id)}.", about=[craft.id])
        return _CONTACT

    def _look_over(self, step: Resolution, craft: Actor, strangers: list[Actor], total: int) -> list[Result]:
        alike: dict[str, list[str]] = {}
        for target in strangers:
            known = step.table.flight(target.id).known
            if craft.id not in known and total >= numbers_for(step.table, self.mode, target)[1]:
                step.set_flight(target.id, known=known | {craft.id: "identified"})
                alike.setdefault(_described(target), []).append(target.id)
        for words, group in alike.items():
            step.tell(f"{names_of(step.table, group)}: {words}.", about=[craft.id, *group])
        return [_IDENTIFIED] if alike else []


def _described(craft: Actor) -> str:
    kind = f"{craft.sheet.kind}, " if craft.sheet.kind else ""
    arms = listed([f"{mount.name} ({mount.arc})" for mount in craft.weapons])
    return f"{kind}{craft.sheet.scale.label} scale, " + (f"with {arms}" if arms else "unarmed")
