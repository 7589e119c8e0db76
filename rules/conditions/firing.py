"""A trigger fires: its roll, and then all that follows, told under the rule's name."""

from rules.base.codes import DieCode
from rules.base.durations import ROUND, span
from rules.base.words import counted, signed
from rules.conditions.harming import Strike, harm
from rules.conditions.toil import tire
from rules.core.armour import best_piece, wear_of
from rules.core.conditions import as_effect, put_on, take_off, terms_of, under
from rules.core.course import save_needs
from rules.core.skill_pools import skill_pool
from rules.dice.pools import Pool
from rules.engine.amounts import with_shifts
from rules.engine.facts import Facts
from rules.engine.hooks import Event, hook
from rules.engine.modifiers import ignored_in
from rules.engine.point_pools import change_pool
from rules.engine.resolution import Resolution
from rules.engine.triggers import Firing, fire_triggers, fitting
from rules.harm.wounds import fall_prone
from rules.state.carrying import MOST_ON_A_SHEET, find_carried
from rules.state.effect import Effect
from rules.state.health import Wear
from rules.state.results import FAILURE, SUCCESS
from rules.state.skills import split_skill

# A longer wait than this many of a trigger's periods counts as this many.
MOST_IN_ONE_WAIT = 100


@hook("as a trigger fires")
def _fire(step: Resolution, event: Event) -> None:
    assert event.firing
    firing, trigger = event.firing, event.firing.trigger
    bearer = step.actor(firing.who)
    effect = next((effect for effect in bearer.condition.effects if firing.clause in effect.rules), None)
    # What fired before it may have ended its condition.
    if not effect and firing.clause not in (*step.table.rules_on(bearer), *step.table.clauses):
        return
    if effect and effect.rule and effect.rule.key in ignored_in(step.table, Facts(roller=bearer)):
        return
    who = firing.who if trigger.whom == "them" else firing.other
    if who in step.table.actors and not step.actor(who).finished and not step.table.out(who):
        strike = Strike(firing, who, effect)
        if not _saved(step, strike):
            _follow(step, strike)
    if effect and effect.rule and terms_of(effect.rule).once and not _more_to_come(step, firing, effect):
        _end(step, firing.who, effect, told=False)
    fire_triggers(step)


def _more_to_come(step: Resolution, firing: Firing, effect: Effect) -> bool:
    later = effect.rules[effect.rules.index(firing.clause) + 1 :]
    facts = Facts(roller=step.actor(firing.who))
    return any(rule in later for rule in fitting(step.table, firing.trigger.on, facts))


def _saved(step: Resolution, strike: Strike) -> bool:
    save, who = strike.trigger.save, strike.who
    if not save:
        return False
    skill, specialisation = split_skill(save.skill)
    pool = skill_pool(step.table, who, skill, specialisation)
    against, why = with_shifts(step.switches, pool, save_needs(step.table, save, strike.effect, strike.times(step)))
    total = step.roll(who, skill, pool, against=against, note=why)
    passed = total >= against
    text = f"{strike.name}: {step.actor(who).name} rolls {skill}, {total} against {against}."
    step.tell(text, SUCCESS if passed else FAILURE)
    if passed and save.ends_it and strike.effect:
        _end(step, strike.firing.who, strike.effect)
    return passed


def _follow(step: Resolution, strike: Strike) -> None:
    trigger, who = strike.trigger, strike.who
    harm(step, strike)
    if not step.actor(who).finished:
        said = [*_upset(step, strike), *_conditions(step, strike), trigger.say.strip().removesuffix(".")]
        if words := "; ".join(filter(None, said)):
            step.tell(f"{strike.name}, for {step.actor(who).name}: {words}.", about=[who])
    if trigger.ends and strike.effect:
        _end(step, strike.firing.who, strike.effect)


