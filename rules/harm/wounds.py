"""The wound track, stuns, and falling unconscious."""

from typing import NamedTuple

from rules.base.codes import DieCode
from rules.base.durations import MINUTE, span
from rules.base.words import counted
from rules.core.charts import wound_result
from rules.core.effects import lose_focus
from rules.dice.pools import Pool
from rules.engine.hooks import Event, happen
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.body_points import SHARES, fatal_loss, most_points, points_left, rung_by_points, share_of
from rules.state.health import Wound
from rules.state.results import Code, Result
from rules.state.table import Table
from rules.state.tracks import Rung, TrackInForce

_STUNNED = Result.of(Code.STUNNED)


class _StunLimit(NamedTuple):
    times: int  # their Strength dice
    more: int
    words: str


_TOO_MANY_STUNS: dict[str | None, _StunLimit] = {
    "at Strength dice": _StunLimit(1, 0, "as many as Strength dice"),
    "above Strength dice": _StunLimit(1, 1, "more than Strength dice"),
    "at twice Strength dice": _StunLimit(2, 0, "twice as many as Strength dice"),
}


def healed_to(rung: Rung) -> str:
    return f"Better: {rung.name}" if rung.wound else "Fully healed"


def stacked(track: TrackInForce, has: Rung, takes: Rung) -> Rung:
    if track.settings.another_wound == "adds its levels":
        return track.moved(has, track.rungs.index(takes))
    if takes > has:
        return takes
    beneath_notice = has.wound is Wound.MORTALLY_WOUNDED and takes.wound <= Wound.WOUNDED_TWICE
    if beneath_notice or track.settings.another_wound == "counts only if worse":
        return has
    return track.moved(has, 1)


def take_wound(step: Resolution, who: str, takes: Wound, times: int = 1) -> Result:
    """A hit lands, and stacks on what they have."""
    actor = step.actor(who)
    track = step.table.track(actor)
    if points := track.body_points:
        return lose_points(step, who, share_of(points, actor, SHARES[takes]) * times)
    rung = step.table.rung(actor)
    if track.settings.another_wound == "counts only if worse":
        rung = max(rung, track.moved(track.reached_by(takes), times - 1))
    else:
        for _ in range(times):
            rung = stacked(track, rung, track.reached_by(takes))
    set_rung(step, who, rung)
    return _reel(step, who, track)


def lose_points(step: Resolution, who: str, lost: int) -> Result:
    actor = step.actor(who)
    track = step.table.track(actor)
    assert track.body_points
    set_points_lost(step, who, actor.condition.points_lost + lost)
    step.set_condition(who, untreated=actor.condition.untreated + 1)
    left, most = points_left(track.body_points, step.actor(who)), most_points(track.body_points, actor)
    step.note_figures(who, f"{left} of {counted(most, 'body point')} left")
    return _reel(step, who, track)


def _reel(step: Resolution, who: str, track: TrackInForce) -> Result:
    """What any wound does besides: it usually puts them on the ground."""
    lose_focus(step, who)
    actor = step.actor(who)
    rung = track.rung_of(actor.condition)
    if step.table.combatant(who):
        if track.settings.knocks_down or rung.acts == "never":
            fall_prone(step, who)
        if track.settings.ends_turn or rung.acts == "never":
            step.set_turn(who, wounded=True, ended=True, bolt=None)
    if actor.finished and rung.wound is not Wound.KILLED:
        return down_result(rung)
    return wound_result(rung)


def fall_prone(step: Resolution, who: str) -> None:
    step.set_combatant(who, prone=True, braced=False, aiming_at="", aimed_rounds=0)


def down_result(rung: Rung) -> Result:
    return Result.of(Code.DOWN, f"{rung.title}: down")


def set_wound(step: Resolution, who: str, wound: Wound) -> None:
    """Whatever the track in force makes of one of the book's levels."""
    track = step.table.track(step.actor(who))
    if points := track.body_points:
        set_points_lost(step, who, share_of(points, step.actor(who), SHARES[wound]))
    else:
        set_rung(step, who, track.reached_by(wound))


