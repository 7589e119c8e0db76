"""Readings written into a campaign, all or nothing."""

import uuid
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model

from campaign import models
from campaign.importing.catalogue import ARMOUR_COLUMNS, WEAPON_COLUMNS
from campaign.importing.limits import Unreadable
from campaign.importing.reading import ArmourReading, Kind, Reading, WeaponReading, quoted
from campaign.importing.usual import usual_figures
from campaign.locking import editing
from campaign.models.characters import LONGEST_NOTE

Owner = models.Character | models.Craft | models.CatalogueWeapon | models.CatalogueArmour

CHOICES = ("replace", "add", "skip")

_TABLES: dict[Kind, type[Owner]] = {
    "character": models.Character,
    "vehicle": models.Craft,
    "weapon": models.CatalogueWeapon,
    "armour": models.CatalogueArmour,
}
_POINTS = ("character_points", "force_points", "dark_side_points")
_BATCH = 500


class NameInUse(Unreadable):
    pass


def namesakes(campaign_id: uuid.UUID, readings: Sequence[Reading]) -> dict[int, Owner]:
    """The rows that already have these names, by the reading's position. Only the first of a name can replace one."""
    rows: dict[tuple[Kind, str], Owner] = {}
    for kind in {reading.kind for reading in readings}:
        found: Any = _TABLES[kind].objects.filter(campaign_id=campaign_id)
        if kind in ("character", "vehicle"):
            found = found.filter(archived=False).exclude(role=models.Role.EXTRA)
        rows |= {(kind, row.name.casefold()): row for row in found}
    keys = [(reading.kind, reading.name.casefold()) for reading in readings]
    return {at: row for at, key in enumerate(keys) if (row := rows.pop(key, None))}


def save_readings(*, campaign_id: uuid.UUID, readings: Sequence[Reading], role: str, existing: str = "") -> list[Owner]:
    """Save readings that have been fitted to the campaign. `existing`, one of CHOICES, settles the names in use."""
    with editing(campaign_id):
        taken = namesakes(campaign_id, readings)
        if taken and existing not in CHOICES:
            at, row = next(iter(taken.items()))
            raise NameInUse(f"{_where(readings[at])}: {quoted(row.name)} is already in this campaign.")
        old = taken if existing == "replace" else {}
        powers = {power.name: power.pk for power in models.Power.objects.filter(campaign_id=campaign_id)}
        # Play refers to weapons and armour by id, so those that keep their name keep their ammunition and damage.
        ids = _clear_sheets([row.pk for row in old.values()])
        new: dict[type[Model], list[Any]] = defaultdict(list, {table: [] for table in _TABLES.values()})
        owners = []
        for at, reading in enumerate(readings):
            if existing == "skip" and at in taken:
                owners.append(taken[at])
                continue
            owner = old[at] if at in old else _TABLES[reading.kind](campaign_id=campaign_id)
            _write(owner, reading, role="" if at in old else role)
            parts = _parts(owner, reading, powers)
            for written in (owner, *parts):
                _check(written, reading)
            for part in parts:
                part.pk = ids.pop((owner.pk, type(part), getattr(part, "name", "")), part.pk)
                new[type(part)].append(part)
            if at in old:
                owner.save()
            else:
                new[type(owner)].append(owner)
            owners.append(owner)
        for table, rows in new.items():
            table._default_manager.bulk_create(rows, batch_size=_BATCH)
    return owners


def _clear_sheets(owners: list[uuid.UUID]) -> dict[tuple[uuid.UUID, type[Model], str], uuid.UUID]:
    ids: dict[tuple[uuid.UUID, type[Model], str], uuid.UUID] = {}
    for start in range(0, len(owners), _BATCH):
        batch = owners[start : start + _BATCH]
        for table, link in ((models.Weapon, "character"), (models.Armour, "character"), (models.Mount, "craft")):
            rows = table._default_manager.filter(**{f"{link}__in": batch})
            ids |= {(owner, table, name): pk for owner, name, pk in rows.values_list(link, "name", "pk")}
            rows.delete()
        models.Skill.objects.filter(character__in=batch).delete()
        models.Character.powers.through.objects.filter(character__in=batch).delete()
    return ids


def _write(row: Owner, reading: Reading, *, role: str) -> None:
    notes = "\n".join(reading.notes)
    if len(notes) > LONGEST_NOTE:
        raise Unreadable(f"{_where(reading)} has more than the {LONGEST_NOTE:,} letters of notes that a sheet holds.")
    values: dict[str, Any] = {"name": reading.name, "notes": notes or row.notes}
    if isinstance(row, models.CatalogueWeapon):
        values |= _weapon(reading.weapons[0], mounted=False)
    elif isinstance(row, models.CatalogueArmour):
        values |= _armour(reading.armour[0])
    else:
        values |= {"kind": reading.type, "role": reading.role or role or row.role, "version": uuid.uuid4()}
        values |= {"scale": reading.scale or "character"}
        values |= {points: getattr(reading, points) for points in _POINTS if getattr(reading, points) is not None}
    if isinstance(row, models.Character):
        values |= reading.attributes | {"gear": ", ".join(filter(None, [reading.other_gear, *reading.gear]))}
        values |= {"move": reading.move, "medpacs": reading.medpacs or 0}
        values |= {"droid": bool(reading.droid), "force_sensitive": bool(reading.force_sensitive)}
    elif isinstance(row, models.Craft):
        values |= {column: getattr(reading, column) for column in ("hull", "speed", "ship", "piloting", "repair_skill")}
        values |= {"shields": reading.shields or "0D", "maneuverability": reading.maneuverability or "0D"}
        values |= {f"crew_{job}": reading.crew.get(job, "") for job in ("piloting", "gunnery", "shields")}
        values |= {"crew_perception": reading.crew.get("perception", "2D"), "open_top": bool(reading.open_top)}
    for column, value in values.items():
        setattr(row, column, value)


def _parts(owner: Owner, reading: Reading, powers: dict[str, uuid.UUID]) -> list[Model]:
    if isinstance(owner, models.Craft):
        return [
            models.Mount(
                craft=owner,
                name=weapon.name,
                position=at,
                arc=weapon.arc or "front",
                pilot_fired=bool(weapon.pilot_fired),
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
    known = models.Character.powers.through
    return parts + [known(character=owner, power_id=powers[name]) for name in reading.powers if name in powers]


def _weapon(weapon: WeaponReading, *, mounted: bool) -> dict[str, Any]:
    stated = {column: value for column in WEAPON_COLUMNS if (value := getattr(weapon, column)) not in ("", None)}
    blank = {column: getattr(weapon, column) for column in WEAPON_COLUMNS} | {"linked": 1, "stun": False}
    return blank | {"stun_setting": False} | usual_figures(weapon, mounted=mounted) | stated


def _armour(piece: ArmourReading) -> dict[str, Any]:
    return {column: getattr(piece, column) for column in ARMOUR_COLUMNS} | {"hide": bool(piece.hide)}


def _check(row: Model, reading: Reading) -> None:
    try:
        # The links are to rows that are not saved yet, and checking each would be a query.
        row.clean_fields(exclude={"id", "campaign", "character", "craft", "power", "seat", "condition", "habits"})
        row.clean()
    except ValidationError as error:
        column, messages = next(iter(error.message_dict.items()))
        raise Unreadable(
            f"{_where(reading)}, {column.replace('_', ' ')} of {quoted(str(row))}: {messages[0]}"
        ) from None


def _where(reading: Reading) -> str:
    return reading.place.capitalize() or quoted(reading.name)