def _upset(step: Resolution, strike: Strike) -> list[str]:
    """All that neither harms nor lasts. Returns what was done, in words."""
    trigger, who, done = strike.trigger, strike.who, []
    actor, place = step.actor(who), step.table.combatant(who)
    if trigger.pool and (by := change_pool(step, who, trigger.pool, trigger.by)):
        done.append(f"{trigger.pool} {signed(by)}")
    if trigger.prone and place and not (place.prone or actor.sheet.craft):
        fall_prone(step, who)
        done.append("knocked prone")
    if trigger.lose_turn and place and not place.turn.ended:
        step.set_turn(who, ended=True)
        done.append("no more actions this round")
    if trigger.tire and strike.effect:
        done.append(tire(step, who, strike.effect))
    weapon = next((weapon for weapon in actor.sheet.weapons if weapon.id == actor.habits.weapon), None)
    if trigger.empty_weapon and weapon and actor.shots_left(weapon, counting=step.switches.count_ammunition):
        step.set_condition(who, spent=actor.condition.spent | {weapon.id: weapon.ammunition})
        done.append(f"{weapon.name} is empty")
    if trigger.wear_armour:
        done.append(_wear_armour(step, strike))
    recharging = trigger.on == "time passing" and place
    if (pips := min(trigger.shield_pips, actor.condition.hull.shields_blown)) and not recharging:
        step.set_hull(who, shields_blown=actor.condition.hull.shields_blown - pips)
        done.append(f"shields regain {counted(pips, 'pip')}")
    return done


def _wear_armour(step: Resolution, strike: Strike) -> str:
    """The piece that met the blow, or else their best."""
    actor, blow = step.actor(strike.who), strike.firing.blow
    energy, part = (blow.has("energy"), blow.part) if blow else (False, None)
    piece = best_piece(actor, energy=energy, part=part)
    if not piece or wear_of(actor, piece) >= Wear.SEVERELY_DAMAGED:
        return ""
    wear = Wear(wear_of(actor, piece) + 1)
    step.set_condition(actor.id, armour=actor.condition.armour | {piece.id: wear})
    return f"{piece.name} {wear.label}"


def _conditions(step: Resolution, strike: Strike) -> list[str]:
    trigger, who, done = strike.trigger, strike.who, []
    if (rule := find_carried(step.table.house_rules, trigger.take_off)) and under(step.actor(who), rule.key):
        take_off(step, who, rule.key)
        done.append(f"{rule.name} ends")
    rule = find_carried(step.table.house_rules, trigger.put_on) if trigger.put_on else None
    if trigger.put_on and not rule:
        done.append(f"“{trigger.put_on}”, which is no condition of this table's")
    if rule and len(step.actor(who).condition.effects) < MOST_ON_A_SHEET:
        effect = as_effect(step.table, rule, seconds=_rounds(step, trigger.for_rounds) * ROUND)
        put_on(step, who, effect)
        done.append(rule.name if effect.until is None else f"{rule.name}, for {span(effect.until - step.clock)}")
    return done


def _rounds(step: Resolution, code: DieCode) -> int:
    return step.roll("", "rounds", Pool.of("rounds", code)) if code.dice else code.pips


def _end(step: Resolution, who: str, effect: Effect, *, told: bool = True) -> None:
    if under(step.actor(who), effect.source):
        take_off(step, who, effect.source)
        if told:
            step.tell(f"{step.actor(who).name}: {effect.name} ends.", about=[who])
        else:
            step.told[who] = step.table


@hook("as time passes")
def _set_off_by_time(step: Resolution, event: Event) -> None:
    actor = step.actor(event.who)
    if event.since is None or (actor.extra and not step.table.combatant(actor.id)):
        return
    for rule in fitting(step.table, "time passing", Facts(roller=actor)):
        assert rule.trigger
        effect, period = next((e for e in actor.condition.effects if rule in e.rules), None), rule.trigger.seconds
        start = effect.starts if effect else actor.condition.wound_since if rule.trigger.wounds else 0
        first = start + period * ((max(event.since, start) - start) // period + 1)
        times = range(first, step.clock + 1, period)[:MOST_IN_ONE_WAIT]
        step.firings += [Firing(rule, actor.id, at=at) for at in times]
