"""Force Points, and the awarding of points. Character Points are spent by tweaking a roll: see `Play.roll`."""

from typing import Annotated

import msgspec

from rules.condition import ROUND, Boon, Effect
from rules.fight import Defence
from rules.play import Action, Play
from rules.refusal import Refusal
from rules.story import Roll
from rules.table import Table
from rules.turns import able
from rules.values import counted, listed

MOST_POINTS = 999
Amounts = dict[str, Annotated[int, msgspec.Meta(ge=-MOST_POINTS, le=MOST_POINTS)]]


def no_force_point(table: Table, who: str) -> str:
    """Why they cannot spend one now, or "" if they can."""
    actor, turn = table.actors[who], table.turn(who)
    if actor.condition.has(Boon.FORCE_POINT, table.clock):
        return f"{actor.name} has spent a Force Point already."
    if not actor.force_points:
        return f"{actor.name} has no Force Point."
    if turn.spent_points:
        return "A Force Point cannot be spent in the same round as Character Points."
    return "A Force Point is declared before the character's first roll of the round." if turn.rolled else ""


def no_point_for(table: Table, roll: Roll, *, declared_at: int | None) -> str:
    """Why this roll can take no further Character Point. `declared_at` is the time of a reaction made on its own."""
    actor = table.actors.get(roll.who)
    if not actor or not roll.pool.point_limit or roll.overruled:
        return "This roll takes no Character Points; none does in the same round as a Force Point."
    if len(roll.thrown.points) >= roll.pool.point_limit:
        return f"This roll takes at most {counted(roll.pool.point_limit, 'Character Point')}."
    if not actor.character_points:
        return f"{actor.name} has no Character Point left."
    if roll.why in set(Defence):
        reaction = table.turn(roll.who).reactions.get(Defence(roll.why))
        if declared_at != table.clock or not reaction or reaction.tested:
            return "Character Points go on a reaction before the attack is rolled."
    return ""


class SpendForcePoint(Action, frozen=True):
    kind = "force-point"
    for_players = True

    def resolve(self, play: Play) -> None:
        actor = able(play, self.who)
        if reason := no_force_point(play.table, self.who):
            raise Refusal(reason)
        # Out of a fight the clock stands still, so the point is good for one roll.
        once = not play.table.combatant(self.who)
        effect = Effect("Force Point", Boon.FORCE_POINT, until=play.clock + ROUND, once=once)
        play.set_actor(self.who, force_points=actor.force_points - 1)
        play.set_condition(self.who, effects=(*actor.condition.effects, effect))
        play.note(f"skills and attributes are doubled for {'the next roll' if once else 'the round'}")
        play.tell(f"{actor.name} spends a Force Point.", about=[self.who])


class Award(Action, frozen=True):
    kind = "award"

    character_points: Amounts = {}
    force_points: Amounts = {}
    dark_side_points: Amounts = {}

    def resolve(self, play: Play) -> None:
        kinds = {
            "character_points": "Character Point",
            "force_points": "Force Point",
            "dark_side_points": "Dark Side Point",
        }
        for who in dict.fromkeys((*self.character_points, *self.force_points, *self.dark_side_points)):
            actor, given = play.named(who), []
            for field, noun in kinds.items():
                if amount := getattr(self, field).get(who, 0):
                    if not 0 <= (total := getattr(actor, field) + amount) <= MOST_POINTS:
                        raise Refusal(f"{actor.name} would have {counted(total, noun)}.")
                    play.set_actor(who, **{field: total})
                    given.append(counted(amount, noun))
            if given:
                play.tell(f"{actor.name} is awarded {listed(given)}.", about=[who])
        if not play.story:
            raise Refusal("Give someone some points first.")
