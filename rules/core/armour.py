"""What armour stops, what it costs, and how it breaks."""

from rules.base.codes import ONE_DIE, ZERO, DieCode
from rules.base.switches import Switches
from rules.state.actor import Actor
from rules.state.health import Wear
from rules.state.sheet import Armour
from rules.state.skills import NEEDS_FREEDOM


def wear_of(actor: Actor, piece: Armour) -> Wear:
    return actor.condition.armour.get(piece.id, Wear.UNDAMAGED)


def protection(actor: Actor, piece: Armour, *, energy: bool) -> DieCode:
    code = piece.energy if energy else piece.physical
    return max(code - (ZERO, DieCode(pips=1), ONE_DIE, code, code)[wear_of(actor, piece)], ZERO)


def best_piece(actor: Actor, *, energy: bool) -> Armour | None:
    """The worn piece that meets this attack, and takes its damage."""
    worn = [piece for piece in actor.sheet.armour if not piece.hide and (piece.energy if energy else piece.physical)]
    return max(worn, key=lambda piece: protection(actor, piece, energy=energy), default=None)


def penalty(actor: Actor) -> DieCode:
    return sum((piece.penalty for piece in actor.sheet.armour), ZERO)


def hinders(switches: Switches, actor: Actor, skill: str) -> bool:
    if switches.armour_penalty == "dexterity":
        return actor.sheet.attribute_of(skill) == "dexterity"
    return skill in NEEDS_FREEDOM or any(own.name == skill and own.needs_freedom for own in actor.sheet.skills)


def bulk(switches: Switches, actor: Actor) -> int:
    """What armour takes from initiative dice, Move and haste."""
    return penalty(actor).dice if switches.armour_penalty == "listed" else 0


def move_of(switches: Switches, actor: Actor) -> int:
    return max(actor.sheet.move - bulk(switches, actor), 0)
