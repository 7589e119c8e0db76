"""A reading as unsaved rows, and the campaign's rows in a form that can be compared with them."""

import uuid
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from msgspec.structs import asdict

from campaign import models
from campaign.db.retyping import POINTS
from campaign.db.sheets import read_weapon
from campaign.exchange.model.implied_figures import implied_figures
from campaign.exchange.model.limits import ImportRefused
from campaign.exchange.model.reading import (
    CRAFT_FIGURES,
    CREW_JOBS,
    ArmourReading,
    Kind,
    Reading,
    WeaponReading,
    quoted,
)
from campaign.exchange.storage.abilities import AbilityBook
from campaign.exchange.storage.catalogue import ARMOUR_COLUMNS, WEAPON_COLUMNS
from campaign.models.characters import LONGEST_NOTE, UNPLAYED

Owner = (
    models.Character
    | models.Craft
    | models.CatalogueWeapon
    | models.CatalogueArmour
    | models.CatalogueItem
    | models.Species
)
Parts = dict[type[Model], list[Any]]
_TABLES: dict[Kind, type[Owner]] = {
    "character": models.Character,
    "vehicle": models.Craft,
    "weapon": models.CatalogueWeapon,
    "armour": models.CatalogueArmour,
    "gear": models.CatalogueItem,
    "species": models.Species,
}
OWNER_OF: dict[type[Model], str] = {
    **dict.fromkeys(
        (models.Skill, models.Weapon, models.Armour, models.Item, models.Character.powers.through), "character_id"
    ),
    models.Mount: "craft_id",
}
_NOT_IMPORTED = {
    *("id", "campaign_id", "character_id", "craft_id", "seat_id", "position", "version", "archived"),
    *("condition", "habits", "career", "standing_order", "own_dice", "out_at", "portrait_id", "own_notes"),
}
_OF_MOUNTS = ("arc", "pilot_fired", "tractor", "battery")
_BATCH = 500


class Unfit(ImportRefused):
    """No sheet could hold this reading."""

    def __init__(self, reading: Reading, reason: str) -> None:
        super().__init__(f"{where(reading)}, {reason}")
        self.reason = reason


class Links:
    """What a sheet can refer to, by name."""

    def __init__(self, campaign_id: uuid.UUID) -> None:
        campaign = models.Campaign.objects.get(pk=campaign_id)
        self.abilities = AbilityBook(campaign.own_rules)
        self.powers = dict(campaign.power_set.values_list("name", "pk"))
        self.species_names = dict(campaign.species_set.values_list("pk", "name"))
        self.species = {name.casefold(): pk for pk, name in self.species_names.items()}


def new_rows(campaign_id: uuid.UUID | None, reading: Reading, role: str, links: Links) -> tuple[Owner, Parts]:
    owner = _TABLES[reading.kind](campaign_id=campaign_id)
    defaults: dict[str, Any] = {"role": role}
    if reading.kind == "weapon":
        defaults = _weapon(reading.weapons[0], mounted=False)
    elif reading.kind == "species":
        defaults = {"top_move": reading.move} if reading.move is not None else {}
    elif reading.kind in ("armour", "gear"):
        defaults = {}
    return owner, fill(owner, defaults | given(reading, links), reading, links)


def given(reading: Reading, links: Links) -> dict[str, Any]:
    """The columns that the reading has a value for."""
    values: dict[str, Any] = {"name": reading.name, "notes": "\n".join(reading.notes)}
    values["abilities"] = links.abilities.names_of(reading)
    if reading.kind in ("weapon", "armour", "gear"):
        values["price"] = reading.price
    if reading.kind == "species":
        values |= {name: "/".join(span) for name, span in reading.attribute_ranges.items()}
        values |= {column: getattr(reading, column) for column in ("attribute_dice", "move", "top_move")}
        values["story"] = "\n".join(filter(None, [reading.story, values.pop("notes")]))
    elif reading.kind == "weapon":
        values |= {column: getattr(reading.weapons[0], column) for column in WEAPON_COLUMNS}
    elif reading.kind == "armour":
        values |= {column: getattr(reading.armour[0], column) for column in ARMOUR_COLUMNS}
    elif reading.kind != "gear":
        columns = ["role", "scale", *POINTS]
        if reading.kind == "character":
            columns += ["move", "medpacs", "droid", "force_sensitive", "credits", "techniques"]
            values["own_notes"] = reading.own_notes[:LONGEST_NOTE]
            values["species_id"] = links.species.get(reading.species.casefold())
            values |= reading.attributes | {"gear": ", ".join(filter(None, [reading.other_gear, *reading.gear]))}
        else:
            columns += CRAFT_FIGURES
            values |= {f"crew_{job}": reading.crew.get(job) for job in CREW_JOBS}
        values |= {"kind": reading.type} | {column: getattr(reading, column) for column in columns}
    return {column: value for column, value in values.items() if value not in ("", None)}


