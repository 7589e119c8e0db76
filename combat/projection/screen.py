"""The regions of the table screen: what every player may see, cut down to be read from across a room."""

from combat.projection.faces import face_of
from combat.projection.flights import countdowns
from combat.projection.invitation import join_link, qr_code
from combat.projection.rendering import draw, render
from combat.projection.roster import Gauges, RosterRow, Side, squad_row
from combat.projection.scene import Scene
from combat.projection.stories import story_for
from combat.projection.track import track
from combat.projection.visibility import chooser_name, public_name, seen_fight, sees
from combat.viewers import Viewer
from rules.state.story import Beat, Roll, headline

_MOST_BEATS = 4
_MOST_ROLLS = 4
_MOST_CRAFT = 3
# How many rows of the order fit across the top.
_ONE_LINE = 7
_TWO_LINES = 16


def screen_regions(scene: Scene, viewer: Viewer) -> dict[str, str]:
    return {
        "spotlight": _spotlight(scene, viewer),
        "cast": _cast(scene, viewer),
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
        face=face_of(table, viewer, table.actors[scene.publicly_due]) if current else None,
        target=_last_target(scene, viewer),
        craft=_craft(scene),
        countdowns=countdowns(table, viewer),
        track=track(table, viewer, scene.publicly_due),
        next=public_name(table, scene.up_next),
    )


def _last_target(scene: Scene, viewer: Viewer) -> dict[str, str]:
    """A player's, while it stands in plain sight. An NPC's last attack may have been a secret one."""
    table = scene.table
    actor = table.actors.get(scene.publicly_due)
    for who in actor.habits.targets if actor and actor.player else ():
        if table.combatant(who) and sees(table, viewer, table.actors[who]) and not table.helpless(who):
            return {"id": who, "name": table.actors[who].name}
    return {}


def _craft(scene: Scene) -> list[tuple[str, Gauges, bool]]:
    """The gauges of the first few craft, and whether each is that of whoever is acting, which comes first."""
    flown = scene.table.craft_of(scene.publicly_due) if scene.publicly_due else None
    rows = (each for side in scene.public_sides for row in side.rows for each in (row, *row.members))
    craft = [(row.name, row.gauges, bool(flown and flown.id == row.id)) for row in rows if row.gauges]
    return sorted(craft, key=lambda each: not each[2])[:_MOST_CRAFT]


def _cast(scene: Scene, viewer: Viewer) -> str:
    sides, fight = scene.public_sides, seen_fight(scene.table, viewer)
    if _count(sides) > _ONE_LINE:
        sides = [side.but(rows=_namesakes_together(side.rows)) for side in sides]
    size = "crowd" if _count(sides) > _TWO_LINES else "many" if _count(sides) > _ONE_LINE else "few"
    rows = (row for side in sides for row in side.rows if scene.publicly_due and not row.now)
    up_next = next((row.id for row in rows if scene.up_next in (each.id for each in (row, *row.members))), "")
    number = fight.round if fight and fight.running else 0
    return draw("screen/cast.html", sides=sides, size=size, next=up_next, round=number)


def _count(sides: list[Side]) -> int:
    return sum(len(side.rows) for side in sides)


def _namesakes_together(rows: tuple[RosterRow, ...]) -> tuple[RosterRow, ...]:
    """Numbered extras who act alone take no more room than a squad."""
    groups: dict[str, list[RosterRow]] = {}
    for row in rows:
        numbered = row.number.isdigit() and not row.members
        groups.setdefault(row.name.rpartition(" ")[0] if numbered else row.id, []).append(row)
    return tuple(squad_row(name, group) if len(group) > 1 else group[0] for name, group in groups.items())


def _last_roll(scene: Scene, viewer: Viewer) -> str:
    if not (line := next(iter(scene.public_cards), None)):
        return ""
    story = story_for(viewer, line)
    lead = headline(story)
    others = [beat for beat in story if beat is not lead and not beat.folded]
    main = _main_roll(lead)
    # The score is shown large, so the headline need not end with it.
    text = lead.text.removesuffix(f": {main.total} against {main.against}.") if main else lead.text
    # A headline with no dice of its own, as in a group's roll, takes those that follow it.
    rolls = [roll for beat in ([lead] if lead.rolls else others) for roll in beat.rolls if roll is not main]
    beats = [lead.but(text=text, rolls=tuple(rolls[:_MOST_ROLLS])), *(beat.but(rolls=()) for beat in others)]
    more = max(len(beats) - _MOST_BEATS, 0)
    return render("screen/last_roll.html", id=line.id, main=main, beats=beats[:_MOST_BEATS], more=more, story=story)


def _main_roll(lead: Beat) -> Roll | None:
    """The one that had a number to beat, or the only one."""
    only = lead.rolls[0] if len(lead.rolls) == 1 else None
    return next((roll for roll in lead.rolls if roll.against is not None), only)


def _invitation(scene: Scene) -> str:
    campaign = scene.campaign
    if not (campaign.screen_shows_code and campaign.table_open):
        return ""
    qr = qr_code(join_link(campaign)) if campaign.join_address else ""
    return render("screen/invitation.html", code=campaign.join_code, address=campaign.join_address, qr=qr)
