"""What Lightsaber Combat adds to a blade, when it is always on and when it must be kept up."""

from rules.base.codes import ZERO, DieCode
from rules.base.refusal import Refusal
from rules.core.hands import in_hand
from rules.core.skill_pools import skill_draft
from rules.dice.pools import Pool
from rules.engine.facts import Facts
from rules.engine.modifiers import Draft, dice_from, pool_for
from rules.engine.postures import holds, knows_lightsaber_combat
from rules.harm.blows import Blow
from rules.state.actor import Actor
from rules.state.sheet import WeaponKind
from rules.state.table import Table

_CONTROL = "control on a lightsaber"


def linked(table: Table, actor: Actor) -> bool:
    return holds(table, actor, "using Lightsaber Combat")


def with_sense(table: Table, actor: Actor, draft: Draft) -> Draft:
    if _house_way(table) or not linked(table, actor):
        return draft
    return draft.plus_own("sense", actor.sheet.skill("sense").code, "sense on a lightsaber")


def with_control(table: Table, actor: Actor, blow: Blow, chosen: DieCode | None) -> Blow:
    """Kept up, the power pays the round's penalty for several actions out of its control dice."""
    if not linked(table, actor):
        return blow
    control = actor.sheet.skill("control").code
    if chosen is not None and not ZERO <= chosen <= control:
        raise Refusal(f"{actor.name} can add from 0D to {control} of control.")
    added = control if chosen is None else chosen
    penalty = ZERO if _house_way(table) else dice_from(table, Facts("attack", actor), "several actions")
    lost = added - min(added, max(control + penalty, ZERO))
    return blow.plus_own("control", added, _CONTROL).plus("several actions", -lost, _CONTROL)


def parry_pool(table: Table, actor: Actor, attack: Facts, *, by_sense: bool = False) -> Pool:
    blade = _blade_pool(table, actor, attack)
    if not _always_on(table, actor):
        return blade
    sense = _sense_pool(table, actor, attack)
    return sense if by_sense else max(blade, sense, key=lambda pool: pool.code)


def deflect_pool(table: Table, actor: Actor, attack: Facts) -> Pool:
    blade = _blade_pool(table, actor, attack)
    if not linked(table, actor):
        lack = "must activate" if knows_lightsaber_combat(table, actor) else "lacks"
        raise Refusal(f"Deflecting needs Lightsaber Combat, which {actor.name} {lack}.")
    return _sense_pool(table, actor, attack) if _house_way(table) else blade


def guiding_skill(table: Table) -> str:
    return "sense" if _house_way(table) else "control"


def _house_way(table: Table) -> bool:
    return table.switches.always_on_lightsaber


def _always_on(table: Table, actor: Actor) -> bool:
    return _house_way(table) and knows_lightsaber_combat(table, actor)


def _sense_pool(table: Table, actor: Actor, attack: Facts) -> Pool:
    return pool_for(table, skill_draft(table, actor.id, "sense", kind="defence").facing(attack))


def _blade_pool(table: Table, actor: Actor, attack: Facts) -> Pool:
    saber = in_hand(table, actor, WeaponKind.LIGHTSABER)
    if not saber:
        raise Refusal(f"{actor.name} has no lightsaber.")
    specialisation = actor.sheet.specialisation_for("lightsaber", saber)
    draft = skill_draft(table, actor.id, "lightsaber", specialisation, kind="defence")
    return pool_for(table, with_sense(table, actor, draft.facing(attack)))
