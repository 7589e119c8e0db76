"""What a player's characters have lately done, or had done to them, once the result card has moved on."""

from combat.models import AMEND
from combat.projection.scene import Scene, on_show
from combat.projection.stories import story_for
from combat.viewers import Viewer
from rules.base.values import Value
from rules.engine.action import ACTIONS
from rules.state.actor import Actor
from rules.state.results import Result
from rules.state.story import headline

_MOST = 3


class News(Value, frozen=True):
    text: str
    result: Result
    after_offers: bool  # what a point cost must not hide the offer that it has won


class OwnResult(Value, frozen=True):
    entry: str
    text: str
    result: Result
    earlier: tuple[str, ...]  # the entries before it, whose offers come after it


def own_result(scene: Scene, viewer: Viewer, mine: list[Actor]) -> OwnResult | None:
    """What their last action with dice came to. It stays as long as its offer could: this round and the next."""
    ids = {actor.id for actor in mine}
    for at, line in enumerate(scene.player_rolls):
        if line.who in ids and ACTIONS[line.kind].for_players:
            beat = headline(story_for(viewer, line))
            return OwnResult(line.id, beat.text, beat.result, tuple(each.id for each in scene.player_rolls[at + 1 :]))
    return None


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
        unseen = (beat for beat in beats if beat.secret or line not in on_a_card)
        found += [News(beat.text, beat.result, beat.aside and line.kind == AMEND) for beat in unseen]
    return found[:_MOST]
