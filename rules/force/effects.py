"""What a Force power does once its rolls have succeeded."""

from rules.base.codes import DieCode
from rules.base.durations import DAY, MINUTE, ROUND
from rules.base.words import counted
from rules.core.effects import add_effect
from rules.core.skill_pools import POINTS_ON_A_SKILL, doubled
from rules.dice.pools import Pool
from rules.engine.resolution import Resolution
from rules.harm.damage import Blow, land_blow
from rules.state.actor import Actor
from rules.state.health import Boon, Effect
from rules.state.sheet import Power, Special
from rules.state.story import Result
from rules.state.table import Table

_BOONS = {
    Special.CONTROL_PAIN: Boon.PAIN_CONTROLLED,
    Special.LIGHTSABER_COMBAT: Boon.SABER_LINK,
    Special.REMAIN_CONSCIOUS: Boon.CONSCIOUS,
    Special.RESIST_STUN: Boon.RESISTS_STUN,
    Special.ACCELERATE_HEALING: Boon.HEALS_FAST,
    Special.DANGER_SENSE: Boon.SENSES_DANGER,
}


def is_kept_up(table: Table, power: Power) -> bool:
    return power.kept_up and not (power.special is Special.CONTROL_PAIN and table.switches.timed_control_pain)


def take_effect(
    step: Resolution,
    user: Actor,
    power: Power,
    subject: Actor | None,
    totals: dict[str, int],
    margin: int,
    attribute: str,
) -> Result:
    """`user` is as they were before the rolls, which may have used up a Force Point."""
    if power.special is Special.FORCE_LIGHTNING and subject:
        return _lightning(step, user, subject)
    who = user.id
    fighting = bool(step.table.combatant(who))
    now, next_round = step.clock, step.clock + ROUND * fighting
    boon = _BOONS.get(power.special, Boon.NONE) if power.special else Boon.NONE
    kept = is_kept_up(step.table, power)
    until = now + power.effect_rounds * ROUND if power.effect_rounds else None
    effect = Effect(power.name, boon, power.effect_code, power.effect_flat, power.effect_on, now, until)
    if power.special is Special.CONTROL_PAIN:
        minutes = totals.get("control", max(totals.values()))
        effect = effect.but(starts=next_round, until=None if kept else next_round + minutes * MINUTE)
        step.note("from the next round" + ("" if kept else f", for {counted(minutes, 'minute')}"))
    elif power.special is Special.REMAIN_CONSCIOUS:
        effect = effect.but(until=now + 2 * ROUND, once=True)
        step.note("one action before passing out")
    elif power.special is Special.CONCENTRATION:
        effect = effect.but(until=now + ROUND, once=True)
    elif power.special is Special.ACCELERATE_HEALING:
        effect = effect.but(until=now + DAY)
    elif power.special is Special.ENHANCE_ATTRIBUTE:
        dice = 1 if margin <= 13 else 2 if margin <= 25 else 3
        effect = effect.but(code=DieCode(dice), on=(attribute,), until=next_round + (4 - dice) * ROUND)
        step.note(f"{attribute.capitalize()} +{dice}D for {counted(4 - dice, 'round')}")
    if subject and (effect.boon or effect.code or effect.flat):
        add_effect(step, subject.id, effect.but(kept_by=who) if kept else effect)
    if kept:
        # This round's cost was the rolls themselves.
        upkeep = Effect(power.name, starts=next_round, kept_by=who, upkeep=len(power.checks))
        step.set_condition(who, effects=(*step.actor(who).condition.effects, upkeep))
        step.note(f"kept up: {counted(upkeep.upkeep, 'action')} every round")
    return Result("Success", "ok")


def _lightning(step: Resolution, user: Actor, target: Actor) -> Result:
    alter = user.sheet.skill("alter").code
    dice = doubled(step.table, user, Pool.of("alter", alter), alter).code.dice // 2
    pool = Pool.of(
        "1D for each 2D of alter", DieCode(dice), wild=step.switches.wild_damage, point_limit=POINTS_ON_A_SKILL
    )
    return land_blow(step, user.id, target.id, Blow(pool, energy=True, ignores_armour=True))
