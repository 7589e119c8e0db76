"""A round's move over a terrain, by one mover or by all the NPCs of a side."""

from rules.base.refusal import Refusal
from rules.chases.collisions import check_in_the_way, check_ram, collide, evade_the_ram, ram, ram_number
from rules.chases.course import Course, Leg, declaration
from rules.chases.ground import cover_ground, keep_up
from rules.chases.hauls import strain_in_a_fight
from rules.chases.mishaps import CLEAN, Mishap, mishap_for, suffer
from rules.chases.odds import leg_for, mishaps_on
from rules.chases.terrain import far, terrain_of
from rules.core.obstacles import check_the_way, walled
from rules.core.speeds import motion_of
from rules.core.track import flees, gap_of
from rules.core.turns import may_act, take_action
from rules.engine.changes import names_of
from rules.engine.permission import forbidden
from rules.engine.resolution import Resolution
from rules.flow.areas import pass_through_areas
from rules.flow.movement import Stance
from rules.state.motion import Motion
from rules.state.results import Code, Result
from rules.state.table import Table


def verb_for(table: Table, leg: Leg) -> str:
    craft = table.actors[leg.mover].sheet.craft
    if not craft:
        return leg.way or "run"
    return "drive" if craft.piloting.startswith(("ground", "walker", "hover", "aquatic")) else "fly"


def npcs_with(table: Table, who: str) -> list[str]:
    """The NPCs of their side who are in sight, on foot or at a helm, and still have a turn and a move to come."""
    fight, own = table.fight, table.combatant(who)
    if not (fight and own):
        return []
    places = fight.combatants
    return [
        other
        for other in fight.as_joined()
        if places[other].side == own.side
        and not (table.actors[other].player or table.hidden(other) or places[other].turn.ended)
        and table.takes_turns(other)
        and (not places[other].aboard or places[other].station == "pilot")
        and motion_of(table, other).moved_in != fight.round
    ]


