"""What Undo would take back."""

from combat.projection.scene import Scene
from combat.storage.log import LogLine
from rules.state.story import headline


def unseen_step(scene: Scene, line: LogLine | None) -> str:
    """Names the step if it is in another encounter, or is not in the log on the dashboard. Otherwise ""."""
    if not line or scene.pending:
        return ""
    text = headline(line.story).text
    if line.encounter_id and line.encounter_id != scene.campaign.encounter_id:
        return f"In {scene.campaign.encounters.values_list('name', flat=True).get(pk=line.encounter_id)}: {text}"
    return "" if any(shown.id == line.id for shown in scene.gm_lines) else text
