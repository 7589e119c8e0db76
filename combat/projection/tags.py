"""A character's or craft's state in a few words, each with its colour."""

from rules.attack.order import COVER
from rules.attack.reactions import lasting
from rules.base.durations import ROUND, span
from rules.base.words import counted
from rules.core import craft
from rules.core.armour import wear_of
from rules.core.charts import TONES, wound_result
from rules.core.skill_pools import stun_dice, wound_dice
from rules.state.actor import Actor
from rules.state.health import Wound
from rules.state.story import Result
from rules.state.table import Table


def state_tags(table: Table, actor: Actor) -> list[Result]:
    """Public: anyone who can see them can see this."""
    tags = _hull_tags(table, actor) if actor.sheet.craft else _body_tags(table, actor)
    place = table.fight.combatants.get(actor.id) if table.fight and table.fight.phase != "ended" else None
    if out := table.out(actor.id):
        tags.insert(0, Result(out.capitalize(), "down" if out == "down" else "dim"))
    if place and not table.helpless(actor.id):
        if place.surprised:
            tags.append(Result("Surprised", "warn"))
        for defence, made in lasting(table, actor.id).items():
            tags.append(Result(f"{defence.label.capitalize()} {'+' * made.added}{made.total}", "ok"))
    names = dict.fromkeys(effect.name for effect in actor.condition.effects) if not actor.finished else {}
    return tags + [Result(name, "warn") for name in names]


def stance(table: Table, actor: Actor) -> list[str]:
    """Public, and minor."""
    words = [f"{piece.name} {wear.label}" for piece in actor.sheet.armour if (wear := wear_of(actor, piece))]
    place = table.fight.combatants.get(actor.id) if table.fight and table.fight.phase != "ended" else None
    if not place or table.helpless(actor.id):
        return words
    if place.aboard:
        words.append(
            place.station
            + ("" if table.secret(place.aboard) and actor.player else f", {table.actors[place.aboard].name}")
        )
    flags = {"prone": place.prone, "braced": place.braced, f"in {COVER[place.cover].lower()}": bool(place.cover)}
    words += [word for word, applies in flags.items() if applies]
    if place.aimed_rounds:
        words.append(f"aimed {counted(place.aimed_rounds, 'round')}")
    return [*words, f"haste {place.turn.haste}"] if place.turn.haste else words


def _body_tags(table: Table, actor: Actor) -> list[Result]:
    condition, clock = actor.condition, table.clock
    if actor.finished:
        return [Result("Killed" if condition.wound is Wound.KILLED else "Down", "down")]
    tags = []
    if condition.wound:
        result, dice = wound_result(condition.wound), wound_dice(table, actor)
        tags.append(result.but(text=f"{result.text} −{dice}D") if dice else result)
    if condition.bacta_until is not None:
        tags.append(Result(f"In bacta, {span(condition.bacta_until - clock)}", "ok"))
    elif condition.wound is Wound.MORTALLY_WOUNDED and condition.stable_until > clock:
        tags.append(Result("Stable", "ok"))
    elif condition.wakes_at is not None and actor.helpless(clock):
        tags.append(Result(f"Unconscious, {span(condition.wakes_at - clock)}", "down"))
    if condition.shut_down:
        tags.append(Result("Shut down", "down"))
    if stuns := condition.stuns_counted(clock):
        dice = stun_dice(table, actor)
        tags.append(Result(counted(stuns, "stun") + (f" −{dice}D" if dice else ""), "stun"))
    return tags


def _hull_tags(table: Table, actor: Actor) -> list[Result]:
    hull, clock = actor.condition.hull, table.clock
    tags = [Result(hull.wear.label.capitalize(), TONES[hull.wear + 1])] if hull.wear else []
    if actor.finished:
        return tags
    if hull.doom:
        left = _after_this_round(hull.doom_at, clock)
        tags.append(Result(hull.doom.capitalize() + (f" in {left}" if left else " as this round ends"), "down"))
    if hull.controls_dead or clock < hull.frozen_until:
        left = _after_this_round(hull.frozen_until, clock)
        frozen = "Controls frozen" + (f", {left} more" if left else " this round")
        tags.append(Result("Controls dead" if hull.controls_dead else frozen, "down"))
    if ions := hull.ionization(clock):
        tags.append(Result(f"Ionized −{ions}D", "stun"))
    if hull.shields_blown:
        tags.append(Result("Shields blown", "stun"))
    if hull.speed_lost:
        tags.append(Result("Stopped" if hull.speed_lost >= craft.STOPPED_AT else f"Speed −{hull.speed_lost}", "hurt"))
    tags += [Result(fault.capitalize(), "hurt") for fault in hull.faults]
    faults = ((mount, craft.mount_fault(actor, mount)) for mount in actor.sheet.weapons)
    return tags + [Result(f"{mount.name} {fault}", "hurt") for mount, fault in faults if fault]


def _after_this_round(until: int, clock: int) -> str:
    """The rules count a craft's troubles from the next round."""
    return span(until - clock - ROUND) if until - clock > ROUND else ""
