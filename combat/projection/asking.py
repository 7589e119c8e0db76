"""What a viewer may do now. The answers are the actions' own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.models import Pending
from combat.viewers import Viewer
from rules.base.values import Value, decode
from rules.engine.action import Action
from rules.engine.availability import Parked, available, hindrance, rehearsal, rolled_so_far
from rules.engine.inputs import Inputs
from rules.state.actor import Actor
from rules.state.table import Table


class Choice(Value, frozen=True):
    """Someone to pick from a list."""

    id: str
    name: str


def choices(actors: Iterable[Actor]) -> tuple[Choice, ...]:
    return tuple(Choice(actor.id, actor.name) for actor in actors)


def may(table: Table, viewer: Viewer, action: Action) -> bool:
    return available(table, action, by_gm=viewer.gm, parked=viewer.parked)


def why_not(table: Table, viewer: Viewer, action: Action) -> str:
    return hindrance(table, action, by_gm=viewer.gm, parked=viewer.parked)


def why_it_would_fail(table: Table, viewer: Viewer, action: Action) -> str:
    return rehearsal(table, action, by_gm=viewer.gm, parked=viewer.parked)


def may_throw_real_dice(table: Table, viewer: Viewer) -> bool:
    return viewer.gm or table.real_dice


def parked_on(table: Table, pending: Sequence[Pending]) -> Parked:
    rolled = (roll for each in pending for roll in rolled_so_far(table, decode(each.inputs, Inputs)))
    return Parked(any(each.holds_up_the_fight for each in pending), tuple(rolled))


def mindful(viewer: Viewer, table: Table) -> Viewer:
    """For a dialog: the same viewer, who is offered nothing that an open question rules out."""
    return replace(viewer, parked=parked_on(table, list(viewer.campaign.pending.all())))
