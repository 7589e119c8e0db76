"""Rows read as the frozen sheets that the rules take."""

from collections.abc import Collection, Hashable
from functools import lru_cache
from typing import TypeVar, cast
from uuid import UUID

from campaign import models
from campaign.models.gear import ArmourFigures, WeaponFigures
from campaign.models.powers import FIRST_TWO
from rules.base.codes import ZERO, DieCode, parse_bands, parse_damage
from rules.base.levels import Level, parse_difficulty
from rules.base.space import parse_ranges
from rules.state.brawling import BODY_PARTS, TECHNIQUES
from rules.state.powers import Check, Power, Special
from rules.state.sheet import SENSOR_MODES, Armour, Craft, Item, Scale, Sensor, Sheet, Skill, Weapon, WeaponKind
from rules.state.skills import ATTRIBUTES, FORCE_SKILLS, split_skill
from rules.state.species import Span, Species

_USUAL_SKILL = {
    WeaponKind.RANGED: "blaster",
    WeaponKind.MELEE: "melee combat",
    WeaponKind.BRAWLING: "brawling",
    WeaponKind.LIGHTSABER: "lightsaber",
    WeaponKind.GRENADE: "grenade",
}
_USUAL_DIFFICULTY = {WeaponKind.BRAWLING: Level.VERY_EASY, WeaponKind.LIGHTSABER: Level.DIFFICULT}
_USUAL_ZONE_METRES = 2.0

T = TypeVar("T", bound=Hashable)


def _shared(value: T) -> T:
    """One object for equal values: sheets are cached by the thousand, and most of what is on them repeats."""
    return cast("T", _first_like(value))


@lru_cache(maxsize=4096, typed=True)
def _first_like(value: Hashable) -> Hashable:
    return value


def read_sheets(ids: Collection[UUID]) -> dict[UUID, Sheet]:
    """The sheets of these characters and craft, in a fixed number of queries."""
    characters = (
        models.Character.objects.filter(pk__in=ids)
        .select_related("species")
        .prefetch_related("skills", "weapons", "armour", "powers", "items")
    )
    craft = models.Craft.objects.filter(pk__in=ids).prefetch_related("mounts")
    return {row.pk: character_sheet(row) for row in characters} | {row.pk: craft_sheet(row) for row in craft}


def character_sheet(row: models.Character) -> Sheet:
    return Sheet(
        attributes={name: _code(getattr(row, name)) for name in ATTRIBUTES},
        skills=tuple(read_skill(skill) for skill in row.skills.all()),
        weapons=tuple(read_weapon(weapon) for weapon in row.weapons.all()),
        armour=tuple(read_armour(piece) for piece in row.armour.all()),
        powers=tuple(read_power(power) for power in row.powers.all()),
        species=read_species(row.species) if row.species else None,
        move=row.move,
        medpacs=row.medpacs,
        droid=row.droid,
        force_sensitive=row.force_sensitive,
        scale=Scale(row.scale),
        kind=row.kind,
        gear=_shared(row.gear),
        credits=row.credits,
        items=tuple(read_item(item) for item in row.items.all()),
        notes=_shared(row.notes),
        abilities=_words(row.abilities, ","),
        techniques=tuple(each for word in _words(row.techniques, ",") for each in TECHNIQUES if each == word),
        body=_code(row.body) if row.body else None,
    )


def craft_sheet(row: models.Craft) -> Sheet:
    capital = Scale(row.scale).code >= Scale.CAPITAL.code
    mounts = tuple(read_mount(mount, Scale(row.scale), row.ship) for mount in row.mounts.all())
    craft = Craft(
        hull=_code(row.hull),
        shields=_code(row.shields),
        maneuverability=_code(row.maneuverability),
        speed=row.speed,
        ship=row.ship,
        open_top=row.open_top,
        piloting=split_skill(row.piloting)[0],
        shields_skill="capital ship shields" if capital else "starship shields",
        repair_skill=split_skill(row.repair_skill)[0],
        stock_crew=bool(row.crew_piloting),
        move=row.move,
        space=row.space,
        hyperdrive=row.hyperdrive,
        nav_computer=row.nav_computer,
        sensors={mode: Sensor.parse(text) for mode in SENSOR_MODES if (text := getattr(row, mode))},
        crew_size=row.crew_size,
        skeleton_crew=row.skeleton_crew,
        skeleton_penalty=row.skeleton_penalty or 0,
    )
    crew = {mount.skill: row.crew_gunnery for mount in mounts}
    if craft.sensors or row.crew_sensors:
        crew["sensors"] = row.crew_sensors
    if craft.hyperdrive or row.crew_astrogation:
        crew["astrogation"] = row.crew_astrogation
    crew |= {craft.shields_skill: row.crew_shields, craft.piloting: row.crew_piloting}
    return Sheet(
        attributes=dict.fromkeys(ATTRIBUTES, DieCode(2)) | {"perception": _code(row.crew_perception)},
        skills=tuple(Skill(name, _code(code or row.crew_piloting)) for name, code in crew.items() if craft.stock_crew),
        weapons=mounts,
        scale=Scale(row.scale),
        craft=craft,
        kind=row.kind,
        notes=_shared(row.notes),
        abilities=_words(row.abilities, ","),
    )


