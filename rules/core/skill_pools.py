"""The dice for a skill roll, with the reason for each. Rolls, previews and odds all come through here."""

from rules.base.codes import ONE_DIE, DieCode
from rules.base.refusal import Refusal
from rules.base.words import counted
from rules.core import armour
from rules.dice.pools import Pool
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.health import Boon, Effect, Wound
from rules.state.skills import ATTRIBUTES, barred
from rules.state.table import Table

POINTS_ON_A_SKILL = 2
POINTS_TO_SURVIVE = 5  # a reaction or a resistance roll; a specialisation takes as many

_WOUND_DICE = {Wound.WOUNDED: 1, Wound.WOUNDED_TWICE: 2}


def skill_pool(
    table: Table,
    who: str,
    skill: str,
    specialisation: str = "",
    *,
    purpose: str = "",
    actions: int = 1,
    in_armour: bool = False,
) -> Pool:
    """`purpose` is "attack" or "defence", for effects. `actions` is the least that the roll pays for."""
    actor = table.actors[who]
    # A sheet may date from before the switch was flipped.
    known = actor.sheet.skill(skill, "" if barred(table.switches, skill, specialisation) else specialisation)
    limit = POINTS_TO_SURVIVE if known.specialisation or purpose == "defence" else POINTS_ON_A_SKILL
    name = known.title.capitalize() if skill in ATTRIBUTES else known.title
    pool = doubled(table, actor, Pool.of(name, known.code, wild=True, point_limit=limit), known.code)
    pool = with_effects(table, actor, pool, {"", skill, actor.sheet.attribute_of(skill), purpose})
    if in_armour or armour.hinders(table.switches, actor, skill):
        pool = pool.plus("armour", -armour.penalty(actor))
    pool = with_injuries(table, actor, pool)
    count = max(action_count(table, who), actions + upkeep(table, actor))
    return pool.plus(counted(count, "action"), -DieCode(count - 1)).plus("haste", -DieCode(table.turn(who).haste))


def action_count(table: Table, who: str) -> int:
    turn = table.turn(who)
    return turn.declared + turn.added + upkeep(table, table.actors[who])


def upkeep(table: Table, actor: Actor) -> int:
    return sum(effect.upkeep for effect in actor.condition.effects_at(table.clock))


def doubled(table: Table, actor: Actor, pool: Pool, code: DieCode) -> Pool:
    return pool.plus("Force Point", code) if actor.condition.has(Boon.FORCE_POINT, table.clock) else pool


def with_effects(table: Table, actor: Actor, pool: Pool, scopes: set[str]) -> Pool:
    """The scope "" takes in the effects that name no roll."""
    for effect in actor.condition.effects_at(table.clock):
        if scopes.intersection(effect.on or ("",)):
            pool = pool.plus(effect.name, effect.code).plus_flat(effect.name, effect.flat)
    return pool


def with_injuries(table: Table, actor: Actor, pool: Pool) -> Pool:
    condition = actor.condition
    stuns = stun_dice(table, actor)
    return pool.plus(condition.wound.label, -DieCode(wound_dice(table, actor))).plus(
        counted(stuns, "stun"), -DieCode(stuns)
    )


def wound_dice(table: Table, actor: Actor) -> int:
    return 0 if actor.condition.has(Boon.PAIN_CONTROLLED, table.clock) else _WOUND_DICE.get(actor.condition.wound, 0)


def stun_dice(table: Table, actor: Actor) -> int:
    ignored = any(actor.condition.has(boon, table.clock) for boon in (Boon.PAIN_CONTROLLED, Boon.RESISTS_STUN))
    return 0 if ignored else actor.condition.stuns_costing(table.clock)


def rollable(actor: Actor, pool: Pool) -> Pool:
    if pool.code < ONE_DIE:
        # An NPC's figures stay out of it, as a player may be the one who reads this.
        reasons = f": {pool.reasons}" if actor.player else ""
        raise Refusal(f"{actor.name} has less than 1D of {pool.parts[0].reason} to roll{reasons}.")
    return pool


def use_up_effects(step: Resolution, who: str) -> None:
    """A skill has been rolled, which ends whatever was good for one roll."""
    condition = step.actor(who).condition
    spent: list[Effect] = [effect for effect in condition.effects_at(step.clock) if effect.once]
    if spent:
        step.set_condition(who, effects=tuple(effect for effect in condition.effects if effect not in spent))


def roll_skill(step: Resolution, who: str, why: str, pool: Pool, against: int | None = None, note: str = "") -> int:
    total = step.roll(who, why, rollable(step.actor(who), pool), against=against, note=note)
    use_up_effects(step, who)
    return total
