"""The log as a viewer sees it."""

from markupsafe import Markup

from combat.projection.rendering import draw, kept
from combat.storage.log import LogLine
from combat.viewers import Viewer
from rules.dice.pools import Pool
from rules.dice.throws import Throw
from rules.state.story import Roll, Story


def seen_story(story: Story, *, gm: bool, sees_dice: bool) -> Story:
    if gm:
        return story
    public = (beat for beat in story if not beat.secret)
    return tuple(beat if sees_dice else beat.but(rolls=tuple(map(_veiled, beat.rolls))) for beat in public)


def story_for(viewer: Viewer, line: LogLine) -> Story:
    return seen_story(line.story, gm=viewer.gm, sees_dice=viewer.sees_dice)


def log_html(viewer: Viewer, lines: list[LogLine]) -> Markup:
    """Newest first, under a heading for each round."""
    parts, heading = [], None
    for line in lines:
        if line.round != heading:
            heading = line.round
            parts.append(Markup("<h2>{}</h2>").format(f"Round {heading}" if heading else "Out of the fight"))
        parts.append(_line_html(viewer, line))
    return Markup("").join(parts) or Markup('<h2>Log</h2><p class="dim">Every roll and its reasons will show here.</p>')


def _line_html(viewer: Viewer, line: LogLine) -> Markup:
    key = (line.stamp, viewer.gm, viewer.sees_dice)
    return kept("log line", key, lambda: draw("play/log_line.html", id=line.id, story=story_for(viewer, line)))


def _veiled(roll: Roll) -> Roll:
    """An NPC's total, and nothing that would tell the size of the pool."""
    return roll.but(pool=Pool(), thrown=Throw(roll.total), real=False, overruled=False) if roll.npc else roll
