"""Readings written into a campaign, all or nothing."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Sequence

from campaign import models
from campaign.db.bulk import Writes
from campaign.db.locking import editing
from campaign.exchange.model.limits import ImportRefused
from campaign.exchange.model.reading import Reading, quoted
from campaign.exchange.storage.namesakes import Namesakes, ambiguous_matches, namesakes
from campaign.exchange.storage.unsaved_rows import (
    Owner,
    Parts,
    columns_in,
    figures_of,
    fill,
    given,
    held_parts,
    listed_rows,
    new_rows,
    power_ids,
    where,
)

CHOICES = ("replace", "add", "skip")


class NameInUse(ImportRefused):
    pass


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

    def plan() -> tuple[list[Owner], Writes]:
        taken = namesakes(campaign_id, readings)
        choice = existing if asked in (None, taken) else ""
        kept = {at: reading for at, reading in enumerate(readings) if at not in left_out}
        if choice not in CHOICES and (clashes := [at for at in taken if at in kept]):
            name = quoted(taken[clashes[0]][0].name)
            raise NameInUse(f"{where(readings[clashes[0]])}: {name} is already in this campaign.")
        if choice == "replace" and (ambiguous := ambiguous_matches(taken, left_out)):
            first = readings[ambiguous[0]]
            raise ImportRefused(
                f"{where(first)}: more than one is called {quoted(first.name)}, and it is "
                "not clear which replaces which. Nothing was saved: rename them, or keep both."
            )
        old = {at: rows[0] for at, rows in taken.items() if at in kept and choice != "add"}
        return _plan(campaign_id, kept, old, role=role, replacing=choice == "replace")

    # Play waits for the lock, so the work is done before it, and again only if the sheets have changed meanwhile.
    for _ in range(2):
        seen = _sheets_version(campaign_id)
        owners, writes = plan()
        if _sheets_version(campaign_id) == seen:
            break
    with editing(campaign_id):
        if _sheets_version(campaign_id) != seen:
            owners, writes = plan()
        writes.run()
    return owners


def _plan(
    campaign_id: uuid.UUID, readings: dict[int, Reading], old: dict[int, Owner], *, role: str, replacing: bool
) -> tuple[list[Owner], Writes]:
    owners, writes, powers = [], Writes(), power_ids(campaign_id)
    held = held_parts(list(old.values()) if replacing else [])
    for at, reading in readings.items():
        if at not in old:
            owner, parts = new_rows(campaign_id, reading, role, powers)
            for row in (owner, *(part for rows in parts.values() for part in rows)):
                writes.insert(row)
        else:
            owner = old[at]
            if replacing:
                _replace(owner, held[owner.pk], reading, powers, writes)
        owners.append(owner)
    return owners, writes


def _replace(row: Owner, held: Parts, reading: Reading, powers: dict[str, uuid.UUID], writes: Writes) -> None:
    """Write what is given and differs. What the import is silent on stays, and so does whatever play does meanwhile."""
    values = {column: value for column, value in given(reading).items() if column not in reading.assumed}
    if "notes" in reading.assumed:
        known = set(row.notes.splitlines())
        values["notes"] = "\n".join(filter(None, [row.notes, *(note for note in reading.notes if note not in known)]))
    if isinstance(row, models.CatalogueWeapon) and values.get("damage", row.damage).count("/") != row.damage.count("/"):
        values.setdefault("blast_radius", "")
    before = columns_in(row)
    lists = {
        table: parts
        for table, parts in fill(row, values, reading, powers).items()
        if figures_of(parts) != figures_of(held[table])
    }
    columns = {column for column, value in columns_in(row).items() if value != before[column]}
    for table, parts in lists.items():
        # Play refers to weapons and armour by id, so those that keep their name keep their ammunition and damage.
        ids = defaultdict(list)
        for part in held[table]:
            ids[getattr(part, "name", "")].append(part.pk)
            writes.delete(part)
        for part in parts:
            if free := ids[getattr(part, "name", "")]:
                part.pk = free.pop(0)
            writes.insert(part)
    if isinstance(row, models.Character | models.Craft) and (columns or lists):
        row.version = uuid.uuid4()
        columns.add("version")
    if columns:
        writes.update(type(row), row.pk, {column: getattr(row, column) for column in sorted(columns)})


def _sheets_version(campaign_id: uuid.UUID) -> object:
    """A value that changes when the sheets do. Play can add a contact without changing the stamp, so NPCs count too."""
    stamp = list(models.Campaign.objects.filter(pk=campaign_id).values_list("sheets_stamp"))
    return stamp, set(listed_rows(campaign_id, "character").filter(role=models.Role.NPC).order_by().values_list("pk"))
