"""What screens ask of an action before they show it."""

from rules.base.refusal import Refusal
from rules.dice.throws import Dice
from rules.engine.action import ACTIONS, Action, Button
from rules.engine.inputs import Inputs
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.table import Table

# A check throws no dice.
_UNUSED_DICE = Dice(lambda: 1)


def hindrance(table: Table, action: Action, *, by_gm: bool) -> str:
    """Why the action cannot be done now, or "" if it can."""
    try:
        if not by_gm:
            action.check_for_players()
        action.check(Resolution(table, Inputs(action.kind, {"who": action.who}, by_gm), _UNUSED_DICE))
    except Refusal as refusal:
        return str(refusal)
    return ""


def available(table: Table, action: Action, *, by_gm: bool) -> bool:
    return not hindrance(table, action, by_gm=by_gm)


def available_buttons(table: Table, actor: Actor, *, by_gm: bool) -> list[Button]:
    offered = (button for kind in ACTIONS.values() for button in kind.buttons(table, actor))
    return [button for button in offered if available(table, button.action, by_gm=by_gm)]
