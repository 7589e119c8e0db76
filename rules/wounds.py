"""The wound track, stuns, and falling unconscious."""

from rules.chart import wound_result
from rules.codes import DieCode
from rules.condition import MINUTE, Boon, Wound
from rules.dice import Pool
from rules.play import Play
from rules.sheet import Special
from rules.story import Result
from rules.switches import Switches
from rules.values import counted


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


def take_wound(play: Play, who: str, takes: Wound) -> Result:
    """A hit lands: it stacks on what they have, and puts them on the ground."""
    wound = stacked(play.switches, play.actor(who).condition.wound, takes)
    set_wound(play, who, wound)
    lose_focus(play, who)
    if play.table.combatant(who):
        play.set_combatant(who, prone=True, braced=False, aiming_at="", aimed_rounds=0)
        play.set_turn(who, wounded=True, ended=True, bolt=None)
    if play.actor(who).finished and wound is not Wound.KILLED:
        return Result(f"{wound_result(wound).text}: down", "down")
    return wound_result(wound)


def set_wound(play: Play, who: str, wound: Wound) -> None:
    """Move along the track in either direction, with all that follows from the new level."""
    before = play.actor(who).condition
    if wound is before.wound:
        return
    worse = wound > before.wound
    play.set_condition(
        who,
        wound=wound,
        wound_since=play.clock if wound else 0,
        resting_since=play.clock if wound else 0,
        untreated=before.untreated + worse if wound else 0,
        stable_until=0,
        last_gasp=False,
    )
    actor = play.actor(who)
    if not worse:
        was_out = before.wound > Wound.INCAPACITATED or before.wakes_at is not None
        if before.wound >= Wound.INCAPACITATED > wound and was_out:
            wake(play, who, play.clock)
        elif wound is Wound.INCAPACITATED and before.wakes_at is None and not actor.finished:
            knock_out_for_minutes(play, who, 10)
        return
    dulled = (Boon.PAIN_CONTROLLED, Boon.CONSCIOUS)
    play.set_condition(who, effects=tuple(effect for effect in before.effects if effect.boon not in dulled))
    if wound >= Wound.INCAPACITATED and not actor.finished:
        can_try = actor.sheet.knows(Special.CONTROL_PAIN) or actor.sheet.knows(Special.REMAIN_CONSCIOUS)
        if can_try:
            play.set_condition(who, last_gasp=True, fell_at=play.clock)
        if wound is Wound.INCAPACITATED:
            knock_out_for_minutes(play, who, 10)


def take_stun(play: Play, who: str) -> Result:
    actor = play.actor(who)
    if actor.condition.has(Boon.RESISTS_STUN, play.clock):
        return Result("Stun resisted", "ok")
    play.set_condition(who, stuns=(*actor.condition.stuns, play.clock))
    lose_focus(play, who)
    stuns = play.actor(who).condition.stuns_counted(play.clock)
    if stuns < actor.sheet.attributes["strength"].dice or actor.finished:
        return Result("Stunned", "stun")
    play.note(f"{counted(stuns, 'stun')} in 30 minutes: as many as Strength dice")
    was_up = not play.table.helpless(who)
    knock_out_for_minutes(play, who, 2)
    return Result("Stunned: unconscious", "down") if was_up and play.table.helpless(who) else Result("Stunned", "stun")


def knock_out_for_minutes(play: Play, who: str, dice: int) -> None:
    minutes = play.roll("", "minutes unconscious", Pool.of("minutes", DieCode(dice)))
    knock_out(play, who, play.clock + minutes * MINUTE)


def knock_out(play: Play, who: str, until: int) -> None:
    actor, was_up = play.actor(who), not play.table.helpless(who)
    play.set_condition(who, wakes_at=max(until, actor.condition.wakes_at or 0))
    lose_focus(play, who)
    if not play.table.helpless(who):
        play.note("the Force keeps them awake for now")
        return
    if was_up and actor.sheet.knows(Special.REMAIN_CONSCIOUS):
        play.set_condition(who, last_gasp=True, fell_at=play.clock)
    if play.table.combatant(who):
        play.set_combatant(who, prone=True, braced=False, aiming_at="", aimed_rounds=0)


def wake(play: Play, who: str, at: int) -> None:
    actor = play.actor(who)
    play.set_condition(who, wakes_at=None, last_gasp=False)
    if play.switches.waking_stuns:
        stuns = max(actor.sheet.attributes["strength"].dice - 1, 0)
        play.set_condition(who, stuns=(at,) * stuns)
        if stuns:
            play.note(f"wakes with {counted(stuns, 'stun')}")


def lose_focus(play: Play, who: str, power: str = "") -> None:
    """Drop the powers that they keep up, or just the one named, on everyone."""
    for actor in play.table.actors.values():
        effects = actor.condition.effects
        dropped = [effect for effect in effects if effect.kept_by == who and power in ("", effect.name)]
        if dropped:
            play.set_condition(actor.id, effects=tuple(effect for effect in effects if effect not in dropped))
            if actor.id == who and not power:
                play.note(f"drops {', '.join(sorted({effect.name for effect in dropped}))}")
