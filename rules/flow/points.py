"""Force Points, and the awarding of points. Character Points are spent by tweaking a roll: see `Resolution.roll`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec

from rules.base.durations import ROUND
from rules.base.refusal import Refusal
from rules.base.values import Name
from rules.base.words import because, counted, in_credits, listed
from rules.core.turns import able
from rules.dice.pools import RollKind
from rules.engine.action import Action, Button
from rules.engine.careers import note_force_point
from rules.engine.changes import POINTS
from rules.engine.facts import Facts
from rules.engine.permission import forbidden
from rules.engine.resolution import Resolution
from rules.engine.spending import cannot_spend_on
from rules.engine.triggers import fire_triggers, set_off
from rules.flow.adventures import EndAdventure
from rules.state.actor import Actor
from rules.state.blocks.pool import MOST_POINTS
from rules.state.effect import Effect
from rules.state.sheet import MOST_CREDITS
from rules.state.story import Roll
from rules.state.table import Table

Amounts = dict[str, Annotated[int, msgspec.Meta(ge=-MOST_POINTS, le=MOST_POINTS)]]


def no_force_point(table: Table, who: str) -> str:
    """Why they cannot spend one now, or "" if they can."""
    actor, turn = table.actors[who], table.turn(who)
    if reason := forbidden(table, actor, "spend a Force Point"):
        return reason
    if not actor.force_points:
        return f"{actor.name} has no Force Point."
    if turn.spent_points:
        return "A Force Point cannot be spent in the same round as Character Points."
    return "A Force Point is declared before the character's first roll of the round." if turn.rolled else ""


def no_point_for(table: Table, roll: Roll, *, declared_at: int | None, action: Action | None = None) -> str:
    """Why this roll of `action` can take no further Character Point.

    `declared_at` is the time of a reaction made on its own.
    """
    actor = table.actors.get(roll.who)
    if not actor or not roll.pool.point_limit or roll.overruled:
        return "This roll takes no Character Points; none does in the same round as a Force Point."
    if len(roll.thrown.points) >= roll.pool.point_limit:
        return f"This roll takes at most {counted(roll.pool.point_limit, 'Character Point')}."
    if not actor.character_points:
        return f"{actor.name} has no Character Point left."
    return _too_late(table, roll, declared_at, action, "Character Points")


def no_spend_for(table: Table, roll: Roll, spend: str, *, declared_at: int | None, action: Action | None = None) -> str:
    """The same, for one of a table's own spends."""
    actor = table.actors.get(roll.who)
    if not actor or roll.overruled:
        return "That cannot be bought for this roll."
    made = (each.id for each in roll.thrown.bought)
    return cannot_spend_on(table, actor, roll.pool, made, spend) or _too_late(
        table, roll, declared_at, action, "Points"
    )


def _too_late(table: Table, roll: Roll, declared_at: int | None, action: Action | None, points: str) -> str:
    if roll.defence:
        reaction = table.turn(roll.who).reactions.get(roll.defence)
        if declared_at != table.clock or not reaction or reaction.tested:
            return f"{points} go on a reaction before the attack is rolled."
    if action and action.who == roll.who and (settled := action.settled_since(table)):
        return f"A point would change nothing. {settled}"
    return ""


def add_points(step: Resolution, who: str, field: str, amount: int) -> None:
    step.set_actor(who, **{field: min(getattr(step.actor(who), field) + amount, MOST_POINTS)})


def take_the_force_point(step: Resolution, who: str) -> None:
    # Out of a fight there are no rounds, so the point waits for the next roll.
    once = not step.table.combatant(who)
    until = None if once else step.clock + ROUND
    effect = Effect("Force Point", "force point", until=until, once=once, id="force point")
    step.set_condition(who, effects=(*step.actor(who).condition.effects, effect))
    step.note(f"skills and attributes are doubled for {'the next roll' if once else 'the round'}")


class SpendForcePoint(Action, frozen=True):
    kind = "force-point"
    for_players = True

    @classmethod
    def buttons(cls, table: Table, actor: Actor) -> Iterator[Button]:
        yield Button("Spend a Force Point", cls(actor.id))

    def check_in_time(self, rolled: Iterable[tuple[str, RollKind]]) -> None:
        if any(who == self.who and kind != "initiative" for who, kind in rolled):
            raise Refusal("Too late: a Force Point is declared before the character's first roll of the round.")

    def check(self, step: Resolution) -> None:
        able(step, self.who)
        if reason := no_force_point(step.table, self.who):
            raise Refusal(reason)

    def resolve(self, step: Resolution) -> None:
        actor = step.actor(self.who)
        step.set_actor(self.who, force_points=actor.force_points - 1)
        note_force_point(step, self.who)
        take_the_force_point(step, self.who)
        step.tell(f"{actor.name} spends a Force Point.", about=[self.who])
        set_off(step, "spending a Force Point", Facts(roller=actor))
        fire_triggers(step)


class Award(Action, frozen=True):
    kind = "award"

    character_points: Amounts = {}
    force_points: Amounts = {}
    dark_side_points: Amounts = {}
    credits: dict[str, Annotated[int, msgspec.Meta(ge=-MOST_CREDITS, le=MOST_CREDITS)]] = {}
    reason: Name = ""
    ends_the_adventure: bool = False

    def resolve(self, step: Resolution) -> None:
        for who in dict.fromkeys((*self.character_points, *self.force_points, *self.dark_side_points, *self.credits)):
            actor, given, taken = step.named(who), [], []
            for field, noun in POINTS.items():
                if amount := getattr(self, field).get(who, 0):
                    if not 0 <= (total := getattr(actor, field) + amount) <= MOST_POINTS:
                        has = counted(getattr(actor, field), noun)
                        raise Refusal(f"{actor.name} has {has}, and can have from 0 to {MOST_POINTS}.")
                    step.set_actor(who, **{field: total})
                    if amount > 0:
                        given.append(counted(amount, noun))
                    else:
                        taken.append(counted(-amount, noun))
            if amount := self.credits.get(who, 0):
                if actor.sheet.craft or not 0 <= actor.sheet.credits + amount <= MOST_CREDITS:
                    raise Refusal(f"{actor.name} has {in_credits(actor.sheet.credits)}, and cannot take that.")
                step.set_sheet(who, credits=actor.sheet.credits + amount)
                (given if amount > 0 else taken).append(in_credits(abs(amount)))
            deeds = [f"{verb} {listed(each)}" for verb, each in (("is awarded", given), ("loses", taken)) if each]
            if deeds:
                step.tell(
                    f"{actor.name} {', and '.join(deeds)}{because(self.reason)}.", about=[who], secret=not actor.player
                )
        if self.ends_the_adventure:
            EndAdventure().carry_out(step)
        if not step.story:
            raise Refusal("Give someone some points first.")
