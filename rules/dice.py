"""Pools of dice, and what happens when they are thrown."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from rules.codes import DieCode
from rules.refusal import Refusal
from rules.switches import WildOne
from rules.values import Value, counted

MOST_DICE_IN_A_POOL = 250

Complication = Literal["none", "possible", "critical"]


class Part(Value, frozen=True):
    """One reason for a pool's size. A flat part is added to the total, and never makes a die."""

    reason: str
    pips: int
    flat: bool = False


class Pool(Value, frozen=True):
    parts: tuple[Part, ...] = ()
    wild: bool = False
    point_limit: int = 0

    @classmethod
    def of(cls, reason: str, code: DieCode, *, wild: bool = False, point_limit: int = 0) -> "Pool":
        return cls((Part(reason, code.in_pips),), wild, point_limit)

    def plus(self, reason: str, code: DieCode) -> "Pool":
        return self.but(parts=(*self.parts, Part(reason, code.in_pips))) if code else self

    def plus_flat(self, reason: str, points: int) -> "Pool":
        return self.but(parts=(*self.parts, Part(reason, points, flat=True))) if points else self

    @property
    def code(self) -> DieCode:
        return DieCode(pips=max(0, sum(part.pips for part in self.parts if not part.flat)))

    @property
    def flat(self) -> int:
        return sum(part.pips for part in self.parts if part.flat)

    @property
    def has_wild_die(self) -> bool:
        return self.wild and self.code.dice > 0

    @property
    def size(self) -> str:
        return f"{self.code} {self.flat:+}" if self.flat else str(self.code)

    @property
    def reasons(self) -> str:
        first, *others = self.parts
        amounts = (f"{part.pips:+}" if part.flat else DieCode(pips=part.pips).signed for part in others)
        modifiers = (f"{part.reason} {amount}" for part, amount in zip(others, amounts, strict=True))
        return " · ".join((f"{first.reason} {DieCode(pips=first.pips)}", *modifiers))


class Faces(Value, frozen=True):
    """Every face thrown for one roll, used or not, so that resolving it again is never a re-roll."""

    plain: tuple[int, ...] = ()
    wild: tuple[int, ...] = ()
    points: tuple[int, ...] = ()
    bare: int | None = None  # a total with no faces...
    bare_pips: int = 0  # ...and the size of the code that it was for
    real: bool = False


class Dice:
    """The one source of faces."""

    def __init__(self, throw: Callable[[], int]) -> None:
        self.throw = throw

    def opening(self, who: str, why: str, pool: Pool) -> Faces:
        """The faces that a new roll starts with; `throw` makes up the rest. A script overrides this."""
        return Faces()


class Throw(Value, frozen=True):
    total: int
    plain: tuple[int, ...] = ()
    wild: tuple[int, ...] = ()
    pips: int = 0
    dropped: bool = False  # the wild 1 and the highest plain die
    check: int = 0
    points: tuple[tuple[int, ...], ...] = ()
    bare: int | None = None
    complication: Complication = "none"


class _Stream:
    """Kept faces first, then new ones."""

    def __init__(self, kept: tuple[int, ...], dice: Dice) -> None:
        self.faces, self._used, self._dice = kept, 0, dice

    def next(self) -> int:
        if self._used == len(self.faces):
            self.faces += (self._dice.throw(),)
        self._used += 1
        return self.faces[self._used - 1]

    def exploding(self) -> Iterator[int]:
        while (face := self.next()) == 6:
            yield face
        yield face


def throw_pool(pool: Pool, faces: Faces, dice: Dice, wild_one: WildOne, points: int = 0) -> tuple[Throw, Faces]:
    code = pool.code
    if code.dice > MOST_DICE_IN_A_POOL:
        raise Refusal(f"A roll holds at most {MOST_DICE_IN_A_POOL} dice.")
    plain, wild, bought = (_Stream(kept, dice) for kept in (faces.plain, faces.wild, faces.points))
    pips, has_wild = code.pips, pool.has_wild_die
    if faces.bare is not None:
        # Dice gained since the total was given are thrown on top; dice lost come off at 3 each.
        code, has_wild = DieCode(pips=code.in_pips - faces.bare_pips), False
        pips = code.pips + min(code.in_pips, 0)
    shown = tuple(plain.next() for _ in range(code.dice - has_wild))
    chain = tuple(wild.exploding()) if has_wild else ()
    dropped = chain == (1,) and wild_one == "drop"
    check = wild.next() if dropped else 0
    extra = tuple(tuple(bought.exploding()) for _ in range(points))
    total = sum(shown) - max(shown, default=0) if dropped else sum(shown) + sum(chain)
    total += (faces.bare or 0) + pips + pool.flat + sum(map(sum, extra))
    complication: Complication = "critical" if check == 1 else "possible" if chain == (1,) else "none"
    thrown = Throw(max(total, 0), shown, chain, pips + pool.flat, dropped, check, extra, faces.bare, complication)
    return thrown, faces.but(plain=plain.faces, wild=wild.faces, points=bought.faces)


def read_faces(pool: Pool, wild_one: WildOne, *, plain: str = "", wild: str = "", total: str = "") -> Faces:
    """What real dice showed, as typed: every face, or just the total."""
    code, has_wild = pool.code, pool.has_wild_die
    if total.strip():
        if plain.strip() or wild.strip():
            raise Refusal("Give the faces or the total, not both.")
        least = code.pips + (max(code.dice - 2, 0) if has_wild and wild_one == "drop" else code.dice)
        most = 9999 if has_wild else code.dice * 6 + code.pips
        if not re.fullmatch(r"[0-9]{1,4}", total.strip()) or not least <= int(total) <= most:
            raise Refusal(f"{code} cannot come to “{total[:12]}”.")
        return Faces(bare=int(total), bare_pips=code.in_pips, real=True)
    shown, chain = _read_sixes(plain), _read_sixes(wild)
    if len(shown) != code.dice - has_wild or bool(chain) != has_wild:
        wanted = counted(code.dice - has_wild, "plain face") + (" and the wild die" if has_wild else ", no wild die")
        raise Refusal(f"{code} needs {wanted}.")
    if chain[:1] == (1,) and wild_one == "drop":
        if len(chain) != 2:
            raise Refusal("After a wild 1, throw the wild die once more as a check, and give both: 1, 4.")
    elif chain and (chain[-1] == 6 or set(chain[:-1]) - {6}):
        raise Refusal("The wild die is thrown again after each 6, and only then. Give every throw: 6, 6, 2.")
    return Faces(shown, chain, real=True)


def _read_sixes(text: str) -> tuple[int, ...]:
    digits = re.sub(r"[\s,.+]", "", text)
    if not re.fullmatch(r"[1-6]{0,300}", digits):
        raise Refusal(f"“{text[:30]}” is not a list of faces from 1 to 6.")
    return tuple(map(int, digits))
