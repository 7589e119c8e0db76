"""The regions of the table screen: what every player may see, cut down to be read from across a room."""

from combat.projection.invitation import join_link, qr_code
from combat.projection.rendering import draw, render
from combat.projection.roster import RosterRow, Side, squad_row
from combat.projection.scene import Scene, on_show
from combat.projection.stories import story_for
from combat.projection.visibility import chooser_name, public_name, seen_fight
from combat.viewers import Viewer
from rules.state.story import Beat, headline

_MOST_BEATS = 6
_MOST_ROLLS = 4
_A_CROWD = 12  # rows


def screen_regions(scene: Scene, viewer: Viewer) -> dict[str, str]:
    return {
        "spotlight": _spotlight(scene, viewer),
        "cast": _cast(scene.public_sides),
        "last-roll": _last_roll(scene, viewer),
        "invitation": _invitation(scene),
    }


def _spotlight(scene: Scene, viewer: Viewer) -> str:
    table, fight = scene.table, seen_fight(scene.table, viewer)
    current = public_name(table, scene.publicly_due)
    return render(
        "screen/spotlight.html",
        campaign=scene.campaign.name,
        encounter=fight and fight.name,
        phase=fight and fight.phase,
        round=fight.round if fight and fight.running else 0,
        chooser=chooser_name(table),
        current=current,
        next=public_name(table, scene.up_next),
    )


def _cast(sides: list[Side]) -> str:
    if _count(sides) > _A_CROWD:
        sides = [side.but(rows=_namesakes_together(side.rows)) for side in sides]
    return draw("screen/cast.html", sides=sides, crowd=_count(sides) > _A_CROWD)


def _count(sides: list[Side]) -> int:
    return sum(len(side.rows) + sum(len(row.members) for row in side.rows) // 8 for side in sides)


def _namesakes_together(rows: tuple[RosterRow, ...]) -> tuple[RosterRow, ...]:
    """Numbered extras who act alone take no more room than a squad."""
    groups: dict[str, list[RosterRow]] = {}
    for row in rows:
        numbered = row.number.isdigit() and not row.members
        groups.setdefault(row.name.rpartition(" ")[0] if numbered else row.id, []).append(row)
    return tuple(squad_row(name, group) if len(group) > 1 else group[0] for name, group in groups.items())


def _last_roll(scene: Scene, viewer: Viewer) -> str:
    if not (line := next(iter(on_show(viewer, scene.public_lines)), None)):
        return ""
    story = story_for(viewer, line)
    lead = headline(story)
    beats = [lead, *(beat for beat in story if beat is not lead and not beat.folded)]
    shown: list[Beat] = []
    for beat in beats[:_MOST_BEATS]:
        room = _MOST_ROLLS - sum(len(each.rolls) for each in shown)
        shown.append(beat.but(rolls=beat.rolls[:room] if beat is lead or not lead.rolls else ()))
    return render("screen/last_roll.html", id=line.id, beats=shown, more=len(beats) - len(shown), story=story)


def _invitation(scene: Scene) -> str:
    campaign = scene.campaign
    if not (campaign.screen_shows_code and campaign.table_open):
        return ""
    qr = qr_code(join_link(campaign)) if campaign.join_address else ""
    return render("screen/invitation.html", code=campaign.join_code, address=campaign.join_address, qr=qr)
