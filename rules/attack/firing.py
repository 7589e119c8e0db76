"""Rolling a shot, from its target number to the last of its hits."""

from rules.attack.reactions import defender
from rules.attack.shot import Shot, attacker_name, with_accuracy
from rules.attack.target_number import standing_number
from rules.base.codes import ONE_DIE
from rules.base.words import counted
from rules.core.skill_pools import use_up_effects
from rules.dice.pools import Pool
from rules.engine.resolution import Resolution
from rules.harm.damage import strike
from rules.harm.hulls import IONIZATION, ion_result
from rules.state.actor import Actor
from rules.state.fight import Defence
from rules.state.sheet import WeaponKind
from rules.state.story import Result

MISS = Result("Miss", "dim")
_SEVERITY = ("", "dim", "ok", "warn", "stun", "hurt", "down")


def in_all(results: list[Result], before: Actor, after: Actor) -> Result:
    """What several shots came to. Of two as grave, the later, since wounds stack; ionization adds up."""
    worst = max(reversed(results), key=lambda result: (result != MISS, _SEVERITY.index(result.tone)), default=MISS)
    if IONIZATION not in worst.text or not after.sheet.craft:
        return worst
    return ion_result(len(after.condition.hull.ions) - len(before.condition.hull.ions), frozen=worst.tone == "hurt")


def fire(step: Resolution, shot: Shot) -> Result:
    attacker, target = attacker_name(step.table, shot), step.actor(shot.target)
    needed, reasons, defence = _target_number(step, shot)
    damage = step.upcoming(shot.attacker, "damage", shot.blow.pool)
    total = step.roll(shot.attacker, "attack", shot.pool, against=needed, note=reasons, at=shot.target, then=damage)
    use_up_effects(step, shot.attacker)
    mark_attacked(step, shot.target, defence)
    score = f"{total} against {needed}" + (f" ({defence})" if defence else "")
    about = [shot.attacker, shot.target]
    if total < needed:
        if defence == Defence.DEFLECT:
            step.set_turn(shot.target, bolt=shot.weapon.but(stun=shot.blow.stun))
        result = Result("Deflected", "dim") if defence == Defence.DEFLECT else MISS
        step.tell(f"{attacker} misses {target.name}: {score}.", result, about=about, lead=True)
        return MISS
    verb = "strikes" if shot.weapon.kind in (WeaponKind.MELEE, WeaponKind.LIGHTSABER) else "hits"
    text = f"{attacker} {verb} {target.name}: {score}."
    blow = with_accuracy(shot, total - needed)
    if not shot.repeats:
        return strike(step, shot.attacker, shot.target, blow, text, about=about, lead=True)
    hits = step.roll("", "hits", Pool.of("repeating fire", ONE_DIE))
    step.tell(text, about=about, lead=True)
    opening, results = len(step.story) - 1, []
    for hit in range(1, min(max(hits, 1), 6) + 1):
        text = f"Hit {hit} of {hits} on {target.name}."
        results.append(strike(step, shot.attacker, shot.target, blow, text, about=about, folded=True))
        blow = shot.blow
        if step.actor(shot.target).finished:
            break
    result = in_all(results, target, step.actor(shot.target))
    step.story[opening] = step.story[opening].but(result=result, notes=(counted(hits, "hit"),))
    return result


def mark_attacked(step: Resolution, target: str, defence: str) -> None:
    """Being attacked ends surprise, and closes the reaction that met it to further points."""
    who = defender(step.table, target)
    for startled in {who, target}:
        if step.fight.combatants[startled].surprised:
            step.set_combatant(startled, surprised=False)
    reactions = step.table.turn(who).reactions
    if defence and not reactions[Defence(defence)].tested:
        step.set_turn(who, reactions=reactions | {Defence(defence): reactions[Defence(defence)].but(tested=True)})


def _target_number(step: Resolution, shot: Shot) -> tuple[int, str, str]:
    """The number, its reasons, and the reaction that went into it."""
    if shot.fixed is not None:
        return shot.fixed, "the GM's number", ""
    number, defence = standing_number(step.table, shot)
    reason, base = shot.base
    reasons = [f"{reason} {base}"]
    if defence:
        made = step.table.turn(defender(step.table, shot.target)).reactions[Defence(defence)]
        reasons = (
            [*reasons, f"{defence} +{made.total}"] if made.added else [f"{defence} {number} replaces {reasons[0]}"]
        )
    rolled = [(why, step.roll("", why, Pool.of(why, code))) for why, code in shot.dice]
    for why, amount in (*shot.numbers, *rolled):
        number += amount
        reasons.append(f"{why} {amount:+}")
    return max(number, 0), " · ".join(reasons), defence
