"""A rule as data: when it applies, and what it does. The vocabulary is closed, and decoding checks it."""

from typing import Annotated, Literal

import msgspec

from rules.base.codes import ZERO, DieCode
from rules.base.values import Count, Name, Text, Value
from rules.dice.pools import RollKind

Band = Literal["point-blank", "short", "medium", "long"]
Mode = Literal["single", "spray", "squad", "combined", "guided"]
# Of the weapon that an attack, its damage and the resistance to it are all about.
Trait = Literal["ranged", "melee", "lightsaber", "blast", "energy", "blunt", "stun", "ion", "repeating", "accurate"]
Posture = Literal["aiming", "prone", "braced", "in cover", "wounded"]
Quantity = Literal["wound dice", "stuns", "extra actions", "haste", "armour penalty", "rounds aimed", "margin", "base"]
Deed = Literal["act", "move", "attack", "react", "use the Force", "spend Character Points", "spend a Force Point"]
Gift = Literal[
    "wakefulness",  # neither wounds nor stuns put them out
    "last action",  # one action, in or out of turn, whatever was lost
    "stun immunity",
    "stun resistance",  # the same, until as many have landed as they have Strength dice
    "alertness",  # they can react though surprised
    "saber link",
    "second healing roll",
]
Moment = Literal[
    "after a roll",
    "after an action",
    "after a hit",
    "after a worse wound",
    "after a knock-out",
    "as a turn starts",
    "as a round ends",
    "as time passes",
]
Small = Annotated[int, msgspec.Meta(ge=-99, le=99)]


class When(Value, frozen=True, forbid_unknown_fields=True):
    """Everything given must hold. Of `weapon` and the postures it takes all; of any other list, one."""

    roll: tuple[Literal[RollKind, "skill"], ...] = ()  # "skill" is any roll of a skill or attribute
    skill: tuple[Name, ...] = ()
    attribute: tuple[Name, ...] = ()
    needs_freedom: bool = False  # the skill is one that bulk hinders
    weapon: tuple[Trait, ...] = ()
    mode: tuple[Mode, ...] = ()
    range: tuple[Band, ...] = ()
    roller: tuple[Posture, ...] = ()
    target: tuple[Posture, ...] = ()
    margin_at_least: Count | None = None  # by which the attack hit
    ticked: Name = ""  # a circumstance that only the GM can know of
    # For a rule on someone: it is about rolls made against them, and not their own.
    against_bearer: bool = False


class Add(Value, frozen=True, forbid_unknown_fields=True):
    """Dice or flat points: once, or for each full `every` of a quantity, and no more than `up_to`."""

    dice: DieCode = ZERO
    points: Small = 0
    per: Quantity | None = None
    every: Annotated[int, msgspec.Meta(ge=1, le=99)] = 1
    up_to: Quantity | None = None
    to: Literal["roll", "target number", "move", "haste"] = "roll"

    def __post_init__(self) -> None:
        if self.to in ("move", "haste") and self.dice:
            raise ValueError("Move and haste take points, and no dice.")
        if self.to == "target number" and self.dice != DieCode(self.dice.dice):
            raise ValueError("A target number takes whole dice, and none can be taken off it.")


class Rule(Value, frozen=True, forbid_unknown_fields=True):
    """Its source and duration are those of whatever holds it: the table, or an effect on someone."""

    id: str = ""  # of several that share one, only the first to apply counts
    name: Name = ""  # the reason given; `{}` stands for the quantity. Blank: its effect's name
    when: When = When()
    add: Add | None = None
    multiply: Annotated[int, msgspec.Meta(ge=1, le=10)] = 1  # the roller's own dice
    hits: DieCode = ZERO  # rolled, for how many times an attack lands
    rows: Small = 0  # on the damage chart; fewer is milder
    ignore: tuple[str, ...] = ()  # other rules, by id
    forbid: tuple[Deed, ...] = ()
    refusal: Text = ""  # for what it forbids; `{}` stands for the name of whoever tried
    grant: tuple[Gift, ...] = ()
    ends: Moment | None = None  # the effect that holds it

    def __post_init__(self) -> None:
        if self.add and self.add.to == "target number" and self.when.roll != ("attack",):
            raise ValueError("Only an attack's target number can be changed.")
        if self.grant and self.when != When():
            raise ValueError("What a rule grants holds in all circumstances.")
        if not ZERO <= self.hits <= DieCode(2):
            raise ValueError("An attack lands at most 2D times.")
