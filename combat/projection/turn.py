"""The choices of one combatant's turn, with the last ones made as the defaults."""

from combat.projection.roster import in_sight
from combat.viewers import Viewer
from rules.attack import lightsaber
from rules.attack.weapons import armament
from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.base.values import Value
from rules.core import craft
from rules.core.linking import linked_figures
from rules.core.ranges import BANDS
from rules.core.turns import acting_squad, turn_name
from rules.flow.points import no_force_point
from rules.force.using import needs_activating
from rules.state.actor import Actor
from rules.state.sheet import Weapon, WeaponKind
from rules.state.table import Table
from rules.vehicles.shields import angles_shields


class Arm(Value, frozen=True):
    id: str
    name: str
    figure: str
    shape: str  # words that tell the form which of its parts apply
    verb: str
    fault: str = ""
    used_up: bool = False


class Target(Value, frozen=True):
    """Someone to aim at."""

    id: str
    name: str
    short: str
    shape: str


class Composer(Value, frozen=True):
    who: str
    name: str
    turn: str
    declared: int
    taken: int
    actions: int
    arms: tuple[Arm, ...]
    weapon: str
    foes: dict[str, tuple[Target, ...]]  # by squad; "" for those who stand alone
    friends: tuple[Target, ...]
    targets: tuple[str, ...]
    bands: dict[str, int]
    band: str
    cover: int
    mode: str
    squad: str = ""
    squad_size: int = 0
    squad_prone: int = 0
    mapped: bool = False
    control: tuple[str, ...] = ()
    control_chosen: str = ""
    prone: bool = False
    station: str = ""
    angles_shields: bool = False
    has_powers: bool = False
    medpacs: int = 0
    force_point: bool = False
    real_dice: bool = False
    pips_split: bool = False


def composer(table: Table, viewer: Viewer, actor: Actor) -> Composer:
    assert table.fight
    place, habits = table.fight.combatants[actor.id], actor.habits
    arms = _arms(table, actor)
    usable = [arm.id for arm in arms if not (arm.fault or arm.used_up)] or [arm.id for arm in arms]
    foes, friends = marks(table, viewer, actor)
    squad = acting_squad(table, actor.id) if viewer.gm else []
    mode = habits.mode or ("squad" if len(squad) > 1 else "single")
    mode = "single" if mode in ("squad", "combined") and len(squad) < 2 else mode
    mapped = table.position(actor.id) is not None
    control = actor.sheet.skill("control").code
    linked = lightsaber.linked(table, actor)
    return Composer(
        who=actor.id,
        name=actor.name,
        turn=turn_name(table, actor.id),
        declared=place.turn.declared,
        taken=place.turn.taken,
        actions=habits.actions,
        arms=arms,
        weapon=habits.weapon if habits.weapon in usable else next(iter(usable), ""),
        foes=foes,
        friends=friends,
        targets=_default_targets(table, actor, foes, many=mode in ("squad", "spray")),
        bands={band: table.switches.difficulty(level) for level, band in enumerate(BANDS)},
        band="" if mapped else habits.band or "medium",
        cover=habits.cover,
        mode=mode,
        squad=place.squad,
        squad_size=len(squad),
        squad_prone=sum(table.fight.combatants[who].prone for who in squad),
        mapped=mapped,
        control=tuple(map(str, dict.fromkeys((*map(DieCode, range(control.dice + 1)), control)))) if linked else (),
        control_chosen=str(control if habits.control is None else min(habits.control, control)),
        prone=place.prone,
        station="pilot" if actor.sheet.craft else place.station if place.aboard else "",
        angles_shields=angles_shields(table, actor.id),
        has_powers=any(needs_activating(table, power) for power in actor.sheet.powers),
        medpacs=actor.medpacs_left,
        force_point=not no_force_point(table, actor.id),
        real_dice=viewer.gm or table.real_dice,
        pips_split=table.switches.combined == "pips",
    )


