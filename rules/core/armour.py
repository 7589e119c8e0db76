"""What armour stops, and how it breaks. What it costs is among the built-in rules."""

from rules.base.codes import ONE_DIE, ZERO, DieCode
from rules.state.actor import Actor
from rules.state.health import Wear
from rules.state.sheet import Armour


def wear_of(actor: Actor, piece: Armour) -> Wear:
    return actor.condition.armour.get(piece.id, Wear.UNDAMAGED)


def protection(actor: Actor, piece: Armour, *, energy: bool) -> DieCode:
    code = piece.energy if energy else piece.physical
    return max(code - (ZERO, DieCode(pips=1), ONE_DIE, code, code)[wear_of(actor, piece)], ZERO)


def best_piece(actor: Actor, *, energy: bool) -> Armour | None:
    """The worn piece that meets this attack, and takes its damage."""
    worn = [piece for piece in actor.sheet.armour if not piece.hide and (piece.energy if energy else piece.physical)]
    return max(worn, key=lambda piece: protection(actor, piece, energy=energy), default=None)
