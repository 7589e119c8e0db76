"""A character's or craft's state in a few words."""

from collections.abc import Iterable
from enum import Enum, auto

from rules.attack.order import COVER
from rules.attack.reactions import lasting
from rules.base.durations import ROUND, span
from rules.base.values import Value
from rules.base.words import counted
from rules.core import craft
from rules.core.armour import wear_of
from rules.core.skill_pools import stun_dice, wound_dice
from rules.state.actor import Actor
from rules.state.health import Wear, Wound
from rules.state.table import Table


class Kind(Enum):
    STUNNED = auto()
    HURT = auto()
    CRIPPLED = auto()
    GONE = auto()
    WELL = auto()  # unhurt, under care, or defended
    CIRCUMSTANCE = auto()  # surprise, or an effect


_TONES = {
    Kind.STUNNED: "stun",
    Kind.HURT: "hurt",
    Kind.CRIPPLED: "down",
    Kind.GONE: "dim",
    Kind.WELL: "ok",
    Kind.CIRCUMSTANCE: "warn",
}


class Tag(Value, frozen=True):
    text: str
    kind: Kind

    @property
    def tone(self) -> str:
        """Its CSS class."""
        return _TONES[self.kind]

    @property
    def is_harm(self) -> bool:
        return self.kind in (Kind.STUNNED, Kind.HURT, Kind.CRIPPLED)


def first_trouble(tags: Iterable[Tag]) -> Tag | None:
    """The first that says they are harmed or gone."""
    return next((tag for tag in tags if tag.is_harm or tag.kind is Kind.GONE), None)


def state_tags(table: Table, actor: Actor) -> list[Tag]:
    """Anyone who can see the actor may see these."""
    tags = _hull_tags(table, actor) if actor.sheet.craft else _body_tags(table, actor)
    place = table.fight.combatants.get(actor.id) if table.fight and table.fight.phase != "ended" else None
    if out := table.out(actor.id):
        tags.insert(0, Tag(out.capitalize(), Kind.CRIPPLED if out == "down" else Kind.GONE))
    if place and not table.helpless(actor.id):
        if place.surprised:
            tags.append(Tag("Surprised", Kind.CIRCUMSTANCE))
        for defence, made in lasting(table, actor.id).items():
            total = f"+{made.total}" if made.added else made.total
            tags.append(Tag(f"{defence.label.capitalize()} {total}", Kind.WELL))
    names = dict.fromkeys(effect.name for effect in actor.condition.effects) if not actor.finished else {}
    return tags + [Tag(name, Kind.CIRCUMSTANCE) for name in names]


def stance(table: Table, actor: Actor) -> list[str]:
    """The minor points of their state, which anyone who can see them may see too."""
    words = [f"{piece.name} {wear.label}" for piece in actor.sheet.armour if (wear := wear_of(actor, piece))]
    place = table.fight.combatants.get(actor.id) if table.fight and table.fight.phase != "ended" else None
    if not place or table.helpless(actor.id):
        return words
    if place.aboard:
        unnamed = actor.player and table.secret(place.aboard)
        words.append(place.station if unnamed else f"{place.station}, {table.actors[place.aboard].name}")
    if place.prone:
        words.append("prone")
    if place.braced:
        words.append("braced")
    if place.cover:
        words.append(f"in {COVER[place.cover].lower()}")
    if place.aimed_rounds:
        words.append(f"aimed {counted(place.aimed_rounds, 'round')}")
    return [*words, f"haste {place.turn.haste}"] if place.turn.haste else words


def _body_tags(table: Table, actor: Actor) -> list[Tag]:
    condition, clock = actor.condition, table.clock
    if actor.finished:
        return [Tag("Killed" if condition.wound is Wound.KILLED else "Down", Kind.CRIPPLED)]
    tags = []
    if condition.wound:
        wound, dice = condition.wound.label.capitalize(), wound_dice(table, actor)
        kind = Kind.CRIPPLED if condition.wound >= Wound.INCAPACITATED else Kind.HURT
        tags.append(Tag(f"{wound} −{dice}D" if dice else wound, kind))
    if condition.bacta_until is not None:
        tags.append(Tag(f"In bacta, {span(condition.bacta_until - clock)}", Kind.WELL))
    elif condition.wound is Wound.MORTALLY_WOUNDED and condition.stable_until > clock:
        tags.append(Tag("Stable", Kind.WELL))
    elif condition.wakes_at is not None and not table.stays_up(actor):
        tags.append(Tag(f"Unconscious, {span(condition.wakes_at - clock)}", Kind.CRIPPLED))
    if condition.shut_down:
        tags.append(Tag("Shut down", Kind.CRIPPLED))
    if stuns := condition.stuns_counted(clock):
        dice = stun_dice(table, actor)
        tags.append(Tag(counted(stuns, "stun") + (f" −{dice}D" if dice else ""), Kind.STUNNED))
    return tags


def _hull_tags(table: Table, actor: Actor) -> list[Tag]:
    hull, clock = actor.condition.hull, table.clock
    kind = Kind.CRIPPLED if hull.wear > Wear.LIGHTLY_DAMAGED else Kind.HURT
    tags = [Tag(hull.wear.label.capitalize(), kind)] if hull.wear else []
    if actor.finished:
        return tags
    if hull.doom:
        left = _after_this_round(hull.doom_at, clock)
        tags.append(Tag(hull.doom.capitalize() + (f" in {left}" if left else " as this round ends"), Kind.CRIPPLED))
    if hull.controls_dead or clock < hull.frozen_until:
        left = _after_this_round(hull.frozen_until, clock)
        frozen = "Controls frozen" + (f", {left} more" if left else " this round")
        tags.append(Tag("Controls dead" if hull.controls_dead else frozen, Kind.CRIPPLED))
    if ions := hull.ionization(clock):
        tags.append(Tag(f"Ionized −{ions}D", Kind.STUNNED))
    if hull.shields_blown:
        tags.append(Tag("Shields blown", Kind.STUNNED))
    if hull.speed_lost:
        tags.append(Tag("Stopped" if hull.speed_lost >= craft.STOPPED_AT else f"Speed −{hull.speed_lost}", Kind.HURT))
    tags += [Tag(fault.capitalize(), Kind.HURT) for fault in hull.faults]
    faults = ((mount, craft.mount_fault(actor, mount)) for mount in actor.sheet.weapons)
    return tags + [Tag(f"{mount.name} {fault}", Kind.HURT) for mount, fault in faults if fault]


def _after_this_round(until: int, clock: int) -> str:
    """The rules count a craft's troubles from the next round."""
    return span(until - clock - ROUND) if until - clock > ROUND else ""
