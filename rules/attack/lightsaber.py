"""What Lightsaber Combat adds to a blade, under the house rule and under the book."""

from rules.base.codes import ZERO, DieCode
from rules.base.refusal import Refusal
from rules.core.skill_pools import doubled, skill_pool
from rules.dice.pools import Pool
from rules.state.actor import Actor
from rules.state.health import Boon
from rules.state.sheet import Special, WeaponKind
from rules.state.table import Table


def linked(table: Table, actor: Actor) -> bool:
    if table.switches.always_on_lightsaber:
        return actor.sheet.knows(Special.LIGHTSABER_COMBAT)
    return actor.condition.has(Boon.SABER_LINK, table.clock)


def with_sense(table: Table, actor: Actor, pool: Pool) -> Pool:
    if table.switches.always_on_lightsaber or not linked(table, actor):
        return pool
    sense = actor.sheet.skill("sense").code
    return doubled(table, actor, pool.plus("sense", sense), sense)


def with_control(table: Table, actor: Actor, pool: Pool, chosen: DieCode | None) -> Pool:
    if not linked(table, actor):
        return pool
    control = actor.sheet.skill("control").code
    if chosen is not None and not ZERO <= chosen <= control:
        raise Refusal(f"{actor.name} can add from 0D to {control} of control.")
    added = control if chosen is None else chosen
    return doubled(table, actor, pool.plus("control", added), added)


def parry_pool(table: Table, actor: Actor, *, by_sense: bool = False) -> Pool:
    blade = _blade_pool(table, actor)
    if not (table.switches.always_on_lightsaber and linked(table, actor)):
        return blade
    sense = skill_pool(table, actor.id, "sense", purpose="defence")
    return sense if by_sense else max(blade, sense, key=lambda pool: pool.code)


def deflect_pool(table: Table, actor: Actor) -> Pool:
    blade = _blade_pool(table, actor)
    if not linked(table, actor):
        known = actor.sheet.knows(Special.LIGHTSABER_COMBAT)
        raise Refusal(
            f"Deflecting needs Lightsaber Combat, which {actor.name} {'must activate' if known else 'lacks'}."
        )
    return skill_pool(table, actor.id, "sense", purpose="defence") if table.switches.always_on_lightsaber else blade


def guiding_skill(table: Table) -> str:
    return "sense" if table.switches.always_on_lightsaber else "control"


def _blade_pool(table: Table, actor: Actor) -> Pool:
    saber = actor.in_hand(WeaponKind.LIGHTSABER)
    if not saber:
        raise Refusal(f"{actor.name} has no lightsaber.")
    specialisation = actor.sheet.specialisation_for("lightsaber", saber)
    return with_sense(table, actor, skill_pool(table, actor.id, "lightsaber", specialisation, purpose="defence"))
