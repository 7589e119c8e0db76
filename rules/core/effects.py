"""Putting effects on, and taking them off."""

from rules.engine.resolution import Resolution
from rules.state.health import Effect


def add_effect(step: Resolution, who: str, effect: Effect) -> None:
    """It takes the place of an earlier one of the same name and boon."""
    others = (
        e for e in step.actor(who).condition.effects if (e.name, e.boon) != (effect.name, effect.boon) or e.upkeep
    )
    step.set_condition(who, effects=(*others, effect))
