"""What the tracker does for a power beyond rolling it and adding its dice. The figures are in built_in.toml."""

from functools import lru_cache
from typing import Literal

from rules.base.codes import DieCode
from rules.base.switches import Switches
from rules.base.values import Value, decode
from rules.state.built_in import BUILT_IN
from rules.state.sheet import Power, Special


class Boost(Value, frozen=True, forbid_unknown_fields=True):
    """Dice on an attribute of the user's choosing, from now and for as many rounds more."""

    from_margin: int
    dice: DieCode
    rounds: int


class PowerDamage(Value, frozen=True, forbid_unknown_fields=True):
    """1D of energy for `every` so many dice of the skill. Armour is no help."""

    skill: str
    every: int


class Shove(Value, frozen=True, forbid_unknown_fields=True):
    """The target is thrown back and knocked prone. `wall` is the damage if something is in the way."""

    from_margin: int
    metres: int
    wall: DieCode


class Working(Value, frozen=True, forbid_unknown_fields=True):
    always_on: bool = False  # knowing it is enough
    last_gasp: tuple[Literal["wound", "stun"], ...] = ()  # it can be tried once as one of these takes its user down
    only_at_last_gasp: bool = False
    while_down: bool = False  # the incapacitated and the dying can use it on themselves
    first_of: int = 0  # it must be the round's first action, of this many
    no_relationship: bool = False
    by_sensitivity: bool = False  # it takes a target, who is easier if they are Force-sensitive
    damage: PowerDamage | None = None
    boosts: tuple[Boost, ...] = ()
    shoves: tuple[Shove, ...] = ()
    step_metres: int = 0  # its steps are of this distance, so the map can count them
    effect: str = ""  # a kind of effect
    from_next_round: bool = False
    rounds: int = 0
    days: int = 0
    minutes_by: str = ""  # it lasts as many minutes as this skill rolled, and is not kept up
    once: bool = False
    note: str = ""


_PLAIN = Working()


def working(switches: Switches, power: Power) -> Working:
    return _workings(switches)[power.special] if power.special else _PLAIN


@lru_cache(maxsize=64)
def _workings(switches: Switches) -> dict[Special, Working]:
    workings = {}
    for special in Special:
        figures = dict(BUILT_IN["power"][special])
        for switch, changes in figures.pop("with", {}).items():
            if getattr(switches, switch):
                figures |= changes
        workings[special] = decode(figures, Working)
    return workings


def is_kept_up(switches: Switches, power: Power) -> bool:
    how = working(switches, power)
    return power.kept_up and not (how.minutes_by or how.always_on)