def move_along(step: Resolution, who: str, levels: int) -> Rung:
    """Worse by so many levels, or better if they are below 0. In body points, each is as much as a wound."""
    actor = step.actor(who)
    track = step.table.track(actor)
    if points := track.body_points:
        set_points_lost(
            step, who, actor.condition.points_lost + levels * share_of(points, actor, SHARES[Wound.WOUNDED])
        )
    else:
        set_rung(step, who, track.moved(step.table.rung(actor), levels))
    return step.table.rung(step.actor(who))


def set_points_lost(step: Resolution, who: str, lost: int) -> None:
    track = step.table.track(step.actor(who))
    assert track.body_points
    step.set_condition(who, points_lost=min(max(lost, 0), fatal_loss(track.body_points, step.actor(who))))
    set_rung(step, who, rung_by_points(track, step.actor(who)))


def regain_points(step: Resolution, who: str, points: int) -> Result:
    set_points_lost(step, who, step.actor(who).condition.points_lost - points)
    whole = not step.actor(who).condition.points_lost
    return Result.of(Code.SUCCESS, "Fully healed" if whole else f"Regains {counted(points, 'body point')}")


def set_rung(step: Resolution, who: str, rung: Rung, *, injury: bool = True) -> None:
    """Move along the track in either direction, with all that follows from the new level."""
    before, was, wound = step.actor(who).condition, step.table.rung(step.actor(who)), rung.wound
    if rung.place == before.place:
        return
    worse = rung.place > before.place and injury
    untreated = before.untreated + 1 if worse else before.untreated
    step.set_condition(
        who,
        wound=wound,
        wound_step=rung.step,
        wound_since=step.clock if wound else 0,
        resting_since=step.clock if wound else 0,
        untreated=untreated if wound else 0,
        stable_until=0,
        last_gasp=False,
    )
    out_cold = wound is Wound.INCAPACITATED and rung.acts == "never" and not step.actor(who).finished
    if not worse:
        was_out = before.wound > Wound.INCAPACITATED or before.wakes_at is not None
        if was.acts == "never" and rung.acts != "never" and was_out:
            wake(step, who, step.clock)
        elif out_cold and before.wakes_at is None:
            knock_out_for_minutes(step, who, 10)
        return
    happen(step, Event("after a worse wound", who))
    if out_cold:
        knock_out_for_minutes(step, who, 10)


def take_stun(step: Resolution, who: str) -> Result:
    actor = step.actor(who)
    if step.table.grants(actor, "stun immunity") or _resists_a_stun(step, actor):
        return Result.of(Code.STUN_RESISTED)
    step.set_condition(who, stuns=(*actor.condition.stuns, step.clock))
    lose_focus(step, who)
    stuns, track = step.table.stuns_counted(step.actor(who)), step.table.track(actor)
    limit = _TOO_MANY_STUNS.get(track.settings.stuns_knock_out)
    if not limit or stuns < limit.times * actor.sheet.attributes["strength"].dice + limit.more or actor.finished:
        return _STUNNED
    step.note_figures(who, f"{counted(stuns, 'stun')} in {span(track.stun_counts_for)}: {limit.words}")
    was_up = not step.table.helpless(who)
    knock_out_for_minutes(step, who, 2)
    return Result.of(Code.UNCONSCIOUS, "Stunned: unconscious") if was_up and step.table.helpless(who) else _STUNNED


def take_stuns(step: Resolution, who: str, stuns: int) -> Result:
    """Several at once, up to the one that knocks them out."""
    landed = 0
    for _ in range(stuns):
        if (result := take_stun(step, who)).code is Code.UNCONSCIOUS:
            return result
        if result.code is Code.STUNNED:
            landed += 1
    return Result.of(Code.STUNNED, counted(landed, "stun")) if landed else Result.of(Code.STUN_RESISTED)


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
    purpose = f"for {step.actor(who).name}"
    minutes = step.roll("", "minutes unconscious", Pool.of("minutes", DieCode(dice)), purpose=purpose)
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
        fall_prone(step, who)


def wake(step: Resolution, who: str, at: int) -> None:
    actor = step.actor(who)
    step.set_condition(who, wakes_at=None, last_gasp=False)
    if step.switches.waking_stuns:
        stuns = max(actor.sheet.attributes["strength"].dice - 1, 0)
        step.set_condition(who, stuns=(at,) * stuns)
        if stuns:
            step.note_figures(who, f"wakes with {counted(stuns, 'stun')}")
