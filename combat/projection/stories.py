"""The log as a viewer sees it."""

from uuid import UUID

from markupsafe import Markup

from combat.projection.rendering import draw, kept
from combat.projection.visibility import seen_entries, seen_story, sees_npc_dice, sees_secrets
from combat.storage import log
from combat.storage.log import LogLine
from combat.viewers import Viewer
from rules.state.story import Story

_OLDER_LINES = 60


def story_for(viewer: Viewer, line: LogLine) -> Story:
    return seen_story(viewer, line.story)


def log_html(viewer: Viewer, lines: list[LogLine]) -> Markup:
    """Newest first, under a heading for each round."""
    parts: list[str] = []
    heading = None
    for line in lines:
        if line.round != heading:
            heading = line.round
            parts.append(f"<h2>Round {heading:d}</h2>" if heading else "<h2>Out of the fight</h2>")
        parts.append(_line_html(viewer, line))
    return Markup("".join(parts) or '<h2>Log</h2><p class="dim">Every roll and its reasons will show here.</p>')


def older_log(viewer: Viewer, before: UUID | None) -> dict[str, str]:
    """One page of it. `more` is the entry that the next page goes on from."""
    entries = seen_entries(viewer)
    if before:
        entries = entries.filter(number__lt=viewer.campaign.entries.filter(pk=before).values("number")[:1])
    lines = log.lines(entries, _OLDER_LINES)
    return {"lines": log_html(viewer, lines), "more": lines[-1].id if len(lines) == _OLDER_LINES else ""}


def _line_html(viewer: Viewer, line: LogLine) -> Markup:
    key = (line.stamp, sees_secrets(viewer), sees_npc_dice(viewer))
    return kept("log line", key, lambda: draw("play/log_line.html", id=line.id, story=story_for(viewer, line)))
