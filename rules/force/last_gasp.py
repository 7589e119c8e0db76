"""What a Force user can do though down: one try to stay on their feet, and the healing of themselves."""

from rules.base.durations import ROUND
from rules.engine.hooks import Event, hook
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.health import Wound
from rules.state.powers import Power
from rules.state.table import Table
from rules.state.workings import working


def last_gasp_powers(table: Table, actor: Actor) -> list[Power]:
    """What they may try on themselves just now."""
    undoing = []
    if freshly_felled(table, actor) and actor.force_points and table.helpless(actor.id):
        undoing = [power for power in actor.sheet.powers if working(table.switches, power).undoes_a_wound]
    if not actor.condition.last_gasp or actor.finished:
        return undoing
    cause = "wound" if table.rung(actor).acts == "never" else "stun"
    return [*undoing, *(power for power in _powers_against(table, actor, cause) if not power.on_others)]


def freshly_felled(table: Table, actor: Actor) -> bool:
    """By a wound of this round or the last."""
    condition = actor.condition
    fresh = condition.wound >= Wound.INCAPACITATED and table.clock <= condition.wound_since + ROUND
    return fresh and not (table.out(actor.id) or condition.bacta_until)


def powers_while_down(table: Table, actor: Actor) -> list[Power]:
    """What they can use on themselves just now, though they are helpless."""
    if not table.helpless(actor.id):
        return []
    condition = actor.condition
    felled = condition.wound >= Wound.INCAPACITATED and not (actor.finished or condition.bacta_until)
    lasting = (power for power in actor.sheet.powers if felled and working(table.switches, power).while_down)
    unused = (power for power in lasting if not any(e.comes_from(power.id, power.name) for e in condition.effects))
    return [*last_gasp_powers(table, actor), *(power for power in unused if not power.on_others)]


@hook("after a worse wound")
def _felled_by_a_wound(step: Resolution, event: Event) -> None:
    actor = step.actor(event.who)
    if step.table.rung(actor).acts == "never" and not actor.finished:
        _open_the_chance(step, actor, "wound")


@hook("after a knock-out")
def _felled_by_a_stun(step: Resolution, event: Event) -> None:
    _open_the_chance(step, step.actor(event.who), "stun")


def _open_the_chance(step: Resolution, actor: Actor, cause: str) -> None:
    if _powers_against(step.table, actor, cause):
        step.set_condition(actor.id, last_gasp=True, fell_at=step.clock)


def _powers_against(table: Table, actor: Actor, cause: str) -> list[Power]:
    return [power for power in actor.sheet.powers if cause in working(table.switches, power).last_gasp]
