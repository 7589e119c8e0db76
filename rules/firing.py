"""Rolling a shot, from its target number to the last of its hits."""

from rules.actor import Actor
from rules.codes import ONE_DIE
from rules.craft_damage import IONIZATION, ion_result
from rules.damage import strike
from rules.dice import Pool
from rules.fight import Defence
from rules.odds import standing_number
from rules.play import Play
from rules.pools import use_up_effects
from rules.reactions import defender
from rules.sheet import WeaponKind
from rules.shots import Shot, attacker_name, with_accuracy
from rules.story import Result
from rules.values import counted

MISS = Result("Miss", "dim")
_SEVERITY = ("", "dim", "ok", "warn", "stun", "hurt", "down")


def in_all(results: list[Result], before: Actor, after: Actor) -> Result:
    """What several shots came to. Of two as grave, the later, since wounds stack; ionization adds up."""
    worst = max(reversed(results), key=lambda result: (result != MISS, _SEVERITY.index(result.tone)), default=MISS)
    if IONIZATION not in worst.text or not after.sheet.craft:
        return worst
    return ion_result(len(after.condition.hull.ions) - len(before.condition.hull.ions), frozen=worst.tone == "hurt")


def fire(play: Play, shot: Shot) -> Result:
    attacker, target = attacker_name(play.table, shot), play.actor(shot.target)
    needed, reasons, defence = _target_number(play, shot)
    damage = play.upcoming(shot.attacker, "damage", shot.blow.pool)
    total = play.roll(shot.attacker, "attack", shot.pool, against=needed, note=reasons, at=shot.target, then=damage)
    use_up_effects(play, shot.attacker)
    mark_attacked(play, shot.target, defence)
    score = f"{total} against {needed}" + (f" ({defence})" if defence else "")
    about = [shot.attacker, shot.target]
    if total < needed:
        if defence == Defence.DEFLECT:
            play.set_turn(shot.target, bolt=shot.weapon.but(stun=shot.blow.stun))
        result = Result("Deflected", "dim") if defence == Defence.DEFLECT else MISS
        play.tell(f"{attacker} misses {target.name}: {score}.", result, about=about, lead=True)
        return MISS
    verb = "strikes" if shot.weapon.kind in (WeaponKind.MELEE, WeaponKind.LIGHTSABER) else "hits"
    text = f"{attacker} {verb} {target.name}: {score}."
    blow = with_accuracy(shot, total - needed)
    if not shot.repeats:
        return strike(play, shot.attacker, shot.target, blow, text, about=about, lead=True)
    hits = play.roll("", "hits", Pool.of("repeating fire", ONE_DIE))
    play.tell(text, about=about, lead=True)
    opening, results = len(play.story) - 1, []
    for hit in range(1, min(max(hits, 1), 6) + 1):
        text = f"Hit {hit} of {hits} on {target.name}."
        results.append(strike(play, shot.attacker, shot.target, blow, text, about=about, folded=True))
        blow = shot.blow
        if play.actor(shot.target).finished:
            break
    result = in_all(results, target, play.actor(shot.target))
    play.story[opening] = play.story[opening].but(result=result, notes=(counted(hits, "hit"),))
    return result


def mark_attacked(play: Play, target: str, defence: str) -> None:
    """Being attacked ends surprise, and closes the reaction that met it to further points."""
    who = defender(play.table, target)
    for startled in {who, target}:
        if play.fight.combatants[startled].surprised:
            play.set_combatant(startled, surprised=False)
    reactions = play.table.turn(who).reactions
    if defence and not reactions[Defence(defence)].tested:
        play.set_turn(who, reactions=reactions | {Defence(defence): reactions[Defence(defence)].but(tested=True)})


def _target_number(play: Play, shot: Shot) -> tuple[int, str, str]:
    """The number, its reasons, and the reaction that went into it."""
    if shot.fixed is not None:
        return shot.fixed, "the GM's number", ""
    number, defence = standing_number(play.table, shot)
    reason, base = shot.base
    reasons = [f"{reason} {base}"]
    if defence:
        made = play.table.turn(defender(play.table, shot.target)).reactions[Defence(defence)]
        reasons = (
            [*reasons, f"{defence} +{made.total}"] if made.added else [f"{defence} {number} replaces {reasons[0]}"]
        )
    rolled = [(why, play.roll("", why, Pool.of(why, code))) for why, code in shot.dice]
    for why, amount in (*shot.numbers, *rolled):
        number += amount
        reasons.append(f"{why} {amount:+}")
    return max(number, 0), " · ".join(reasons), defence
