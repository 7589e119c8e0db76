"""What was read from one stat block, row or actor. A blank or None means that the source did not say."""

import re
from typing import Any, Literal

import msgspec

from campaign.exchange.model.luggage import Luggage
from rules.base.codes import parse_damage
from rules.state.carrying import find_carried
from rules.state.rule import Rule

Kind = Literal["character", "vehicle", "weapon", "armour", "gear", "species"]
CRAFT_FIGURES = (
    *("hull", "shields", "maneuverability", "space", "move", "speed", "ship", "open_top", "piloting", "repair_skill"),
    *("hyperdrive", "nav_computer", "passive", "scan", "search", "focus"),
    *("crew_size", "skeleton_crew", "skeleton_penalty"),
)
CREW_JOBS = ("piloting", "gunnery", "shields", "sensors", "astrogation", "perception")

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBER_WORDS = {word: number for number, word in enumerate(_WORDS, 1)}


class WeaponReading(msgspec.Struct, omit_defaults=True):
    """The fields are named for the columns that they fill."""

    name: str
    fire_control: str = ""
    damage: str = ""
    kind: str = ""
    skill: str = ""
    maximum: str = ""
    ranges: str = ""
    blast_radius: str = ""
    difficulty: int | None = None
    ammunition: int | None = None
    linked: int | None = None
    scale: str = ""
    arc: str = ""
    energy: bool | None = None
    blunt: bool | None = None
    stun: bool | None = None
    stun_setting: bool | None = None
    repeating: bool | None = None
    ion: bool | None = None
    accuracy: bool | None = None
    pilot_fired: bool | None = None
    ordnance: bool | None = None
    tractor: bool | None = None
    battery: int | None = None
    abilities: str = ""
    complete: bool | None = None  # the catalogue is to add nothing
    from_catalogue: list[str] = []


class ArmourReading(msgspec.Struct, omit_defaults=True):
    name: str
    physical: str = ""
    energy: str = ""
    penalty: str = msgspec.field(default="", name="dexterity_penalty")
    hide: bool | None = None
    stowed: bool | None = None
    covers: str = ""
    abilities: str = ""
    complete: bool | None = None
    from_catalogue: list[str] = []


class AbilityReading(msgspec.Struct, omit_defaults=True):
    name: str
    text: str = ""
    bonus: str = ""  # to these skills, where the text says just that
    skills: list[str] = []
    resists: list[str] = []  # or to resisting physical or energy damage
    strikes: bool = False  # or to the damage of bare-handed blows

    def is_only_words(self, house_rules: tuple[Rule, ...] = ()) -> bool:
        """It is no plain bonus, and no rule of its name reads the same."""
        rule = find_carried(house_rules, self.name)
        return bool(self.text) and not self.bonus and not (rule and rule.about.split() == self.text.split())


class ItemReading(msgspec.Struct, omit_defaults=True):
    """Plain gear on a sheet."""

    name: str
    quantity: int = 1
    notes: str = ""
    abilities: str = ""

    def __str__(self) -> str:
        counted = f"{self.quantity} × {self.name}" if self.quantity > 1 else self.name
        return f"{counted} ({self.notes})" if self.notes else counted


class LeftOut(msgspec.Struct):
    """An entry that makes no sense. The rest of the import goes on without it."""

    place: str
    name: str
    reason: str

    def __str__(self) -> str:
        place = self.place[:1].upper() + self.place[1:]
        return f"{place}{f', {quoted(self.name)},' if self.name else ''} is left out: {self.reason.rstrip('.')}."


class Reading(msgspec.Struct, omit_defaults=True):
    kind: Kind
    name: str
    type: str = ""
    role: str = ""
    count: int | None = None  # the 6 of "6 Customs Troopers"
    attributes: dict[str, str] = {}
    attribute_ranges: dict[str, list[str]] = {}
    species: str = ""
    attribute_dice: str = ""  # this, the ranges, the top Move and the story are the species'
    top_move: int | None = None
    story: str = ""
    own_species: "Reading | None" = None  # a character's, in full, for a campaign that lacks it
    abilities: list[AbilityReading] = []
    techniques: str = ""
    own_notes: str = ""  # the player's
    luggage: Luggage | None = None  # from a character file
    skills: dict[str, str] = {}
    skill_attributes: dict[str, str] = {}  # for custom skills
    needs_freedom: list[str] = []
    move: int | None = None
    force_points: int | None = None
    character_points: int | None = None
    dark_side_points: int | None = None
    force_sensitive: bool | None = None
    droid: bool | None = None
    medpacs: int | None = None
    credits: int | None = None
    price: int | None = None  # of something for the catalogue
    powers: list[str] = []
    scale: str = ""
    hull: str = ""
    shields: str = ""
    maneuverability: str = ""
    speed: str = ""
    space: int | None = None
    hyperdrive: float | None = None
    nav_computer: bool | None = None
    passive: str = ""
    scan: str = ""
    search: str = ""
    focus: str = ""
    crew_size: int | None = None
    skeleton_crew: int | None = None
    skeleton_penalty: int | None = None
    ship: bool | None = None
    open_top: bool | None = None
    piloting: str = ""
    repair_skill: str = ""
    crew: dict[str, str] = {}  # the stock crew's, by CREW_JOBS
    weapons: list[WeaponReading] = []
    armour: list[ArmourReading] = []
    gear: list[str] = []
    items: list[ItemReading] = []  # the gear, once it has been counted and is known to be plain
    other_gear: str = ""  # kept as it is, and never looked up in the catalogue
    notes: list[str] = []
    unread: list[str] = []  # the notes that are there because they were not understood
    remarks: list[str] = []  # the notes that the reader added, as against those that the source gave
    assumed: list[str] = []  # the fields that were given a default, which must not replace an old sheet's value
    blanks: list[str] = []  # the columns that are there, and empty
    warnings: list[str] = []
    place: str = ""  # such as "line 12"
    source: str = ""

    @property
    def is_species(self) -> bool:
        return self.kind == "species" or bool(self.attribute_ranges and not self.attributes)

    def warn(self, message: str) -> None:
        if message not in self.warnings[-20:]:
            self.warnings.append(message)

    def note(self, text: str) -> None:
        if text := " ".join(text.split()):
            self.notes.append(text)
            self.remarks.append(text)

    def leave_unread(self, text: str, *, warn: bool = False) -> None:
        if not text:
            return
        text = " ".join(text.split()).lstrip("•,;:.—| ")
        if any(letter.isalnum() for letter in text):
            self.notes.append(text)
            self.unread.append(text)
            if warn:
                self.warn(f"{quoted(text)} was not understood, and is kept in the notes.")

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.to_builtins(
            msgspec.structs.replace(self, source="", luggage=None, remarks=[], assumed=[], blanks=[])
        )
        if self.items:
            data["gear"] = [*map(str, self.items), *self.gear]
        if self.kind == "species":  # scripts know one as a character with `attribute_ranges`
            data["kind"] = "character"
        for weapon in data.get("weapons", ()):
            if "damage" in weapon:
                adds_strength, zones = parse_damage(weapon["damage"])
                if len(zones) > 1:
                    weapon.update(blast=weapon["damage"], damage=str(zones[0]))
                elif adds_strength and zones[0].in_pips > 0:
                    weapon["damage"] = f"STR+{zones[0]}"
        return data | {"warnings": self.warnings}


def how_many(word: str) -> int | None:
    """The number in "6", "6x" or "Six"."""
    if digits := re.fullmatch(r"([1-9][0-9]?)x?", word):
        return int(digits[1])
    return NUMBER_WORDS.get(word.lower())


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"