def marks(table: Table, viewer: Viewer, actor: Actor) -> tuple[dict[str, tuple[Target, ...]], tuple[Target, ...]]:
    """Foes by squad, and everyone else who could be attacked."""
    assert table.fight
    places, mine = table.fight.combatants, table.fight.combatants[actor.id]
    foes: dict[str, list[Target]] = {"": []}
    friends: list[Target] = []
    for other in in_sight(table, viewer):
        place = places.get(other.id)
        if not place or other is actor or other.finished or place.out:
            continue
        if place.aboard not in ("", mine.aboard) and not craft.figures(table.actors[place.aboard]).open_top:
            continue
        last = other.name.rpartition(" ")[2]
        shielded = bool(other.sheet.craft and other.sheet.craft.shields and (other.player or viewer.sees_dice))
        shape = "at-craft" + " at-shields" * shielded if other.sheet.craft else ""
        mark = Target(other.id, other.name, last if place.squad and last.isdigit() else other.name, shape)
        (friends if place.side == mine.side else foes.setdefault(place.squad, [])).append(mark)
    return {squad: tuple(each) for squad, each in foes.items() if each}, tuple(friends)


def _default_targets(table: Table, actor: Actor, foes: dict[str, tuple[Target, ...]], *, many: bool) -> tuple[str, ...]:
    """The same as last time while they stand; else a squad spreads its fire, and anyone else takes the next in line."""
    assert table.fight
    places = table.fight.combatants
    standing = [mark.id for each in foes.values() for mark in each if not table.helpless(mark.id)]
    standing = [who for who in standing if not places[who].hidden]
    if kept := [who for who in actor.habits.targets if who in standing]:
        return tuple(kept if many else kept[:1])
    if many and places[actor.id].squad and actor.habits.mode != "spray":
        return tuple(standing[: len(acting_squad(table, actor.id))])
    squads = {places[who].squad for who in actor.habits.targets if who in places}
    return tuple(sorted(standing, key=lambda who: places[who].squad not in squads)[:1])


def _arms(table: Table, actor: Actor) -> tuple[Arm, ...]:
    aboard = table.craft_of(actor.id)
    if not aboard or aboard is actor:
        return tuple(_arm(table, actor, actor, weapon) for weapon in actor.weapons)
    assert table.fight
    station = table.fight.combatants[actor.id].station
    mounts = [m for m in aboard.weapons if station == "gunner" or (station == "pilot" and m.pilot_fired)]
    own = actor.weapons if craft.figures(aboard).open_top or station == "passenger" else ()
    return (*(_arm(table, actor, aboard, m) for m in mounts), *(_arm(table, actor, actor, w) for w in own))


def _arm(table: Table, actor: Actor, owner: Actor, weapon: Weapon) -> Arm:
    left = owner.shots_left(weapon, counting=table.switches.count_ammunition)
    shape = {
        "ranged": weapon.ranged,
        "blast": bool(weapon.zones),
        "aimed": not weapon.zones,
        "saber": weapon.kind is WeaponKind.LIGHTSABER,
        "stun-setting": weapon.stun_setting and not weapon.stun,
        "repeating": weapon.repeating and table.switches.repeating_fire,
        "empty": left == 0 and weapon.kind is not WeaponKind.GRENADE,
    }
    try:
        armament(table, actor.id, weapon.id)
        fault = ""
    except Refusal:
        fault = craft.mount_fault(owner, weapon) or "controls frozen or dead"
    damage = damage_text(weapon)
    return Arm(
        id=weapon.id,
        name=weapon.name,
        figure=damage if left is None else f"{damage} ×{left}",
        shape=" ".join(word for word, applies in shape.items() if applies),
        verb="Throw" if weapon.kind is WeaponKind.GRENADE else "Fire" if weapon.ranged else "Strike",
        fault=fault,
        used_up=left == 0 and weapon.kind is WeaponKind.GRENADE,
    )


def damage_text(weapon: Weapon) -> str:
    if weapon.adds_strength:
        return "STR" + (weapon.damage.signed if weapon.damage else "")
    return str(linked_figures(weapon)[1]) + " ion" * weapon.ion + " stun" * weapon.stun
