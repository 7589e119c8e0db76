"""The two damage charts. Both pick one of six rows, and each kind of target reads its own column."""

from bisect import bisect_right

from rules.base.switches import Switches
from rules.state.health import Wear, Wound
from rules.state.results import WEAR_CODES, WOUND_CODES, Code, Result

ROWS = range(6)
_MARGINS = (0, 4, 9, 13, 16)

CHARACTER = ("no effect", "stunned", "wounded", "incapacitated", "mortally wounded", "killed")
ARMOUR = ("no effect", "no effect", *(wear.label for wear in list(Wear)[1:]))
VEHICLE = ("no effect", "shields blown", *ARMOUR[2:])
ION = ("no effect", "1D ionization", "2D ionization", "3D ionization", "4D ionization", "controls dead")

WOUNDS = {2: Wound.WOUNDED, 3: Wound.INCAPACITATED, 4: Wound.MORTALLY_WOUNDED, 5: Wound.KILLED}


def stun_column(switches: Switches) -> tuple[Code, ...]:
    harmless = 2 if switches.chart == "ratio" else 1
    return (Code.NO_EFFECT,) * harmless + (Code.STUNNED,) + (Code.UNCONSCIOUS,) * (5 - harmless)


def thresholds(switches: Switches, resistance: int) -> tuple[int, ...]:
    """The least damage that reaches each row after the first."""
    resistance = max(resistance, 1)
    if switches.chart == "ratio":
        return (-(-resistance // 2), *(resistance * times for times in (1, 2, 3, 4)))
    return tuple(resistance + margin for margin in _MARGINS)


def chart_row(switches: Switches, damage: int, resistance: int) -> int:
    return bisect_right(thresholds(switches, resistance), damage)


def row_names(switches: Switches) -> tuple[str, ...]:
    if switches.chart == "ratio":
        return ("under half", "half or more", "equal or more", "twice", "three times", "four times")
    return ("lower", "0–3 over", "4–8 over", "9–12 over", "13–15 over", "16 or more over")


def explain_row(switches: Switches, damage: int, resistance: int) -> str:
    row, resistance = chart_row(switches, damage, resistance), max(resistance, 1)
    if switches.chart == "margin":
        return f"{damage} is {damage - resistance} over {resistance}" if row else f"{damage} is below {resistance}"
    relation = ("under half of", "below", "at least", "at least 2 ×", "at least 3 ×", "at least 4 ×")[row]
    return f"{damage} is {relation} {resistance}"


def wear_at(row: int) -> Wear:
    return Wear(max(row - 1, 0))


def wound_result(wound: Wound) -> Result:
    return Result.of(WOUND_CODES[wound])


def wear_result(wear: Wear) -> Result:
    return Result.of(WEAR_CODES[wear])
