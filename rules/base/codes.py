"""Die codes, and the figures that stat blocks write with them."""

import re
from functools import lru_cache, total_ordering
from itertools import pairwise

MOST_DICE = 100

_DASHES = str.maketrans("−–—", "---")
_CODE = re.compile(r"([+-]?)(?:([0-9]{1,4})D6?(?:([+-])([0-9]{1,3}))?|([0-9]{1,3}))")
_STRENGTH = re.compile(r"STR(?:ENGTH)?([+-].+)?")
_BAND = re.compile(r"(?:[0-9.]+-)?([0-9]{1,7}(?:\.[0-9]+)?)M?")


@total_ordering
class DieCode:
    """Dice and pips. Held as pips alone, because three pips always make a die."""

    __slots__ = ("in_pips",)

    def __init__(self, dice: int = 0, pips: int = 0) -> None:
        self.in_pips = dice * 3 + pips

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "DieCode":
        """Read a code as people type it: `4d+1`, `4D + 1`, `4d6+1`, `+2`, `-1D`."""
        match = _CODE.fullmatch(_squeeze(text))
        if not match:
            raise ValueError(f"“{text[:40]}” is not a die code. Write it like 4D, 3D+2 or +1.")
        sign, dice, pip_sign, pips, bare = match.groups()
        if bare and not sign and int(bare):
            raise ValueError(f"“{bare}” could be dice or pips. Write {bare}D or +{bare}.")
        size = DieCode(int(dice or 0), int(pips or bare or 0) * (-1 if pip_sign == "-" and sign != "-" else 1))
        if size.dice > MOST_DICE:
            raise ValueError(f"A die code holds at most {MOST_DICE}D.")
        return -size if sign == "-" else size

    @property
    def dice(self) -> int:
        return max(self.in_pips, 0) // 3

    @property
    def pips(self) -> int:
        return max(self.in_pips, 0) % 3

    @property
    def signed(self) -> str:
        """The code as a modifier: +1D+2, +2, −1D."""
        sign = "−" if self.in_pips < 0 else "+"
        dice, pips = divmod(abs(self.in_pips), 3)
        return (f"{sign}{dice}D" if dice or not pips else "") + (f"{sign}{pips}" if pips else "")

    @property
    def shown(self) -> str:
        """For a reader. Less than a die is +1 or +2, which files must still spell as 0D+1 to tell it from a bonus."""
        return self.signed if self.pips and not self.dice else str(self)

    def __add__(self, other: "DieCode") -> "DieCode":
        return DieCode(pips=self.in_pips + other.in_pips)

    def __sub__(self, other: "DieCode") -> "DieCode":
        return DieCode(pips=self.in_pips - other.in_pips)

    def __mul__(self, times: int) -> "DieCode":
        return DieCode(pips=self.in_pips * times)

    def __neg__(self) -> "DieCode":
        return self * -1

    def __bool__(self) -> bool:
        return self.in_pips != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DieCode) and self.in_pips == other.in_pips

    def __lt__(self, other: "DieCode") -> bool:
        return self.in_pips < other.in_pips

    def __hash__(self) -> int:
        return hash(self.in_pips)

    def __str__(self) -> str:
        if self.in_pips < 0:
            return self.signed.replace("−", "-")
        return f"{self.dice}D+{self.pips}" if self.pips else f"{self.dice}D"

    def __repr__(self) -> str:
        return f"<{self}>"


ZERO = DieCode()
ONE_DIE = DieCode(1)


def parse_damage(text: str) -> tuple[bool, tuple[DieCode, ...]]:
    """Read `5D`, `STR+1D` or a blast's `5D/4D/3D`: whether Strength is added, and the code of each zone."""
    if match := _STRENGTH.fullmatch(_squeeze(text)):
        return True, (DieCode.parse(match[1]) if match[1] else ZERO,)
    zones = tuple(DieCode.parse(part.strip()) for part in text.split("/"))
    if min(zones) < ZERO:
        raise ValueError("Damage cannot be negative.")
    return False, zones


def write_damage(adds_strength: bool, zones: tuple[DieCode, ...]) -> str:
    if adds_strength:
        return "STR" + (zones[0].signed.replace("−", "-") if zones[0] else "")
    return "/".join(map(str, zones))


def parse_bands(text: str) -> tuple[float, ...]:
    """Read `3-10/30/120` as the far edge of each band, in metres."""
    if not text.strip():
        return ()
    matches = [_BAND.fullmatch(part) for part in _squeeze(text).replace(",", "").split("/")]
    edges = tuple(float(match[1]) for match in matches if match)
    if len(edges) != len(matches) or not edges[0] or any(near >= far for near, far in pairwise(edges)):
        raise ValueError(f"“{text[:40]}” is not a list of rising distances. Write it like 10/30/120.")
    return edges


def _squeeze(text: str) -> str:
    return "".join(text.translate(_DASHES).upper().split())
