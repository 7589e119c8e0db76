"""What a viewer may do now. The answers are the actions' own."""

from collections.abc import Iterable

from combat.viewers import Viewer
from rules.base.values import Value
from rules.engine.action import Action
from rules.engine.availability import available, hindrance
from rules.state.actor import Actor
from rules.state.table import Table


class Choice(Value, frozen=True):
    """Someone to pick from a list."""

    id: str
    name: str


def choices(actors: Iterable[Actor]) -> tuple[Choice, ...]:
    return tuple(Choice(actor.id, actor.name) for actor in actors)


def may(table: Table, viewer: Viewer, action: Action) -> bool:
    return available(table, action, by_gm=viewer.gm)


def why_not(table: Table, viewer: Viewer, action: Action) -> str:
    return hindrance(table, action, by_gm=viewer.gm)


def may_throw_real_dice(table: Table, viewer: Viewer) -> bool:
    return viewer.gm or table.real_dice
