"""The wound track, stuns, and falling unconscious."""

from rules.base.codes import DieCode
from rules.base.durations import MINUTE
from rules.base.switches import Switches
from rules.base.words import counted
from rules.core.charts import wound_result
from rules.core.effects import lose_focus
from rules.dice.pools import Pool
from rules.engine.hooks import Event, happen
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.health import Wound
from rules.state.results import Code, Result
from rules.state.table import Table

_STUNNED = Result.of(Code.STUNNED)


def wound_track(switches: Switches) -> list[Wound]:
    return [wound for wound in Wound if switches.wounded_twice or wound is not Wound.WOUNDED_TWICE]


def one_worse(switches: Switches, wound: Wound) -> Wound:
    return min((level for level in wound_track(switches) if level > wound), default=wound)


def one_better(switches: Switches, wound: Wound) -> Wound:
    return max((level for level in wound_track(switches) if level < wound), default=wound)


def healed_to(wound: Wound) -> str:
    return f"Better: {wound.label}" if wound else "Fully healed"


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
        return Result.of(Code.DOWN, f"{wound.label.capitalize()}: down")
    return wound_result(wound)


def set_wound(step: Resolution, who: str, wound: Wound) -> None:
    """Move along the track in either direction, with all that follows from the new level."""
    before = step.actor(who).condition
    if wound is before.wound:
        return
    worse = wound > before.wound
    untreated = before.untreated + 1 if worse else before.untreated
    step.set_condition(
        who,
        wound=wound,
        wound_since=step.clock if wound else 0,
        resting_since=step.clock if wound else 0,
        untreated=untreated if wound else 0,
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
    happen(step, Event("after a worse wound", who))
    if wound is Wound.INCAPACITATED and not actor.finished:
        knock_out_for_minutes(step, who, 10)


def take_stun(step: Resolution, who: str) -> Result:
    actor = step.actor(who)
    if step.table.grants(actor, "stun immunity") or _resists_a_stun(step, actor):
        return Result.of(Code.STUN_RESISTED)
    step.set_condition(who, stuns=(*actor.condition.stuns, step.clock))
    lose_focus(step, who)
    stuns = step.actor(who).condition.stuns_counted(step.clock)
    if stuns < actor.sheet.attributes["strength"].dice or actor.finished:
        return _STUNNED
    step.note_figures(who, f"{counted(stuns, 'stun')} in 30 minutes: as many as Strength dice")
    was_up = not step.table.helpless(who)
    knock_out_for_minutes(step, who, 2)
    return Result.of(Code.UNCONSCIOUS, "Stunned: unconscious") if was_up and step.table.helpless(who) else _STUNNED


def shrugs_off_stuns(table: Table, actor: Actor) -> bool:
    return table.grants(actor, "stun immunity") or table.grants(actor, "stun resistance")


def _resists_a_stun(step: Resolution, actor: Actor) -> bool:
    """The stun that brings their count to their Strength dice ends the resistance, and gets through."""
    for effect in actor.condition.effects_at(step.clock):
        if any("stun resistance" in rule.grant for rule in effect.rules):
            worn = effect.but(stuns_resisted=effect.stuns_resisted + 1)
            holds = worn.stuns_resisted < actor.sheet.attributes["strength"].dice
            others = tuple(each for each in actor.condition.effects if each != effect)
            step.set_condition(actor.id, effects=(*others, worn) if holds else others)
            return holds
    return step.table.grants(actor, "stun resistance")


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
    if was_up:
        happen(step, Event("after a knock-out", who))
    if step.table.combatant(who):
        step.set_combatant(who, prone=True, braced=False, aiming_at="", aimed_rounds=0)


def wake(step: Resolution, who: str, at: int) -> None:
    actor = step.actor(who)
    step.set_condition(who, wakes_at=None, last_gasp=False)
    if step.switches.waking_stuns:
        stuns = max(actor.sheet.attributes["strength"].dice - 1, 0)
        step.set_condition(who, stuns=(at,) * stuns)
        if stuns:
            step.note_figures(who, f"wakes with {counted(stuns, 'stun')}")
