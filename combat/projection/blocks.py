"""A stat block as it stands just now, for the GM to keep in view during a fight."""

from combat.projection.faces import Face, face_of
from combat.projection.roster import Gauges, gauges
from combat.projection.sheets import SheetView, sheet_view
from combat.projection.tags import Tag, stance, state_tags
from combat.projection.visibility import in_sight
from combat.viewers import Viewer
from rules.base.values import Value
from rules.state.actor import Actor
from rules.state.table import Table


class Block(Value, frozen=True):
    sheet: SheetView
    face: Face
    tags: list[Tag]
    stance: list[str]
    gauges: Gauges | None
    character_points: int
    force_points: int


def block(table: Table, viewer: Viewer, actor: Actor) -> Block:
    return Block(
        sheet=sheet_view(table, viewer, actor),
        face=face_of(table, viewer, actor),
        tags=state_tags(table, viewer, actor),
        stance=stance(table, actor),
        gauges=gauges(table, actor) if actor.sheet.craft else None,
        character_points=actor.character_points,
        force_points=actor.force_points,
    )


def party_blocks(table: Table, viewer: Viewer) -> list[Block]:
    return [block(table, viewer, actor) for actor in in_sight(table, viewer) if actor.player]
