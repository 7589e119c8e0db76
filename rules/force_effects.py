"""What a Force power does once its rolls have succeeded."""

from rules.actor import Actor
from rules.codes import DieCode
from rules.condition import DAY, MINUTE, ROUND, Boon, Effect
from rules.damage import Blow, land_blow
from rules.dice import Pool
from rules.play import Play
from rules.pools import POINTS_ON_A_SKILL, doubled
from rules.sheet import Power, Special
from rules.story import Result
from rules.table import Table
from rules.values import counted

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


def add_effect(play: Play, who: str, effect: Effect) -> None:
    """It takes the place of an earlier one of the same name and boon."""
    others = (
        e for e in play.actor(who).condition.effects if (e.name, e.boon) != (effect.name, effect.boon) or e.upkeep
    )
    play.set_condition(who, effects=(*others, effect))


def take_effect(
    play: Play, user: Actor, power: Power, subject: Actor | None, totals: dict[str, int], margin: int, attribute: str
) -> Result:
    """`user` is as they were before the rolls, which may have used up a Force Point."""
    if power.special is Special.FORCE_LIGHTNING and subject:
        return _lightning(play, user, subject)
    who = user.id
    fighting = bool(play.table.combatant(who))
    now, next_round = play.clock, play.clock + ROUND * fighting
    boon = _BOONS.get(power.special, Boon.NONE) if power.special else Boon.NONE
    kept = is_kept_up(play.table, power)
    until = now + power.effect_rounds * ROUND if power.effect_rounds else None
    effect = Effect(power.name, boon, power.effect_code, power.effect_flat, power.effect_on, now, until)
    if power.special is Special.CONTROL_PAIN:
        minutes = totals.get("control", max(totals.values()))
        effect = effect.but(starts=next_round, until=None if kept else next_round + minutes * MINUTE)
        play.note("from the next round" + ("" if kept else f", for {counted(minutes, 'minute')}"))
    elif power.special is Special.REMAIN_CONSCIOUS:
        effect = effect.but(until=now + 2 * ROUND, once=True)
        play.note("one action before passing out")
    elif power.special is Special.CONCENTRATION:
        effect = effect.but(until=now + ROUND, once=True)
    elif power.special is Special.ACCELERATE_HEALING:
        effect = effect.but(until=now + DAY)
    elif power.special is Special.ENHANCE_ATTRIBUTE:
        dice = 1 if margin <= 13 else 2 if margin <= 25 else 3
        effect = effect.but(code=DieCode(dice), on=(attribute,), until=next_round + (4 - dice) * ROUND)
        play.note(f"{attribute.capitalize()} +{dice}D for {counted(4 - dice, 'round')}")
    if subject and (effect.boon or effect.code or effect.flat):
        add_effect(play, subject.id, effect.but(kept_by=who) if kept else effect)
    if kept:
        # This round's cost was the rolls themselves.
        upkeep = Effect(power.name, starts=next_round, kept_by=who, upkeep=len(power.checks))
        play.set_condition(who, effects=(*play.actor(who).condition.effects, upkeep))
        play.note(f"kept up: {counted(upkeep.upkeep, 'action')} every round")
    return Result("Success", "ok")


def _lightning(play: Play, user: Actor, target: Actor) -> Result:
    alter = user.sheet.skill("alter").code
    dice = doubled(play.table, user, Pool.of("alter", alter), alter).code.dice // 2
    pool = Pool.of(
        "1D for each 2D of alter", DieCode(dice), wild=play.switches.wild_damage, point_limit=POINTS_ON_A_SKILL
    )
    return land_blow(play, user.id, target.id, Blow(pool, energy=True, ignores_armour=True))
