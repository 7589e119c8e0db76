"""What the people at a table do next, so that a fight with real dice goes on for as long as it is wanted.

They go by the GM's screen. Reading the database instead would put a load on it that no table does.
"""

import random
import re
from dataclasses import dataclass

from rules.state.health import Wound

_FALLEN = re.compile(r'class="who out"[^>]*>\s*<button class="face" hx-get="actor/([\w-]+)"')


@dataclass(frozen=True)
class Submission:
    by: str  # as `Viewer.name`
    kind: str
    fields: dict[str, object]
    version: str  # the version that the command will produce


def next_move(version: str, regions: dict[str, str], seats: dict[str, str]) -> Submission:
    """The command that the GM's screen calls for next. `seats` maps each hero to their seat."""
    return Submission(*_choose(regions["stage"], regions["roster"], seats), version_after(version))


def version_after(version: str) -> str:
    epoch, _, counter = version.partition(".")
    return f"{epoch}.{int(counter) + 1}"


def _choose(stage: str, roster: str, seats: dict[str, str]) -> tuple[str, str, dict[str, object]]:
    if 'data-do="cancel"' in stage:
        raise RuntimeError("An attack stopped at a question, and so was not timed to its end.")
    if fallen := _FALLEN.search(roster):
        return "gm", "override", {"who": fallen[1], "wound": int(Wound.HEALTHY), "stuns": 0, "unconscious_rounds": 0}
    if 'data-do="choose-order"' in stage:
        return "gm", "choose-order", {"choice": "first"}
    if not (form := stage.partition("data-composer")[2]):
        return "gm", "next-round", {}

    def values(name: str) -> list[str]:
        return re.findall(rf'name="{name}" value="([^"]+)"', form)

    who = values("who")[0]
    target = random.choice([other for other in values("targets") if (other in seats) != (who in seats)])
    attack = {"who": who, "turn": values("turn")[0], "weapon": values("weapon")[0], "targets": target}
    return seats.get(who, "gm"), "attack", attack | {"band": "medium"}
