"""Who can be attacked."""

from rules.base.refusal import Refusal
from rules.core.craft import figures
from rules.engine.resolution import Resolution
from rules.state.fight import Combatant


def check_target(step: Resolution, attacker: str, who: str, *, by_mount: bool = False) -> None:
    target = step.in_encounter(who)
    mine, theirs = step.fight.combatants[attacker], step.fight.combatants[who]
    if who == attacker or (by_mount and who == mine.aboard):
        raise Refusal("Choose someone else as the target.")
    if theirs.out or target.finished:
        raise Refusal(f"{target.name} is already {step.table.helpless(who)}.")
    if theirs.aboard == mine.aboard:
        return
    if _shut_in(step, theirs):
        raise Refusal(f"{target.name} is inside a craft. Attack the craft.")
    if _shut_in(step, mine) and not by_mount and who != mine.aboard:
        raise Refusal(f"From inside {step.actor(mine.aboard).name}, only its own weapons can fire out.")


def check_exposed(step: Resolution, who: str) -> None:
    if step.fight.combatants[who].full_cover:
        raise Refusal(f"{step.actor(who).name} is in full cover, and cannot be hit.")


def _shut_in(step: Resolution, place: Combatant) -> bool:
    return bool(place.aboard) and not (figures(step.actor(place.aboard)).open_top or step.actor(place.aboard).finished)
