"""The wound track, stuns, and falling unconscious."""

from rules.base.codes import DieCode
from rules.base.durations import MINUTE
from rules.base.switches import Switches
from rules.base.words import counted
from rules.core.charts import wound_result
from rules.dice.pools import Pool
from rules.engine.resolution import Resolution
from rules.state.health import Boon, Wound
from rules.state.sheet import Special
from rules.state.story import Result


def one_worse(switches: Switches, wound: Wound) -> Wound:
    skips = wound is Wound.WOUNDED and not switches.wounded_twice
    return Wound(min(wound + 1 + skips, Wound.KILLED))


def one_better(switches: Switches, wound: Wound) -> Wound:
    skips = wound is Wound.INCAPACITATED and not switches.wounded_twice
    return Wound(max(wound - 1 - skips, Wound.HEALTHY))


def stacked(switches: Switches, has: Wound, takes: Wound) -> Wound:
    if takes > has:
        return takes
    if has is Wound.MORTALLY_WOUNDED and takes is Wound.WOUNDED:
        return has
    return one_worse(switches, has)


def take_wound(step: Resolution, who: str, takes: Wound) -> Result:
    """A hit lands: it stacks on what they have, and puts them on the ground."""
    wound = stacked(step.switches, step.actor(who).condition.wound, takes)
    set_wound(step, who, wound)
    lose_focus(step, who)
    if step.table.combatant(who):
        step.set_combatant(who, prone=True, braced=False, aiming_at="", aimed_rounds=0)
        step.set_turn(who, wounded=True, ended=True, bolt=None)
    if step.actor(who).finished and wound is not Wound.KILLED:
        return Result(f"{wound_result(wound).text}: down", "down")
    return wound_result(wound)


def set_wound(step: Resolution, who: str, wound: Wound) -> None:
    """Move along the track in either direction, with all that follows from the new level."""
    before = step.actor(who).condition
    if wound is before.wound:
        return
    worse = wound > before.wound
    step.set_condition(
        who,
        wound=wound,
        wound_since=step.clock if wound else 0,
        resting_since=step.clock if wound else 0,
        untreated=before.untreated + worse if wound else 0,
        stable_until=0,
        last_gasp=False,
    )
    actor = step.actor(who)
    if not worse:
        was_out = before.wound > Wound.INCAPACITATED or before.wakes_at is not None
        if before.wound >= Wound.INCAPACITATED > wound and was_out:
            wake(step, who, step.clock)
        elif wound is Wound.INCAPACITATED and before.wakes_at is None and not actor.finished:
            knock_out_for_minutes(step, who, 10)
        return
    dulled = (Boon.PAIN_CONTROLLED, Boon.CONSCIOUS)
    step.set_condition(who, effects=tuple(effect for effect in before.effects if effect.boon not in dulled))
    if wound >= Wound.INCAPACITATED and not actor.finished:
        can_try = actor.sheet.knows(Special.CONTROL_PAIN) or actor.sheet.knows(Special.REMAIN_CONSCIOUS)
        if can_try:
            step.set_condition(who, last_gasp=True, fell_at=step.clock)
        if wound is Wound.INCAPACITATED:
            knock_out_for_minutes(step, who, 10)


def take_stun(step: Resolution, who: str) -> Result:
    actor = step.actor(who)
    if actor.condition.has(Boon.RESISTS_STUN, step.clock):
        return Result("Stun resisted", "ok")
    step.set_condition(who, stuns=(*actor.condition.stuns, step.clock))
    lose_focus(step, who)
    stuns = step.actor(who).condition.stuns_counted(step.clock)
    if stuns < actor.sheet.attributes["strength"].dice or actor.finished:
        return Result("Stunned", "stun")
    step.note(f"{counted(stuns, 'stun')} in 30 minutes: as many as Strength dice")
    was_up = not step.table.helpless(who)
    knock_out_for_minutes(step, who, 2)
    return Result("Stunned: unconscious", "down") if was_up and step.table.helpless(who) else Result("Stunned", "stun")


def knock_out_for_minutes(step: Resolution, who: str, dice: int) -> None:
    minutes = step.roll("", "minutes unconscious", Pool.of("minutes", DieCode(dice)))
    knock_out(step, who, step.clock + minutes * MINUTE)


def knock_out(step: Resolution, who: str, until: int) -> None:
    actor, was_up = step.actor(who), not step.table.helpless(who)
    step.set_condition(who, wakes_at=max(until, actor.condition.wakes_at or 0))
    lose_focus(step, who)
    if not step.table.helpless(who):
        step.note("the Force keeps them awake for now")
        return
    if was_up and actor.sheet.knows(Special.REMAIN_CONSCIOUS):
        step.set_condition(who, last_gasp=True, fell_at=step.clock)
    if step.table.combatant(who):
        step.set_combatant(who, prone=True, braced=False, aiming_at="", aimed_rounds=0)


def wake(step: Resolution, who: str, at: int) -> None:
    actor = step.actor(who)
    step.set_condition(who, wakes_at=None, last_gasp=False)
    if step.switches.waking_stuns:
        stuns = max(actor.sheet.attributes["strength"].dice - 1, 0)
        step.set_condition(who, stuns=(at,) * stuns)
        if stuns:
            step.note(f"wakes with {counted(stuns, 'stun')}")


def lose_focus(step: Resolution, who: str, power: str = "") -> None:
    """Drop the powers that they keep up, or just the one named, on everyone."""
    for actor in step.table.actors.values():
        effects = actor.condition.effects
        dropped = [effect for effect in effects if effect.kept_by == who and power in ("", effect.name)]
        if dropped:
            step.set_condition(actor.id, effects=tuple(effect for effect in effects if effect not in dropped))
            if actor.id == who and not power:
                step.note(f"drops {', '.join(sorted({effect.name for effect in dropped}))}")
