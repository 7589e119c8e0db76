"""Blows that hold, fell or disarm, or that stun or wound with no damage roll."""

from collections.abc import Callable

from rules.core.hands import wielded
from rules.core.holds import take_hold
from rules.engine.resolution import Resolution
from rules.harm.blows import Blow, Upshot
from rules.harm.wounds import fall_prone, take_stun, take_wound
from rules.state.health import Wound
from rules.state.results import NO_EFFECT, Code, Result


def knock_down(step: Resolution, who: str) -> Result:
    fall_prone(step, who)
    return Result.of(Code.KNOCKED_DOWN)


def disarm(step: Resolution, who: str) -> Result:
    actor = step.actor(who)
    if not (weapon := wielded(step.table, actor)):
        return NO_EFFECT
    if weapon in actor.sheet.weapons:
        step.set_combatant(who, dropped=(*step.fight.combatants[who].dropped, weapon.id))
    else:
        step.set_combatant(who, improvised=None)
    step.set_combatant(who, aiming_at="", aimed_rounds=0)
    step.note(f"drops {weapon.name}")
    return Result.of(Code.DISARMED)


def grip(step: Resolution, attacker: str, who: str, blow: Blow) -> Result:
    """A result of stunned or worse holds them, and does no harm."""
    take_hold(step, attacker, who, blow.facts.margin or 0)
    step.set_combatant(who, braced=False, aiming_at="", aimed_rounds=0)
    return Result.of(Code.HELD)


WITHOUT_DAMAGE: dict[Upshot, Callable[[Resolution, str], Result]] = {
    "knock down": knock_down,
    "disarm": disarm,
    "stun": take_stun,
    "wound": lambda step, who: take_wound(step, who, Wound.WOUNDED),
}
