"""What the tracker does for a power beyond rolling it and adding its dice. The figures are in workings.toml."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Literal

from rules.base.codes import ZERO, DieCode
from rules.base.switches import Switches
from rules.base.values import Value, decode
from rules.state.health import Wound
from rules.state.powers import Power, Special
from rules.state.rule import Rule


class Boost(Value, frozen=True, forbid_unknown_fields=True):
    """Dice on an attribute of the user's choosing, from now and for as many rounds more."""

    from_margin: int
    dice: DieCode
    rounds: int


class Tier(Value, frozen=True, forbid_unknown_fields=True):
    """What the power gives from this margin up: from now, and for as many rounds more unless it is kept up."""

    from_margin: int
    dice: DieCode = ZERO
    move: int = 0
    rounds: int = 0


class Trance(Value, frozen=True, forbid_unknown_fields=True):
    """On leaving it, points on every Force skill for as long as it lasted."""

    points: int
    less_dark_side: bool = False
    hours_to_a_die: int = 0  # of damage


class DiceFrom(Value, frozen=True, forbid_unknown_fields=True):
    """1D for `every` so many dice of the skill."""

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
    damage: DiceFrom | None = None  # of energy. Armour is no help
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
    story: bool = False  # the log gives its description

    # What it takes.
    seconds: int = 0
    touch: bool = False
    force_point: bool = False
    for_the_turned: bool = False
    only_on: Literal["", "the dying", "the unconscious"] = ""
    several: bool = False  # each target past the first is a step
    steps_on: str = ""  # the skill that its steps make harder, if not the last
    first_grade_at: Wound = Wound.WOUNDED_TWICE  # for levels that go by wound
    kept_only_if_willing: bool = False
    endures: bool = False  # it can be kept up for hours

    # What it puts on its subject.
    rules: tuple[Rule, ...] = ()
    on_failure: tuple[Rule, ...] = ()
    note_on_failure: str = ""
    gentle_effect: str = ""  # in place of `effect`, for a use that earns no Dark Side Point
    figure_by: str = ""  # the effect keeps this skill's total
    tiers: tuple[Tier, ...] = ()
    margin_of: str = ""  # the skill that its tiers go by, if not the one that came nearest to failing
    dice_from: DiceFrom | None = None
    on: tuple[str, ...] = ()  # the rolls that take those dice
    trance: Trance | None = None
    inspires_every: int = 0  # so many dice of the best Force skill are 1D for allies, and −1D for foes

    # What it does at once.
    contest: Literal["", "harm", "pain"] = ""  # the opposed roll is read as damage against resistance
    redirects: bool = False
    undoes_a_wound: bool = False
    stable_days: int = 0
    cures: Literal["", "poison", "want of air"] = ""
    failure_wounds: bool = False
    reads_health: bool = False

    @property
    def attacks(self) -> bool:
        return bool(self.damage or self.contest or self.redirects)


_PLAIN = Working(story=True)
_FIGURES = tomllib.loads(files(__package__).joinpath("workings.toml").read_text(encoding="utf-8"))


def working(switches: Switches, power: Power) -> Working:
    return _workings(switches)[power.special] if power.special else _PLAIN


@lru_cache(maxsize=64)
def _workings(switches: Switches) -> dict[Special, Working]:
    workings = {}
    for special in Special:
        figures = dict(_FIGURES["power"][special])
        for switch, changes in figures.pop("with", {}).items():
            if getattr(switches, switch):
                figures |= changes
        workings[special] = decode(figures, Working)
    return workings


def is_kept_up(switches: Switches, power: Power) -> bool:
    how = working(switches, power)
    return power.kept_up and not (how.minutes_by or how.always_on)
