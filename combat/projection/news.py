"""What has lately been done to a player's characters, where no result card shows it."""

from combat.projection.scene import Scene, on_show
from combat.viewers import Viewer
from rules.base.values import Value
from rules.engine.action import ACTIONS
from rules.state.actor import Actor
from rules.state.results import Result

_MOST = 3


class News(Value, frozen=True):
    text: str
    result: Result


def news(scene: Scene, mine: list[Actor]) -> list[News]:
    """The newest first. It stays until the clock moves on or they next act."""
    table, ids, found = scene.table, {actor.id for actor in mine}, []
    on_a_card = on_show(Viewer("screen", scene.campaign), scene.public_lines)
    # The log that players share has nothing of a character in hiding.
    for line in scene.gm_lines if any(map(table.secret, ids)) else scene.public_lines:
        if line.clock != table.clock:
            break
        beats = [beat for beat in line.story if ids.intersection(beat.readers) and not beat.folded]
        if line.who in ids and ACTIONS[line.kind].for_players and not any(beat.secret for beat in beats):
            break
        found += [News(beat.text, beat.result) for beat in beats if beat.secret or line not in on_a_card]
    return found[:_MOST]
