"""The powers that hurt."""

import math

from rules.base.durations import ROUND
from rules.core.effects import add_effect, effect_of_kind, replace_effect
from rules.core.obstacles import bars_the_way, stopped_short
from rules.dice.pools import Pool
from rules.engine.facts import Facts, traits
from rules.engine.resolution import Resolution
from rules.force.casting import Casting
from rules.harm.absorbing import HOLDS_LIGHTNING, LIGHTNING
from rules.harm.blows import Blow
from rules.harm.outcome import land_blow
from rules.harm.wounds import fall_prone
from rules.state.actor import Actor
from rules.state.effect import Effect
from rules.state.results import Code, Gravity, Result
from rules.state.rule import Rule
from rules.state.workings import DiceFrom, Shove

_AGONY = Rule(forbid=("act", "move", "attack", "react"), refusal="{} can do nothing for the pain.")


def deal_damage(step: Resolution, casting: Casting, target: Actor, damage: DiceFrom) -> Result:
    dice = casting.dice_for_every(step.table, damage.every, damage.skill)
    return _lightning(step, casting.user, target, Pool.of(f"1D for each {damage.every}D of {damage.skill}", dice))


def redirect(step: Resolution, user: Actor, target: Actor) -> Result:
    held = effect_of_kind(step.table, step.actor(user.id), HOLDS_LIGHTNING)
    assert held
    replace_effect(step, user.id, held, None)
    return _lightning(
        step, user.but(condition=step.actor(user.id).condition), target, Pool.of(held.name, held.course.damage)
    )


def read_as_damage(step: Resolution, casting: Casting, target: Actor, *, pain: bool) -> Result:
    """The last roll and the number that it beat stand for damage and resistance."""
    skill, power = casting.power.checks[-1].skill, casting.power
    facts = Facts("damage", casting.user, target, skill, weapon=traits(stun=pain))
    blow = Blow(facts, Pool(), ignores_armour=True, totals=(casting.totals[skill], casting.numbers[skill]))
    result = land_blow(step, casting.user.id, target.id, blow)
    if pain and result.gravity > Gravity.RESISTED:
        add_effect(step, target.id, Effect(power.name, until=step.clock + 2 * ROUND, id=power.id, own_rules=(_AGONY,)))
        step.set_turn(target.id, ended=True)
        step.note("loses this round and the next")
    return result


def _lightning(step: Resolution, user: Actor, target: Actor, seed: Pool) -> Result:
    facts = Facts("damage", user, target, "alter", weapon=traits(energy=True), causes=(LIGHTNING,))
    return land_blow(step, user.id, target.id, Blow(facts, seed, ignores_armour=True))


def throw_back(step: Resolution, who: str, target: Actor, shove: Shove) -> Result:
    table, place = step.table, step.table.combatant(target.id)
    if place and place.aboard:
        step.note(f"hitting the side of the craft would deal {shove.wall}")
        return Result.of(Code.SUCCESS, "Thrown back")
    if place:
        fall_prone(step, target.id)
        step.set_combatant(target.id, cover=0)
    here, there = table.position(who), table.position(target.id)
    if place and here and there and here != there:
        share = shove.metres / math.dist(here, there)
        x, y = (round(theirs + (theirs - mine) * share, 2) for mine, theirs in zip(here, there, strict=True))
        step.set_combatant(target.id, position=stopped_short(table, there, (x, y)))
        if bars_the_way(table, there, (x, y)):
            step.note("thrown against a wall, and prone")
            impact = Blow(Facts("damage", target=target), Pool.of("the wall", shove.wall), takes_points=False)
            return land_blow(step, "", target.id, impact)
    step.note(f"a wall in the way would deal {shove.wall}")
    return Result.of(Code.SUCCESS, f"Thrown {shove.metres} m, and prone")
