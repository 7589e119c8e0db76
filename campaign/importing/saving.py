"""Readings written into a campaign, all or nothing."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connections
from django.db.models import Model, QuerySet

from campaign import models
from campaign.importing.catalogue import ARMOUR_COLUMNS, WEAPON_COLUMNS
from campaign.importing.limits import Unreadable
from campaign.importing.reading import ArmourReading, Kind, Reading, WeaponReading, quoted
from campaign.importing.usual import usual_figures
from campaign.locking import editing
from campaign.models.characters import LONGEST_NOTE
from campaign.sheets import read_weapon

Owner = models.Character | models.Craft | models.CatalogueWeapon | models.CatalogueArmour
Namesakes = dict[int, list[Owner]]
_Parts = dict[type[Model], list[Any]]

CHOICES = ("replace", "add", "skip")

_TABLES: dict[Kind, type[Owner]] = {
    "character": models.Character,
    "vehicle": models.Craft,
    "weapon": models.CatalogueWeapon,
    "armour": models.CatalogueArmour,
}
_OWNER_OF: dict[type[Model], str] = {
    **dict.fromkeys((models.Skill, models.Weapon, models.Armour, models.Character.powers.through), "character_id"),
    models.Mount: "craft_id",
}
_POINTS = ("character_points", "force_points", "dark_side_points")
_DETAILS = {"name", "role", "notes", "medpacs", *_POINTS}  # a sheet is still known by its figures when these change
_NOT_IMPORTED = {
    *("id", "campaign_id", "character_id", "craft_id", "seat_id", "position", "version", "archived"),
    *("condition", "habits", "standing_order", "own_dice", "out_at"),
}
_BATCH = 500


class NameInUse(Unreadable):
    pass


def namesakes(campaign_id: uuid.UUID, readings: Sequence[Reading]) -> Namesakes:
    """By position, the rows that a reading may be of. Where a name is shared, the same figures make a pair."""
    rows, places = defaultdict(list), defaultdict(list)
    for at, reading in enumerate(readings):
        places[reading.kind, reading.name.casefold()].append(at)
    for kind in {reading.kind for reading in readings}:
        for row in _listed(campaign_id, kind).order_by("pk"):
            if (key := (kind, row.name.casefold())) in places:
                rows[key].append(row)
    shared = {key for key in rows if len(rows[key]) > 1 or len(places[key]) > 1}
    held = _held([row for key in shared for row in rows[key]])
    powers = _powers(campaign_id)
    found: Namesakes = {}
    for key, left in rows.items():
        pairs = _pair({at: readings[at] for at in places[key]}, left, held, powers) if key in shared else {}
        paired = set(pairs.values())
        left = [row for row in left if row not in paired]
        found |= {at: [pairs[at]] if at in pairs else left for at in places[key] if at in pairs or left}
    return dict(sorted(found.items()))


def in_doubt(taken: Namesakes, left_out: Collection[int] = ()) -> list[int]:
    """The readings that may be of several rows, or of the same row as another."""
    kept = {at: rows for at, rows in taken.items() if at not in left_out}
    claims = Counter(rows[0] for rows in kept.values())
    return [at for at, rows in kept.items() if len(rows) > 1 or claims[rows[0]] > 1]


def save_readings(
    *,
    campaign_id: uuid.UUID,
    readings: Sequence[Reading],
    role: str,
    existing: str = "",
    left_out: Collection[int] = (),
    asked: Namesakes | None = None,
) -> list[Owner]:
    """Save readings that have been fitted to the campaign, and give the row of each that is not left out.

    `existing`, one of CHOICES, settles the names in use. If `asked` is given, it holds only for those.
    """

    def plan() -> tuple[list[Owner], _Writes]:
        taken = namesakes(campaign_id, readings)
        choice = existing if asked in (None, taken) else ""
        kept = {at: reading for at, reading in enumerate(readings) if at not in left_out}
        if choice not in CHOICES and (clashes := [at for at in taken if at in kept]):
            name = quoted(taken[clashes[0]][0].name)
            raise NameInUse(f"{_where(readings[clashes[0]])}: {name} is already in this campaign.")
        if choice == "replace" and (doubts := in_doubt(taken, left_out)):
            raise Unreadable(
                f"{_where(readings[doubts[0]])}: more than one is called {quoted(readings[doubts[0]].name)}, and it is "
                "not clear which replaces which. Nothing was saved: rename them, or keep both."
            )
        old = {at: rows[0] for at, rows in taken.items() if at in kept and choice != "add"}
        return _plan(campaign_id, kept, old, role=role, replacing=choice == "replace")

    # Play waits for the lock, so the work is done before it, and again only if the sheets have changed meanwhile.
    for _ in range(2):
        seen = _standing(campaign_id)
        owners, writes = plan()
        if _standing(campaign_id) == seen:
            break
    with editing(campaign_id):
        if _standing(campaign_id) != seen:
            owners, writes = plan()
        writes.run()
    return owners


class _Writes:
    """Statements with their values ready, since Django takes far longer to make them than the database to run them."""

    def __init__(self) -> None:
        self._database = connections["default"]
        self._values: dict[tuple[str, type[Model], tuple[Any, ...]], list[list[Any]]] = defaultdict(list)

    def add(self, verb: str, row: Model, columns: Collection[str] = ()) -> None:
        meta = row._meta
        if verb == "insert":
            fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
        else:
            fields = [*(field for field in meta.concrete_fields if field.name in columns), meta.pk]
        values = [field.get_db_prep_save(getattr(row, field.attname), self._database) for field in fields]
        self._values[verb, type(row), tuple(fields)].append(values)

    def run(self) -> None:
        quote = self._database.ops.quote_name
        with self._database.cursor() as cursor:
            # A new part may take an old one's id, so deletions go first. Links are checked at the commit.
            for verb, table, fields in sorted(self._values, key=lambda key: key[0] != "delete"):
                name, columns = quote(table._meta.db_table), [quote(field.column) for field in fields]
                sql = {
                    "delete": f"DELETE FROM {name} WHERE id = %s",
                    "insert": f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})",
                    "update": f"UPDATE {name} SET {', '.join(f'{each} = %s' for each in columns[:-1])} WHERE id = %s",
                }[verb]
                cursor.executemany(sql, self._values[verb, table, fields])


def _plan(
    campaign_id: uuid.UUID, readings: dict[int, Reading], old: dict[int, Owner], *, role: str, replacing: bool
) -> tuple[list[Owner], _Writes]:
    owners, writes, powers = [], _Writes(), _powers(campaign_id)
    held = _held(list(old.values()) if replacing else [])
    for at, reading in readings.items():
        if at not in old:
            owner, parts = _new(campaign_id, reading, role, powers)
            for row in (owner, *(part for rows in parts.values() for part in rows)):
                writes.add("insert", row)
        else:
            owner = old[at]
            if replacing:
                _replace(owner, held[owner.pk], reading, powers, writes)
        owners.append(owner)
    return owners, writes


def _new(
    campaign_id: uuid.UUID | None, reading: Reading, role: str, powers: dict[str, uuid.UUID]
) -> tuple[Owner, _Parts]:
    owner = _TABLES[reading.kind](campaign_id=campaign_id)
    usual: dict[str, Any] = {"role": role}
    if reading.kind == "weapon":
        usual = _weapon(reading.weapons[0], mounted=False)
    elif reading.kind == "armour":
        usual = {}
    return owner, _fill(owner, usual | _given(reading), reading, powers)


def _replace(row: Owner, held: _Parts, reading: Reading, powers: dict[str, uuid.UUID], writes: _Writes) -> None:
    """Write what is given and differs. What the import is silent on stays, and so does whatever play does meanwhile."""
    values = {column: value for column, value in _given(reading).items() if column not in reading.assumed}
    if "notes" in reading.assumed:
        known = set(row.notes.splitlines())
        values["notes"] = "\n".join(filter(None, [row.notes, *(note for note in reading.notes if note not in known)]))
    if isinstance(row, models.CatalogueWeapon) and values.get("damage", row.damage).count("/") != row.damage.count("/"):
        values.setdefault("blast_radius", "")
    before = _columns(row)
    lists = {
        table: parts
        for table, parts in _fill(row, values, reading, powers).items()
        if _figures(parts) != _figures(held[table])
    }
    columns = {column for column, value in _columns(row).items() if value != before[column]}
    for table, parts in lists.items():
        # Play refers to weapons and armour by id, so those that keep their name keep their ammunition and damage.
        ids = defaultdict(list)
        for part in held[table]:
            ids[getattr(part, "name", "")].append(part.pk)
            writes.add("delete", part)
        for part in parts:
            if free := ids[getattr(part, "name", "")]:
                part.pk = free.pop(0)
            writes.add("insert", part)
    if isinstance(row, models.Character | models.Craft) and (columns or lists):
        row.version = uuid.uuid4()
        columns.add("version")
    if columns:
        writes.add("update", row, columns)


def _pair(
    readings: dict[int, Reading], rows: list[Owner], held: dict[uuid.UUID, _Parts], powers: dict[str, uuid.UUID]
) -> dict[int, Owner]:
    """Those that are the same throughout, then those that alone have the same figures."""
    sheets = {}
    for at, reading in readings.items():
        with suppress(Unreadable):  # saving will say what is wrong with it
            sheets[at] = _new(None, reading, models.Role.TEMPLATE, powers)
    pairs: dict[int, Owner] = {}
    for ignored in (set(), _DETAILS):
        paired = set(pairs.values())
        alike: dict[Hashable, tuple[list[int], list[Owner]]] = defaultdict(lambda: ([], []))
        for at in sorted(sheets.keys() - pairs.keys()):
            alike[_likeness(*sheets[at], ignored)][0].append(at)
        for row in rows:
            if row not in paired:
                alike[_likeness(row, held[row.pk], ignored)][1].append(row)
        for places, same in alike.values():
            if not ignored or len(places) == len(same) == 1:
                pairs.update(zip(places, same, strict=False))
    return pairs


def _likeness(owner: Owner, parts: _Parts, ignored: set[str]) -> Hashable:
    columns = tuple(value for column, value in _columns(owner).items() if column not in ignored)
    return columns, tuple(_figures(parts.get(table, [])) for table in _OWNER_OF)


def _figures(parts: Sequence[Model]) -> Hashable:
    """Weapons as play sees them, since an export spells out figures that a row may leave to be understood."""
    figures = [
        (read_weapon(part).but(id=""), getattr(part, "arc", ""), getattr(part, "pilot_fired", False))
        if isinstance(part, models.Weapon | models.Mount)
        else tuple(_columns(part).values())
        for part in parts
    ]
    return tuple(figures) if any(hasattr(part, "position") for part in parts) else frozenset(figures)


def _columns(row: Model) -> dict[str, Any]:
    """Line ends aside, which an export changes."""
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    values |= {column: tuple(values[column].strip().splitlines()) for column in ("notes", "gear") if column in values}
    return {column: value for column, value in values.items() if column not in _NOT_IMPORTED}


def _listed(campaign_id: uuid.UUID, kind: Kind) -> QuerySet[Any]:
    rows: QuerySet[Any] = _TABLES[kind].objects.filter(campaign_id=campaign_id)
    return rows.filter(archived=False).exclude(role=models.Role.EXTRA) if kind in ("character", "vehicle") else rows


def _standing(campaign_id: uuid.UUID) -> object:
    """What a plan rests on. Play leaves the stamp alone, but can bring in a contact."""
    stamp = list(models.Campaign.objects.filter(pk=campaign_id).values_list("sheets_stamp"))
    return stamp, set(_listed(campaign_id, "character").filter(role=models.Role.NPC).order_by().values_list("pk"))


def _held(owners: Sequence[Owner]) -> dict[uuid.UUID, _Parts]:
    held: dict[uuid.UUID, _Parts] = {owner.pk: defaultdict(list) for owner in owners}
    for start in range(0, len(owners), _BATCH):
        batch = [owner.pk for owner in owners[start : start + _BATCH]]
        for table, link in _OWNER_OF.items():
            for part in table._default_manager.filter(**{f"{link}__in": batch}):
                held[getattr(part, link)][table].append(part)
    return held


def _powers(campaign_id: uuid.UUID) -> dict[str, uuid.UUID]:
    return dict(models.Power.objects.filter(campaign_id=campaign_id).values_list("name", "pk"))


def _given(reading: Reading) -> dict[str, Any]:
    """The columns that the reading has a value for."""
    values: dict[str, Any] = {"name": reading.name, "notes": "\n".join(reading.notes)}
    if reading.kind == "weapon":
        values |= {column: getattr(reading.weapons[0], column) for column in WEAPON_COLUMNS}
    elif reading.kind == "armour":
        values |= {column: getattr(reading.armour[0], column) for column in ARMOUR_COLUMNS}
    else:
        columns = ["role", "scale", *_POINTS]
        if reading.kind == "character":
            columns += ["move", "medpacs", "droid", "force_sensitive"]
            values |= reading.attributes | {"gear": ", ".join(filter(None, [reading.other_gear, *reading.gear]))}
        else:
            columns += ["hull", "shields", "maneuverability", "speed", "ship", "open_top", "piloting", "repair_skill"]
            values |= {f"crew_{job}": reading.crew.get(job) for job in ("piloting", "gunnery", "shields", "perception")}
        values |= {"kind": reading.type} | {column: getattr(reading, column) for column in columns}
    return {column: value for column, value in values.items() if value not in ("", None)}


def _fill(owner: Owner, values: dict[str, Any], reading: Reading, powers: dict[str, uuid.UUID]) -> _Parts:
    """Set the columns and make the parts, all checked, and none saved."""
    for column, value in values.items():
        setattr(owner, column, value)
    if len(owner.notes) > LONGEST_NOTE:
        raise Unreadable(f"{_where(reading)} has more than the {LONGEST_NOTE:,} letters of notes that a sheet holds.")
    _check(owner, reading)
    parts: _Parts = defaultdict(list)
    for part in _parts(owner, reading, powers):
        _check(part, reading)
        parts[type(part)].append(part)
    return parts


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
