"""Every action by its name, and the one way to resolve any of them."""

from collections.abc import Iterable

from rules import (
    attacks,
    bolts,
    checks,
    clock,
    contacts,
    crew,
    damage,
    downtime,
    effects,
    force,
    house_rules,
    initiative,
    medpacs,
    moves,
    overrides,
    points,
    reactions,
    repairs,
    roster,
    rounds,
    turns,
)
from rules.dice import Dice
from rules.play import Action, Inputs, Play
from rules.questions import Asked, Question
from rules.refusal import Refusal
from rules.story import Story
from rules.table import Table
from rules.typed import read_typed
from rules.values import Value

_MODULES = (
    *(attacks, bolts, checks, clock, contacts, crew, damage, downtime, effects, force, house_rules),
    *(initiative, medpacs, moves, overrides, points, reactions, repairs, roster, rounds, turns),
)
ACTIONS: dict[str, type[Action]] = {
    member.kind: member
    for module in _MODULES
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Action) and "kind" in vars(member)
}


class Outcome(Value, frozen=True):
    """Finished, with a new table and its story; or parked on questions, with the table as it was."""

    table: Table
    inputs: Inputs  # with every face thrown so far
    story: Story = ()
    questions: tuple[Question, ...] = ()


def read_action(inputs: Inputs) -> Action:
    kind = ACTIONS.get(inputs.kind)
    if not kind:
        raise Refusal("There is no such action.")
    action = read_typed(inputs.fields, kind)
    if not inputs.by_gm:
        blank = kind()
        overreach = any(getattr(action, field) != getattr(blank, field) for field in kind.gm_fields)
        if not kind.for_players or overreach or inputs.secret:
            raise Refusal("Only the GM can do that.")
    return action


def resolve(
    table: Table,
    inputs: Inputs,
    dice: Dice,
    *,
    replaying: bool = False,
    stopped_at: int | None = None,
    parked: Iterable[Inputs] = (),
) -> Outcome:
    """Raises `Refusal`. When `replaying` an amended round, open questions take their defaults.

    `stopped_at` is the clock as the step first left it, past which its replay lets no downtime run.
    `parked` are the other actions that wait on a question, which this one must not get in ahead of.
    """
    action = read_action(inputs)
    if isinstance(action, reactions.React) and any(other.has_rolled("attack") for other in parked):
        raise Refusal("Too late: a reaction is declared before the attack is rolled.")
    if isinstance(action, points.SpendForcePoint) and any(other.has_rolled_for(action.who) for other in parked):
        raise Refusal("Too late: a Force Point is declared before the character's first roll of the round.")
    if inputs.real and not (inputs.by_gm or table.real_dice):
        raise Refusal("The GM has turned real dice off for players.")
    play = Play(table, inputs, dice, replaying=replaying, stopped_at=stopped_at)
    try:
        if inputs.force_point:
            points.SpendForcePoint(action.who).resolve(play)
        action.resolve(play)
    except Asked as asked:
        return Outcome(table, inputs.but(faces=play.faces), questions=asked.questions)
    turns.settle(play)
    return Outcome(play.table, inputs.but(faces=play.faces), tuple(play.story))
