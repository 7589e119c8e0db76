"""What a rule can ask about someone: how they stand, what they are, and what they have."""

from collections.abc import Callable, Iterable

from rules.base.durations import ROUND
from rules.state.actor import Actor
from rules.state.blocks.pool import pool_key
from rules.state.fight import Combatant
from rules.state.sheet import Scale, WeaponKind
from rules.state.table import Table
from rules.state.when import Posture
from rules.state.workings import working

_HALF_COVER = 2

_OF_A_PLACE: dict[Posture, Callable[[Combatant], object]] = {
    "aiming": lambda place: place.aiming_at,
    "prone": lambda place: place.prone,
    "crouching": lambda place: place.crouching,
    "braced": lambda place: place.braced,
    "in cover": lambda place: place.cover,
    "in half cover or better": lambda place: place.cover >= _HALF_COVER,
    "moving": lambda place: place.turn.moved,
    "surprised": lambda place: place.surprised,
    "hidden": lambda place: place.hidden,
    "aboard a craft": lambda place: place.aboard,
}
_OF_AN_ACTOR: dict[Posture, Callable[[Table, Actor], object]] = {
    "wounded": lambda _, actor: actor.condition.wound,
    "stunned": lambda table, actor: table.stuns_costing(actor),
    "just hurt": lambda table, actor: _just_hurt(table, actor),
    "helpless": lambda table, actor: actor.id in table.actors and table.helpless(actor.id),
    "a hero": lambda _, actor: actor.player,
    "an NPC": lambda _, actor: not actor.player,
    "an extra": lambda _, actor: actor.extra,
    "a droid": lambda _, actor: actor.sheet.droid,
    "a craft": lambda _, actor: actor.sheet.craft,
    "Force-sensitive": lambda _, actor: actor.sheet.force_sensitive or actor.sheet.powers,
    "taking the dark side's dice": lambda _, actor: actor.tempted and not actor.career.refuses_the_lure,
    "refusing the dark side's dice": lambda _, actor: actor.tempted and actor.career.refuses_the_lure,
    "using Lightsaber Combat": lambda table, actor: _one_with_the_blade(table, actor),
    "in armour": lambda _, actor: any(not piece.hide for piece in actor.sheet.worn_armour),
    "without a melee weapon": lambda _, actor: _melee_weapons(actor) == 0,
    "with one melee weapon": lambda _, actor: _melee_weapons(actor) == 1,
    "with two melee weapons": lambda _, actor: _melee_weapons(actor) >= 2,
}


def holds(table: Table, actor: Actor, posture: Posture) -> bool:
    if posture in _OF_AN_ACTOR:
        return bool(_OF_AN_ACTOR[posture](table, actor))
    place = table.combatant(actor.id)
    return bool(place and _OF_A_PLACE[posture](place))


def has_any(table: Table, actor: Actor, names: Iterable[str]) -> bool:
    """Of these conditions, abilities and ticked options."""
    had = set(table.ticks(actor.id))
    for effect in actor.condition.effects_at(table.clock):
        had.update((effect.name, effect.kind, effect.id))
    for rule in table.rules_on(actor):
        had.update((rule.name, rule.key))
    return not {pool_key(name) for name in had if name}.isdisjoint(map(pool_key, names))


def scale_of(table: Table, actor: Actor) -> Scale:
    place = table.combatant(actor.id)
    return (table.actors[place.aboard] if place and place.aboard else actor).sheet.scale


def _just_hurt(table: Table, actor: Actor) -> bool:
    condition = actor.condition
    times = (*condition.stuns, condition.wound_since) if condition.wound else condition.stuns
    return any(table.clock - at <= ROUND for at in times)


def _one_with_the_blade(table: Table, actor: Actor) -> bool:
    if not table.switches.always_on_lightsaber:
        return table.grants(actor, "saber link")
    return knows_lightsaber_combat(table, actor)


def knows_lightsaber_combat(table: Table, actor: Actor) -> bool:
    return any(working(table.switches, power).effect == "saber link" for power in actor.sheet.powers)


def _melee_weapons(actor: Actor) -> int:
    return len([weapon for weapon in actor.sheet.weapons if weapon.kind in (WeaponKind.MELEE, WeaponKind.LIGHTSABER)])