class Travel(Course, frozen=True):
    """With `everyone` and one action, the move is the whole turn of each: those who cannot move lose theirs."""

    kind = "travel"
    takes_force_point = True
    correctable = ("actions", "speed", "manoeuvre", "number", "modifier", "target", "angle", "reaches_crew")
    gm_fields = ("number", "modifier", "target", "reaches_crew", "everyone")

    def check(self, step: Resolution) -> None:
        step.in_encounter(self.who)
        terrain_of(step.table)
        if not self.everyone:
            may_act(step, self.who)
            self._leg(step, self.who)
        elif self.ram or self.x is not None:
            raise Refusal("A ram, or a move to a point, is made by one mover at a time.")
        elif not self.movers(step):
            raise Refusal("No NPC of that side has a move left to make.")

    def resolve(self, step: Resolution) -> None:
        if not self.everyone:
            self.make(step, self._leg(step, self.who), alone=True)
            return
        gap, group, start = gap_of(step.table), npcs_with(step.table, self.who), len(step.story)
        legs = self.movers(step)
        step.together(legs, lambda leg: self._make_if_able(step, leg, alone=len(legs) == 1))
        for who in group:
            self._finish_turn(step, who, moved=any(leg.who == who for leg in legs))
        if len(legs) > 1:
            self._sum_up(step, legs, gap, start)

    def movers(self, step: Resolution) -> list[Leg]:
        """The moves of those who can go along."""
        legs = []
        for who in npcs_with(step.table, self.who):
            try:
                may_act(step, who, any_order=True)
                legs.append(self._leg(step, who))
            except Refusal:
                continue
        return legs

    def _leg(self, step: Resolution, who: str) -> Leg:
        leg = leg_for(step.table, self, who)
        if self.ram:
            check_ram(step, leg, self.ram)
        if self.target:
            check_in_the_way(step, leg, self.target)
        return leg

    def _make_if_able(self, step: Resolution, leg: Leg, *, alone: bool) -> None:
        """An earlier one's collision may have put this one out."""
        if step.table.takes_turns(leg.who) and not (step.table.helpless(leg.mover) or step.table.turn(leg.who).ended):
            self.make(step, leg, alone=alone)

    def make(self, step: Resolution, leg: Leg, *, alone: bool) -> None:
        gap, to_ram = gap_of(step.table), 0
        here = step.table.position(leg.mover)
        check_the_way(step, here, leg.to, "that move")
        self._pay(step, leg)
        if self.ram:
            evade_the_ram(step, leg, self.ram)
            to_ram = ram_number(step.table, leg, self.ram)
        total = self._roll(step, leg, to_ram)
        mishap = mishap_for(mishaps_on(step.table, self, leg), leg.needs - total)
        covered = self._cover(step, leg, mishap)
        suffer(step, leg, mishap)
        rammed = bool(self.ram) and total >= to_ram
        if mishap.words:
            step.note(f"missed by {leg.needs - total}: {mishap.words}")
        fell_short = covered < round(leg.metres * mishap.share, 2)
        # Among walls, it may be one of those that stopped them.
        text = self._deed(step.table, leg, covered, level=fell_short and not walled(step.table))
        text += _gap_words(step.table, gap) if alone else ""
        step.tell(text, self._result(leg, mishap, rammed=rammed), about=[leg.mover, self.ram], lead=alone)
        pass_through_areas(step, leg.mover, here, straight=bool(leg.to))
        if rammed:
            ram(step, self, leg)
        elif mishap.collision is not None:
            collide(step, self, leg, mishap.collision)
        strain_in_a_fight(step, leg.mover)

    def _pay(self, step: Resolution, leg: Leg) -> None:
        if leg.cost:
            take_action(step, leg.who, declaration(self, leg), cost=leg.cost, any_order=True)
        else:
            step.note("free: a cautious move with no roll")
        if leg.speed == "all-out":
            step.set_turn(leg.who, ended=True, committed="all-out")
        step.set_turn(leg.who, moved=leg.metres)
        step.set_combatant(leg.who, braced=False, cover=0, aiming_at="", aimed_rounds=0)
        step.set_combatant(leg.mover, cover=0)

    def _roll(self, step: Resolution, leg: Leg, to_ram: int) -> int:
        if not leg.numbers:
            return 0
        note = f"the move needs {leg.needs}: {leg.why}" if to_ram else leg.why
        return step.roll(leg.who, leg.skill, leg.pool, against=to_ram or leg.needs, note=note, at=self.ram)

    def _cover(self, step: Resolution, leg: Leg, mishap: Mishap) -> float:
        before, metres = step.fight.combatants[leg.mover].motion, round(leg.metres * mishap.share, 2)
        covered, fleeing = cover_ground(step, self, leg, metres), flees(step.table, leg.mover)
        motion = Motion(
            speed=leg.speed if mishap.collision is None else "stopped",
            covered=covered,
            moved_in=step.fight.round,
            spare=metres - covered if step.fight.chase and not fleeing else 0,
            rounds=(before.rounds if before.speed == leg.speed else 0) + 1,
            manoeuvre=self.manoeuvre,
        )
        step.set_combatant(leg.mover, motion=motion)
        if fleeing:
            keep_up(step)
        return covered

    def _deed(self, table: Table, leg: Leg, covered: float, *, level: bool) -> str:
        verb = verb_for(table, leg)
        text = f"{table.actors[leg.mover].name} {'flies' if verb == 'fly' else verb + 's'} {_at(leg)}"
        if self.manoeuvre:
            text += f", with a {self.manoeuvre}"
        if self.ram:
            return f"{text}, to ram {table.actors[self.ram].name}: {far(table, covered)}."
        return f"{text}, and draws level after {far(table, covered)}." if level else f"{text}: {far(table, covered)}."

    def _result(self, leg: Leg, mishap: Mishap, *, rammed: bool) -> Result:
        if mishap is not CLEAN:
            return Result.of(Code.FAILURE if mishap.grave else Code.PARTIAL, mishap.name)
        if self.ram:
            return Result.of(Code.SUCCESS, "Rams") if rammed else Result.of(Code.MISS, "Passes by")
        return Result.of(Code.SUCCESS, CLEAN.name) if leg.numbers else Result()

    def _finish_turn(self, step: Resolution, who: str, *, moved: bool) -> None:
        table, place = step.table, step.fight.combatants[who]
        if place.turn.ended or not table.takes_turns(who) or (place.turn.declared or self.actions) > 1:
            return
        may_rise = not (moved or forbidden(table, table.actors[who], "act"))
        if place.prone and may_rise:
            Stance(who).perform(step, who)
        elif place.crouching and may_rise:
            take_action(step, who, 1, any_order=True)
            step.set_combatant(who, crouching=False)
            step.tell(f"{table.actors[who].name} straightens up.", about=[who])
        step.set_turn(who, ended=True)

    def _sum_up(self, step: Resolution, legs: list[Leg], gap: float | None, start: int) -> None:
        table, movers = step.table, [leg.mover for leg in legs]
        speeds = " or ".join(dict.fromkeys(map(_at, legs)))
        now = gap_of(table)
        trend = "" if gap is None or now is None else "Closing" if now < gap else "Opening" if now > gap else "Holding"
        text = f"{names_of(table, movers)} {verb_for(table, legs[0])} {speeds}.{_gap_words(table, gap)}"
        step.tell(text, Result.of(Code.PARTIAL, trend) if trend else None, about=movers, lead=True)
        step.story.insert(start, step.story.pop())


def _at(leg: Leg) -> str:
    return {"cautious": "cautiously", "all-out": "all-out"}.get(leg.speed, f"at {leg.speed} speed")


def _gap_words(table: Table, before: float | None) -> str:
    gap = gap_of(table)
    if gap is None or before is None:
        return ""
    return f" Gap {far(table, gap)}" + ("." if gap == before else f", was {far(table, before)}.")
