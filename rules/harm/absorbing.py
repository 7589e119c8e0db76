"""Absorb/Dissipate Energy: a control roll, which cancels any energy damage below it."""

from rules.base.durations import ROUND
from rules.base.levels import Level, level_name
from rules.core.effects import add_effect, effect_of_kind, replace_effect
from rules.core.skill_pools import skill_pool
from rules.dice.distributions import percent
from rules.engine.modifiers import chances_of
from rules.engine.numbers import cost_of
from rules.engine.permission import forbidden
from rules.engine.resolution import Resolution
from rules.harm.blows import Blow, damage_pool
from rules.state.actor import Actor
from rules.state.effect import Course, Effect
from rules.state.powers import Power, Special
from rules.state.questions import Option, Question
from rules.state.table import Table

LIGHTNING = "lightning"  # the cause of such a blow
HOLDS_LIGHTNING = "holds lightning"
_BOLTS, _STEADY = "absorbs bolts", "absorbs steady energy"
_NEEDS = Level.MODERATE


def power_to_absorb(actor: Actor) -> Power | None:
    return next((power for power in actor.sheet.powers if power.special is Special.ABSORB_ENERGY), None)


def brace(step: Resolution, attacker: str, who: str, blow: Blow) -> None:
    """The reaction, once a bolt has hit and before its damage is rolled. One roll stands for the round."""
    actor = step.actor(who)
    if not (attacker and actor.sheet.powers and _is_a_bolt(blow) and (power := power_to_absorb(actor))):
        return
    if actor.orders == "never" or effect_of_kind(step.table, actor, _BOLTS) or not _can_react(step.table, actor):
        return
    before, turn = step.table, step.table.turn(who)
    step.set_turn(who, added=turn.added + cost_of(step.table, who, "a reaction"))
    pool, needed = skill_pool(step.table, who, "control", kind="power"), step.switches.difficulty(_NEEDS)
    wanted = pool.code.dice > 0
    if wanted and actor.orders == "ask":
        detail = f"{pool.reasons}. It needs {needed}, and cancels any damage below it this round."
        if step.actor(attacker).player or not actor.player:
            damage = chances_of(step.table, damage_pool(step.table, blow)).no_less_than(needed - 1)
            detail += f" {percent(chances_of(step.table, pool).reaches(damage, 1), places=0)} to stop this."
        options = (Option("absorb", f"Absorb with {pool.size}", detail), Option("take", "Take the hit"))
        asked = "" if step.table.secret(who) and not actor.player else who
        question = Question(f"absorb/{who}", asked, "choice", power.name, f"{actor.name} is hit", options, "absorb")
        wanted = step.ask(question) == "absorb"
    if not wanted:
        step.table = before
        return
    total = step.roll(who, "absorbing", pool, against=needed, note=level_name(_NEEDS))
    if turn.untouched and not step.switches.first_reaction_costs:
        step.set_turn(who, added=0)
    ward = Course(total if total >= needed else 0)
    name = f"Absorbs below {total}" if ward.figure else "Failed to absorb"
    add_effect(step, who, Effect(name, _BOLTS, until=step.clock + ROUND, id=f"{power.id}/bolts", course=ward))


def absorbs(step: Resolution, attacker: str, who: str, blow: Blow, damage: int) -> bool:
    actor = step.actor(who)
    if not (actor.condition.effects and _is_a_bolt(blow)):
        return False
    ward = effect_of_kind(step.table, actor, _BOLTS if attacker else _STEADY)
    if not ward or damage >= ward.course.figure or step.table.helpless(who):
        return False
    step.note(f"{actor.name} absorbs it: {damage} is below {ward.course.figure}")
    redirects = any(power.special is Special.REDIRECT_ENERGY for power in actor.sheet.powers)
    if attacker and redirects and LIGHTNING in blow.facts.causes:
        if earlier := effect_of_kind(step.table, actor, HOLDS_LIGHTNING):
            replace_effect(step, who, earlier, None)
        held = Effect("Absorbed lightning", HOLDS_LIGHTNING, until=step.clock + 2 * ROUND)
        add_effect(step, who, held.but(id=f"{HOLDS_LIGHTNING}/{attacker}", course=Course(damage=blow.seed.code)))
    return True


def _is_a_bolt(blow: Blow) -> bool:
    return blow.has("energy") and not (blow.has("melee") or blow.upshot)


def _can_react(table: Table, actor: Actor) -> bool:
    place, turn = table.combatant(actor.id), table.turn(actor.id)
    surprised = place and place.surprised and not table.grants(actor, "alertness")
    barred = forbidden(table, actor, "react") or forbidden(table, actor, "use the Force")
    return not (table.helpless(actor.id) or surprised or barred or turn.leaves_no_reaction)
