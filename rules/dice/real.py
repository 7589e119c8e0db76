"""Real dice, as a player types them in."""

import re

from rules.base.refusal import Refusal
from rules.base.switches import WildOne
from rules.base.words import counted
from rules.dice.pools import Pool
from rules.dice.throws import Faces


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
    if len(shown) != pool.plain_dice or bool(chain) != has_wild:
        wanted = counted(pool.plain_dice, "plain face") + (" and the wild die" if has_wild else ", no wild die")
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
