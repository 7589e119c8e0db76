"""Who can be attacked."""

from rules.base.refusal import Refusal
from rules.core.reach import shut_in
from rules.engine.resolution import Resolution
from rules.state.table import Table


def check_target(step: Resolution, attacker: str, who: str, *, by_mount: bool = False) -> None:
    target = step.in_encounter(who)
    mine, theirs = step.fight.combatants[attacker], step.fight.combatants[who]
    if who == attacker or (by_mount and who == mine.aboard):
        raise Refusal("Choose someone else as the target.")
    if step.table.out(who) or target.finished:
        raise Refusal(f"{target.name} is already {step.table.helpless(who)}.")
    if theirs.aboard == mine.aboard:
        return
    if shut_in(step.table, who):
        raise Refusal(f"{target.name} is inside a craft. Attack the craft.")
    if not by_mount and who != mine.aboard:
        check_way_out(step.table, attacker)


def check_way_out(table: Table, who: str) -> None:
    if shut_in(table, who) and (craft := table.craft_of(who)):
        raise Refusal(f"From inside {craft.name}, only its own weapons can fire out.")


def check_exposed(step: Resolution, who: str) -> None:
    if step.fight.combatants[who].full_cover:
        raise Refusal(f"{step.actor(who).name} is in full cover, and cannot be hit.")
