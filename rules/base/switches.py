"""The house rules as switches, and the presets that set them."""

from itertools import pairwise
from typing import Literal

from rules.base.levels import Level
from rules.base.values import Value

WildOne = Literal["drop", "complication"]
ReactionMode = Literal["replace", "add"]


class Switches(Value, frozen=True, omit_defaults=False):
    """The defaults are the `house` preset."""

    wild_one: WildOne = "drop"
    wild_damage: bool = False
    dodge: ReactionMode = "replace"
    parry: ReactionMode = "add"
    first_reaction_costs: bool = True
    full_reactions: bool = False
    count_ammunition: bool = False
    turns: Literal["whole", "passes"] = "whole"
    chart: Literal["ratio", "margin"] = "ratio"
    wounded_twice: bool = True
    armour_penalty: Literal["listed", "dexterity"] = "listed"
    combined: Literal["table", "pips"] = "table"
    know_a_guy: Literal["party", "player", "off"] = "party"
    haste: bool = False
    blunt: bool = True
    waking_stuns: bool = True
    accuracy: bool = True
    repeating_fire: bool = True
    sniping: bool = True
    one_medpac_per_injury: bool = True
    daily_healing: bool = True
    barred_specialisations: bool = True
    timed_control_pain: bool = True
    repeated_attempts: bool = True
    plain_life_detection: bool = True
    always_on_lightsaber: bool = True
    difficulties: tuple[int, int, int, int, int, int] = (5, 10, 15, 20, 30, 40)

    def __post_init__(self) -> None:
        if any(low >= high for low, high in pairwise((0, *self.difficulties, 1000))):
            raise ValueError("Each difficulty must be higher than the one before it, from 1 to 999.")

    def difficulty(self, level: int) -> int:
        return self.difficulties[min(level, Level.HEROIC)] + 10 * max(0, level - Level.HEROIC)


_BOOK = Switches(
    wild_one="complication",
    wild_damage=True,
    parry="replace",
    full_reactions=True,
    turns="passes",
    chart="margin",
    armour_penalty="dexterity",
    combined="pips",
    know_a_guy="off",
    blunt=False,
    waking_stuns=False,
    accuracy=False,
    repeating_fire=False,
    sniping=False,
    one_medpac_per_injury=False,
    daily_healing=False,
    barred_specialisations=False,
    timed_control_pain=False,
    repeated_attempts=False,
    plain_life_detection=False,
    always_on_lightsaber=False,
)

PRESETS = {
    "house": Switches(),
    "clone-wars": _BOOK.but(wild_one="drop", full_reactions=False, turns="whole", know_a_guy="party"),
    "soulier": Switches(wild_one="complication", dodge="add", turns="passes", wounded_twice=False, know_a_guy="off"),
    "book": _BOOK,
}
