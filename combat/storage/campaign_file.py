"""A whole campaign as one JSON file. It holds no account, seat, join code or token."""

import io
import uuid
from collections.abc import Callable
from typing import IO, Any

import msgspec
from django.db import models

from campaign import models as lasting
from campaign.db.bulk import columns_of
from campaign.db.snapshots import snapshot
from combat.models import Encounter, Entry, Layout, Pending

FORMAT = "wilddie campaign"
# A new table, or a new column with a default, needs no new version.
# Any other change does, with a step that converts older files.
VERSION = 1

# Each table's name in the file, its model, and its way to the campaign. A table comes after those it refers to.
TABLES: dict[str, tuple[type[models.Model], str]] = {
    "campaign": (lasting.Campaign, "pk"),
    "powers": (lasting.Power, "campaign"),
    "catalogue_weapons": (lasting.CatalogueWeapon, "campaign"),
    "catalogue_armour": (lasting.CatalogueArmour, "campaign"),
    "species": (lasting.Species, "campaign"),
    "catalogue_items": (lasting.CatalogueItem, "campaign"),
    "portraits": (lasting.Portrait, "campaign"),
    "characters": (lasting.Character, "campaign"),
    "skills": (lasting.Skill, "character__campaign"),
    "weapons": (lasting.Weapon, "character__campaign"),
    "armour": (lasting.Armour, "character__campaign"),
    "items": (lasting.Item, "character__campaign"),
    "known_powers": (lasting.Character.powers.through, "character__campaign"),
    "drafts": (lasting.Draft, "campaign"),
    "craft": (lasting.Craft, "campaign"),
    "mounts": (lasting.Mount, "craft__campaign"),
    "maps": (lasting.Map, "campaign"),
    "map_tiles": (lasting.MapTile, "map__campaign"),
    "encounters": (Encounter, "campaign"),
    "layouts": (Layout, "encounter__campaign"),
    "log": (Entry, "campaign"),
    "pending": (Pending, "campaign"),
}
# These belong to the installation, and a restore makes them anew.
_LOCAL = {"gm", "seat", "join_code", "join_address", "screen_token", "epoch", "sheets_stamp", "stamp", "version"}
_LOCAL |= {"moments", "ping"}  # they mean nothing in another epoch

# Is told the share of the work that is done, after each row. No lock is held then, so it may wait.
Progress = Callable[[float], None]


def write_campaign(
    campaign_id: uuid.UUID, file: IO[bytes] | io.BufferedIOBase, progress: Progress | None = None
) -> None:
    """The campaign as it is at one moment, a row at a time. Play goes on meanwhile."""
    with snapshot():
        lasting.Campaign.objects.get(pk=campaign_id, gm__isnull=False)
        tables = {
            name: model._base_manager.filter(**{way: campaign_id}).order_by("pk").values(*exported_columns(model))
            for name, (model, way) in TABLES.items()
        }
        done, total = 0, sum(rows.count() for rows in tables.values()) if progress else 0
        file.write(f'{{"format":"{FORMAT}","version":{VERSION},"tables":{{'.encode())
        for place, (name, rows) in enumerate(tables.items()):
            file.write(f'{"," if place else ""}"{name}":['.encode())
            for number, row in enumerate(rows.iterator(chunk_size=20)):
                file.write((b"," if number else b"") + msgspec.json.encode(row))
                done += 1
                if progress:
                    progress(done / total)
            file.write(b"]")
        file.write(b"}}")


def export_campaign(campaign_id: uuid.UUID) -> bytes:
    """All in memory, so only for a campaign that is known to be small."""
    write_campaign(campaign_id, file := io.BytesIO())
    return file.getvalue()


def exported_columns(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {
        field.attname: field
        for field in columns_of(model)
        if field.name not in _LOCAL and not isinstance(field, models.AutoField)
    }
