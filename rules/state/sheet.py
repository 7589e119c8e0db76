"""What a character or craft is on paper."""

import re
from enum import StrEnum
from typing import Literal

from rules.base.codes import ZERO, DieCode
from rules.base.levels import Level
from rules.base.values import Labelled, Value
from rules.state.brawling import BODY_PARTS, BodyPart, Technique
from rules.state.powers import Power
from rules.state.skills import ATTRIBUTES, NEEDS_FREEDOM, ONCE_CUSTOM, STANDARD_SKILLS
from rules.state.species import Species

MOST_CREDITS = 999_999_999
MOST_ITEMS = 200  # in each of a sheet's lists
MOST_OF_A_THING = 9999


class Scale(Labelled, StrEnum):
    CHARACTER = "character"
    SPEEDER = "speeder"
    WALKER = "walker"
    STARFIGHTER = "starfighter"
    CAPITAL = "capital"
    DEATH_STAR = "death star"

    @property
    def code(self) -> DieCode:
        return DieCode(_SCALE_DICE[self])


_SCALE_DICE = dict(zip(Scale, (0, 2, 4, 6, 12, 24), strict=True))


class WeaponKind(Labelled, StrEnum):
    RANGED = "ranged"
    MELEE = "melee"
    BRAWLING = "brawling"
    LIGHTSABER = "lightsaber"
    GRENADE = "grenade"


Arc = Literal["front", "left", "right", "back"]
ARCS: tuple[Arc, ...] = ("front", "left", "right", "back")


class Skill(Value, frozen=True):
    name: str
    code: DieCode
    specialisation: str = ""
    attribute: str = ""
    needs_freedom: bool = False

    @property
    def title(self) -> str:
        return f"{self.name}: {self.specialisation}" if self.specialisation else self.name


_PROJECTILE_SKILLS = {
    *("archaic guns", "bowcaster", "bows", "firearms", "flamethrower"),
    *("grenade", "missile weapons", "thrown weapons"),
}


class Weapon(Value, frozen=True):
    """Something carried, or a mount on a craft."""

    id: str
    name: str
    damage: DieCode
    kind: WeaponKind = WeaponKind.RANGED
    skill: str = "blaster"
    specialisation: str = ""
    adds_strength: bool = False
    maximum: DieCode | None = None
    ranges: tuple[float, ...] = ()  # far edges of short, medium and long
    zones: tuple[tuple[float, DieCode], ...] = ()  # a blast's radius and damage, from the centre out
    difficulty: Level = Level.EASY
    energy: bool = True
    blunt: bool = False
    stun: bool = False
    stun_setting: bool = False
    repeating: bool = False
    ion: bool = False
    accuracy: bool = True
    ammunition: int | None = None  # shots in a magazine, or grenades carried
    fire_control: DieCode = ZERO
    linked: int = 1
    scale: Scale | None = None  # None: its owner's
    arc: str = ""
    pilot_fired: bool = False
    abilities: tuple[str, ...] = ()
    ordnance: bool = False  # it launches missiles, torpedoes, bombs or the like
    tractor: bool = False
    battery: int = 1  # such guns in this arc, which can fire together

    @property
    def ranged(self) -> bool:
        return self.kind in (WeaponKind.RANGED, WeaponKind.GRENADE)

    @property
    def always_counted(self) -> bool:
        """Only blasters go uncounted."""
        fires_bolts = self.energy and not self.zones and self.skill not in _PROJECTILE_SKILLS
        return self.ranged and (not fires_bolts or self.ordnance)


FISTS = Weapon(
    "fists",
    "Fists",
    ZERO,
    WeaponKind.BRAWLING,
    "brawling",
    adds_strength=True,
    difficulty=Level.VERY_EASY,
    energy=False,
    blunt=True,
)


_WORN_ON: dict[BodyPart, re.Pattern[str]] = {
    "head": re.compile(r"\bhelm", re.IGNORECASE),
    "torso": re.compile(r"\b(vest|jacket|breastplate|cuirass)", re.IGNORECASE),
}
_A_WHOLE_SUIT = re.compile(r"suit\b|armou?r\b", re.IGNORECASE)


class Armour(Value, frozen=True):
    id: str
    name: str
    physical: DieCode = ZERO
    energy: DieCode = ZERO
    penalty: DieCode = ZERO
    hide: bool = False
    covers: tuple[BodyPart, ...] = ()  # none: as its name suggests
    abilities: tuple[str, ...] = ()
    stowed: bool = False  # carried, and not worn

    @property
    def parts_covered(self) -> tuple[BodyPart, ...]:
        if self.covers:
            return self.covers
        named = tuple(part for part, words in _WORN_ON.items() if words.search(self.name))
        return named if named and not (self.hide or _A_WHOLE_SUIT.search(self.name)) else BODY_PARTS


