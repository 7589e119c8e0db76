"""The shelf on a phone: offers of points, and what a player's characters have lately done or had done to them."""

from collections.abc import Iterator
from typing import Literal

from combat.models import AMEND
from combat.projection.prompts import PointOffer
from combat.projection.scene import Scene
from combat.projection.stories import story_for
from combat.storage.log import LogLine
from combat.viewers import Viewer
from rules.base.values import Value
from rules.engine.action import ACTIONS
from rules.state.actor import Actor
from rules.state.results import Result
from rules.state.story import headline

_MOST = 3


class News(Value, frozen=True):
    entry: str
    text: str
    result: Result


Shelved = tuple[Literal["offer", "news", "own"], object]


def shelf(scene: Scene, viewer: Viewer, mine: list[Actor], offers: list[PointOffer]) -> list[Shelved]:
    """What is most pressing comes first. What a point cost must not hide the offer that it has won."""
    ids, rolls = {actor.id for actor in mine}, scene.player_rolls
    last = next((at for at, line in enumerate(rolls) if _is_their_own(line, ids)), len(rolls))
    earlier = {line.id for line in rolls[last + 1 :]}
    ranked: list[tuple[int, Shelved]] = [
        (0 if offer.urgent else 5 if offer.entry in earlier else 2, ("offer", offer)) for offer in offers
    ]
    ranked += [(3 if cost else 1, ("news", each)) for each, cost in list(_news(scene, ids))[:_MOST]]
    # Their last action with dice stays as long as its offer could: this round and the next.
    for line in rolls[last : last + 1]:
        beat = headline(story_for(viewer, line))
        ranked.append((4, ("own", News(line.id, beat.text, beat.result))))
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])]


def _news(scene: Scene, ids: set[str]) -> Iterator[tuple[News, bool]]:
    """The newest first, each with whether it is what a point cost. It stays until the clock moves or they next act."""
    table = scene.table
    # The log that players share has nothing of a character in hiding.
    for line in scene.gm_lines if any(map(table.secret, ids)) else scene.public_lines:
        if line.clock != table.clock:
            break
        beats = [beat for beat in line.story if not (beat.folded or ids.isdisjoint(beat.readers))]
        if _is_their_own(line, ids) and not any(beat.secret for beat in beats):
            break
        for beat in beats:
            if beat.secret or line not in scene.public_cards:
                yield News(line.id, beat.text, beat.result), beat.aside and line.kind == AMEND


def _is_their_own(line: LogLine, ids: set[str]) -> bool:
    return line.who in ids and ACTIONS[line.kind].for_players