def read_weapon(row: WeaponFigures, usual_skill: str = "") -> Weapon:
    kind = WeaponKind(row.kind)
    adds_strength, codes = parse_damage(row.damage)
    skill, specialisation = split_skill(row.skill)
    radii = parse_bands(row.blast_radius)
    if not radii and (kind is WeaponKind.GRENADE or len(codes) > 1):
        radii = tuple(_USUAL_ZONE_METRES * zone for zone in range(1, len(codes) + 1))
    ranges = parse_ranges(row.ranges)
    return Weapon(
        id=str(row.pk),
        name=_shared(row.name),
        damage=codes[0],
        kind=kind,
        skill=_shared(skill) or usual_skill or _USUAL_SKILL[kind],
        specialisation=specialisation,
        adds_strength=adds_strength,
        maximum=_code(row.maximum) or None,
        ranges=_shared(ranges) if len(ranges) == 3 else (),
        zones=tuple(zip(radii, codes, strict=False)),
        difficulty=_USUAL_DIFFICULTY.get(kind, Level.EASY) if row.difficulty is None else Level(row.difficulty),
        energy=kind in (WeaponKind.RANGED, WeaponKind.LIGHTSABER) if row.energy is None else row.energy,
        blunt=row.blunt,
        stun=row.stun,
        stun_setting=row.stun_setting,
        repeating=row.repeating,
        ion=row.ion,
        ordnance=row.ordnance,
        accuracy=not radii and row.linked == 1 if row.accuracy is None else row.accuracy,
        ammunition=1 if row.ammunition is None and kind is WeaponKind.GRENADE else row.ammunition,
        fire_control=_code(row.fire_control),
        linked=row.linked,
        abilities=_words(row.abilities, ","),
        scale=Scale(row.scale) if row.scale else None,
    )


def read_mount(row: models.Mount, scale: Scale, ship: bool) -> Weapon:
    """`scale` and `ship` are its craft's."""
    capital = scale.code >= Scale.CAPITAL.code
    gunnery = "capital ship gunnery" if capital else "starship gunnery" if ship else "vehicle blasters"
    weapon = read_weapon(row, gunnery)
    return weapon.but(arc=row.arc, pilot_fired=row.pilot_fired, tractor=row.tractor, battery=row.battery)


def read_armour(row: ArmourFigures) -> Armour:
    covers = tuple(part for word in _words(row.covers, ",") for part in BODY_PARTS if part == word)
    return Armour(
        str(row.pk),
        row.name,
        _code(row.physical),
        _code(row.energy),
        _code(row.penalty),
        row.hide,
        covers,
        _words(row.abilities, ","),
        isinstance(row, models.Armour) and row.stowed,
    )


def read_species(row: models.Species) -> Species:
    return Species(
        id=str(row.pk),
        name=row.name,
        dice=_code(row.attribute_dice),
        ranges={name: Span.parse(getattr(row, name)) for name in ATTRIBUTES},
        move=row.move,
        top_move=row.top_move,
        abilities=_words(row.abilities, ","),
        story=row.story,
    )


def read_item(row: models.Item | models.CatalogueItem) -> Item:
    quantity = row.quantity if isinstance(row, models.Item) else 1
    return Item(str(row.pk), row.name, quantity, row.notes, _words(row.abilities, ","))


def read_skill(row: models.Skill) -> Skill:
    name, specialisation = split_skill(row.name)
    return _shared(Skill(name, _code(row.code), specialisation, row.attribute, row.needs_freedom))


def read_power(row: models.Power) -> Power:
    rolled = [skill for skill in FORCE_SKILLS if getattr(row, skill)]
    by_distance = rolled[:2] if row.proximity == FIRST_TWO else [row.proximity]
    return Power(
        id=str(row.pk),
        name=row.name,
        checks=tuple(
            Check(skill, *parse_difficulty(getattr(row, skill)), row.relationship == skill, skill in by_distance)
            for skill in rolled
        ),
        notes=_shared(row.notes),
        special=_special(row),
        on_others=row.on_others,
        by_wound=row.by_wound,
        grades=_words(row.grades, "/"),
        step=row.step,
        step_name=row.step_name,
        kept_up=row.kept_up,
        dark_side=row.dark_side,
        effect_code=_code(row.effect_code),
        effect_flat=row.effect_flat,
        effect_on=_words(row.effect_on.lower(), ","),
        effect_rounds=row.effect_rounds,
        puts_on=row.puts_on.strip(),
    )


def _special(row: models.Power) -> Special | None:
    if row.special:
        return Special(row.special)
    # Release 0.1.0 gave every campaign this power, with no automatic effect to choose for it.
    return Special.FORCE_PUSH if (row.name, row.alter) == ("Force Push", "opposed by Strength") else None


def _words(text: str, separator: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(separator) if word.strip())


def _code(text: str) -> DieCode:
    return DieCode.parse(text) if text else ZERO