class Item(Value, frozen=True):
    """Gear that is neither a weapon nor armour."""

    id: str
    name: str
    quantity: int = 1
    notes: str = ""
    abilities: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        counted = f"{self.name} ×{self.quantity}" if self.quantity > 1 else self.name
        return f"{counted} ({self.notes})" if self.notes else counted


SensorMode = Literal["passive", "scan", "search", "focus"]
SENSOR_MODES: tuple[SensorMode, ...] = ("passive", "scan", "search", "focus")


class Sensor(Value, frozen=True):
    units: int  # its range
    code: DieCode = ZERO

    @staticmethod
    def parse(text: str) -> "Sensor":
        units, slash, code = (part.strip() for part in text.partition("/"))
        if not (units.isdecimal() and len(units) < 6 and slash) or DieCode.parse(code) < ZERO:
            raise ValueError(f"“{text[:40]}” is not a range in Space units with its dice. Write it like 25/1D.")
        return Sensor(int(units), DieCode.parse(code))

    def __str__(self) -> str:
        return f"{self.units}/{self.code}"


class Craft(Value, frozen=True):
    hull: DieCode
    shields: DieCode = ZERO
    maneuverability: DieCode = ZERO
    speed: str = ""  # a remark, which the rules never read
    ship: bool = True  # picks the ship or the ground damage table
    open_top: bool = False
    piloting: str = "starfighter piloting"
    shields_skill: str = "starship shields"
    repair_skill: str = "starfighter repair"
    stock_crew: bool = False
    move: int | None = None  # in metres, on the ground or in the air
    space: int | None = None  # in Space units
    hyperdrive: float | None = None  # its multiplier
    nav_computer: bool = True
    sensors: dict[SensorMode, Sensor] = {}
    crew_size: int | None = None
    skeleton_crew: int | None = None  # the fewest who can fly it
    skeleton_penalty: int = 0


class Sheet(Value, frozen=True):
    """A craft has one too: its mounts are the weapons, and the attributes and skills are its stock crew's."""

    attributes: dict[str, DieCode]
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    powers: tuple[Power, ...] = ()
    move: int = 10
    medpacs: int = 0
    droid: bool = False
    force_sensitive: bool = False
    scale: Scale = Scale.CHARACTER
    craft: Craft | None = None
    kind: str = ""
    gear: str = ""
    notes: str = ""
    techniques: tuple[Technique, ...] = ()  # of martial arts
    body: DieCode | None = None  # an object has nothing else: no turn, no reaction and no side
    abilities: tuple[str, ...] = ()  # the keys of rules
    species: Species | None = None
    credits: int = 0
    items: tuple[Item, ...] = ()

    @property
    def worn_armour(self) -> tuple[Armour, ...]:
        return tuple(piece for piece in self.armour if not piece.stowed)

    @property
    def is_object(self) -> bool:
        return self.body is not None

    def attribute_of(self, name: str) -> str:
        if name in ATTRIBUTES:
            return name
        if name in STANDARD_SKILLS and name not in ONCE_CUSTOM:
            return STANDARD_SKILLS[name]
        own = (skill.attribute for skill in self.skills if skill.name == name and skill.attribute)
        return next(own, ONCE_CUSTOM.get(name, ""))

    def skill(self, name: str, specialisation: str = "") -> Skill:
        """The specialisation if it is known, else the skill, else its attribute."""
        for wanted in (specialisation, ""):
            for skill in self.skills:
                if (skill.name, skill.specialisation) == (name, wanted):
                    return skill
        return Skill(name, self.attributes.get(self.attribute_of(name), ZERO))

    def with_attribute(self, name: str, code: DieCode) -> "Sheet":
        """Its skills keep what was added to them."""
        shift = code - self.attributes[name]
        skills = (
            each.but(code=each.code + shift) if self.attribute_of(each.name) == name else each for each in self.skills
        )
        return self.but(attributes=self.attributes | {name: code}, skills=tuple(skills))

    def specialisation_for(self, name: str, weapon: Weapon) -> str:
        """The best specialisation of this skill that names the weapon."""
        fitting = [
            skill
            for skill in self.skills
            if skill.name == name
            and skill.specialisation
            and (
                skill.specialisation == weapon.specialisation
                or skill.specialisation.removesuffix("s") in weapon.name.lower()
            )
        ]
        return max(fitting, key=lambda skill: skill.code).specialisation if fitting else ""

    def needs_freedom(self, name: str) -> bool:
        return name in NEEDS_FREEDOM or any(skill.name == name and skill.needs_freedom for skill in self.skills)