def fill(owner: Owner, values: dict[str, Any], reading: Reading, links: Links) -> Parts:
    """Set the columns and make the parts, all checked, and none saved."""
    for column, value in values.items():
        setattr(owner, column, value)
    if len(getattr(owner, "notes", "")) > LONGEST_NOTE:
        raise Unfit(reading, f"its notes are more than the {LONGEST_NOTE:,} letters that a sheet holds.")
    _check(owner, reading)
    parts: Parts = defaultdict(list)
    for part in _parts(owner, reading, links.powers):
        _check(part, reading)
        parts[type(part)].append(part)
    return parts


def where(reading: Reading) -> str:
    return reading.place.capitalize() or quoted(reading.name)


def held_parts(owners: Sequence[Owner]) -> dict[uuid.UUID, Parts]:
    held: dict[uuid.UUID, Parts] = {owner.pk: defaultdict(list) for owner in owners}
    for start in range(0, len(owners), _BATCH):
        batch = [owner.pk for owner in owners[start : start + _BATCH]]
        for table, link in OWNER_OF.items():
            for part in table._default_manager.filter(**{f"{link}__in": batch}):
                held[getattr(part, link)][table].append(part)
    return held


def listed_rows(campaign_id: uuid.UUID, kind: Kind) -> QuerySet[Any]:
    rows: QuerySet[Any] = _TABLES[kind].objects.filter(campaign_id=campaign_id)
    unlisted = (models.Role.EXTRA, *UNPLAYED)
    return rows.filter(archived=False).exclude(role__in=unlisted) if kind in ("character", "vehicle") else rows


def figures_of(parts: Sequence[Model]) -> Hashable:
    """The parts in a comparable form. Weapons get their defaults filled in, since an export spells those out."""
    figures = [
        (read_weapon(part).but(id=""), *(getattr(part, column, None) for column in _OF_MOUNTS))
        if isinstance(part, models.Weapon | models.Mount)
        else tuple(columns_in(part).values())
        for part in parts
    ]
    return tuple(figures) if any(hasattr(part, "position") for part in parts) else frozenset(figures)


def columns_in(row: Model) -> dict[str, Any]:
    """The columns that an import can set. Text is split into lines, since an export changes line ends."""
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    values |= {
        column: tuple(values[column].strip().splitlines()) for column in ("notes", "gear", "story") if column in values
    }
    return {column: value for column, value in values.items() if column not in _NOT_IMPORTED}


def _parts(owner: Owner, reading: Reading, powers: dict[str, uuid.UUID]) -> list[Model]:
    if isinstance(owner, models.Craft):
        return [
            models.Mount(
                craft=owner,
                name=weapon.name,
                position=at,
                arc=weapon.arc or "front",
                pilot_fired=bool(weapon.pilot_fired),
                battery=weapon.battery or 1,
                **_weapon(weapon, mounted=True),
            )
            for at, weapon in enumerate(reading.weapons)
        ]
    if not isinstance(owner, models.Character):
        return []
    parts: list[Model] = [
        models.Skill(
            character=owner,
            name=title,
            code=code,
            attribute=reading.skill_attributes.get(title, ""),
            needs_freedom=title in reading.needs_freedom,
        )
        for title, code in reading.skills.items()
    ]
    for at, weapon in enumerate(reading.weapons):
        parts.append(models.Weapon(character=owner, name=weapon.name, position=at, **_weapon(weapon, mounted=False)))
    for at, piece in enumerate(reading.armour):
        parts.append(models.Armour(character=owner, name=piece.name, position=at, **_armour(piece)))
    for at, item in enumerate(reading.items):
        parts.append(models.Item(character=owner, position=at, **asdict(item)))
    known = models.Character.powers.through
    return parts + [known(character=owner, power_id=powers[name]) for name in reading.powers if name in powers]


def _weapon(weapon: WeaponReading, *, mounted: bool) -> dict[str, Any]:
    stated = {column: value for column in WEAPON_COLUMNS if (value := getattr(weapon, column)) not in ("", None)}
    if mounted and weapon.tractor is not None:
        stated["tractor"] = weapon.tractor
    blank = {column: getattr(weapon, column) for column in WEAPON_COLUMNS} | {"linked": 1, "stun": False}
    return blank | {"stun_setting": False} | implied_figures(weapon, mounted=mounted) | stated


def _armour(piece: ArmourReading) -> dict[str, Any]:
    return {column: getattr(piece, column) for column in ARMOUR_COLUMNS} | {
        "hide": bool(piece.hide),
        "stowed": bool(piece.stowed),
    }


def _check(row: Model, reading: Reading) -> None:
    try:
        # The links are to rows that are not saved yet, and checking each would be a query.
        row.clean_fields(
            exclude={"id", "campaign", "character", "craft", "power", "seat", "species", "condition", "habits"}
        )
        row.clean()
    except ValidationError as error:
        column, messages = next(iter(error.message_dict.items()))
        label = next((each.verbose_name for each in row._meta.fields if each.name == column), "figures")
        raise Unfit(reading, f"{label} of {quoted(str(row))}: {messages[0]}") from None
