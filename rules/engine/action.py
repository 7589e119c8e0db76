"""What every action has in common."""

from typing import Annotated, ClassVar

import msgspec

from rules.base.values import Value
from rules.engine.resolution import Resolution
from rules.state.fight import MOST_COMBATANTS

Many = Annotated[tuple[str, ...], msgspec.Meta(max_length=MOST_COMBATANTS)]

# Every action by its kind. A class that names a `kind` is entered here as it is defined.
ACTIONS: dict[str, type["Action"]] = {}


class Action(Value, frozen=True, forbid_unknown_fields=True):
    kind: ClassVar[str]
    # A player may send it for their own character, leaving `gm_fields` alone.
    for_players: ClassVar[bool] = False
    gm_fields: ClassVar[tuple[str, ...]] = ()
    # It moves the fight on, so it waits while another such action is parked on a question.
    moves_on: ClassVar[bool] = False

    who: str = ""

    def __init_subclass__(cls) -> None:
        if "kind" not in vars(cls):
            return
        if cls.kind in ACTIONS:
            raise TypeError(f"Two actions are called “{cls.kind}”.")
        ACTIONS[cls.kind] = cls

    def resolve(self, step: Resolution) -> None:
        raise NotImplementedError
