"""What happens when a pool is thrown."""

from collections.abc import Callable, Iterator
from typing import Literal

from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.base.switches import WildOne
from rules.base.values import Value
from rules.dice.pools import Pool

MOST_DICE_IN_A_POOL = 250

Complication = Literal["none", "possible", "critical"]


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
    shown = tuple(plain.next() for _ in range(code.dice - 1 if has_wild else code.dice))
    chain = tuple(wild.exploding()) if has_wild else ()
    dropped = chain == (1,) and wild_one == "drop"
    check = wild.next() if dropped else 0
    extra = tuple(tuple(bought.exploding()) for _ in range(points))
    total = sum(shown) - max(shown, default=0) if dropped else sum(shown) + sum(chain)
    total += (faces.bare or 0) + pips + pool.flat + sum(map(sum, extra))
    complication: Complication = "critical" if check == 1 else "possible" if chain == (1,) else "none"
    thrown = Throw(max(total, 0), shown, chain, pips + pool.flat, dropped, check, extra, faces.bare, complication)
    return thrown, faces.but(plain=plain.faces, wild=wild.faces, points=bought.faces)
