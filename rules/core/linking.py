"""Many guns as one: the combined actions table, and linked mounts."""

from rules.base.codes import ZERO, DieCode
from rules.state.sheet import Weapon

_WHOLE_DICE = (2, 4, 6, 10, 15, 25, 40, 60, 100, 150, 250, 400, 600, 1000, 1500)
_TABLE = {number: DieCode(dice) for dice, number in enumerate(_WHOLE_DICE, 1)} | {3: DieCode(1, 2), 5: DieCode(2, 2)}


def combined_bonus(number: int) -> DieCode:
    """The table's row at or below this many participants."""
    return max((bonus for row, bonus in _TABLE.items() if row <= number), default=ZERO)


def linked_figures(weapon: Weapon) -> tuple[DieCode, DieCode]:
    """Fire control and damage, with every linked gun counted."""
    return weapon.fire_control + DieCode(pips=weapon.linked - 1), weapon.damage + combined_bonus(weapon.linked)
