"""A campaign file read back in, as a new campaign with new ids."""

import io
import re
import secrets
import tempfile
import uuid
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import chain, count
from typing import IO, Annotated, Any

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, DataError, IntegrityError, models, transaction

from campaign import models as lasting
from campaign.db.bulk import columns_of, insert_rows
from campaign.db.making import Approval, Brought
from campaign.db.sheets import read_sheets
from campaign.gear_text import list_old_gear
from campaign.maps.tiles import check_tile
from campaign.old_craft import fill_in_craft, fill_in_weapons
from campaign.web.pictures import check_portrait
from combat.models import Encounter, Entry
from combat.storage.campaign_file import FORMAT, TABLES, VERSION, Progress, exported_columns
from combat.storage.discarding import discard
from combat.storage.file_rows import FileRows, UnreadableCampaign
from rules.base.switches import Switches
from rules.base.values import decode
from rules.engine.inputs import Inputs
from rules.state.actor import Habits
from rules.state.career import Career
from rules.state.fight import Fight
from rules.state.health import Condition
from rules.state.questions import Question
from rules.state.rule import Rule
from rules.state.story import Story
from rules.state.table import Adventure
from rules.state.walls import MOST_WALLS, Wall

# What the rules must be able to read from a JSON column.
_SHAPES: dict[tuple[str, str], Any] = {
    ("campaign", "switches"): Switches,
    ("campaign", "house_rules"): tuple[Rule, ...],
    ("campaign", "adventures"): tuple[Adventure, ...],
    ("characters", "condition"): Condition,
    ("characters", "habits"): Habits,
    ("drafts", "bought"): dict[str, list[int]],
    ("drafts", "brought"): Brought,
    ("drafts", "approval"): Approval,
    ("characters", "career"): Career,
    ("craft", "career"): Career,
    ("craft", "condition"): Condition,
    ("craft", "habits"): Habits,
    ("encounters", "fight"): Fight,
    ("layouts", "walls"): Annotated[tuple[Wall, ...], msgspec.Meta(max_length=MOST_WALLS)],
    ("maps", "walls"): Annotated[tuple[Wall, ...], msgspec.Meta(max_length=MOST_WALLS)],
    ("log", "story"): Story,
    ("pending", "inputs"): Inputs,
    ("pending", "questions"): tuple[Question, ...],
}
_KINDS: dict[type, type] = {
    models.BooleanField: bool,
    models.IntegerField: int,
    models.FloatField: float,
    models.DateTimeField: datetime,
}
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{32}\b", re.IGNORECASE)
_SHORTEST_ID = 32
_LONGEST_NAME = 80
_SHEETS_AT_ONCE = 20
# Of a restore's time, about this much goes on reading the file through.
_READING = 0.15


def restore_campaign(*, gm: Any, content: bytes | IO[bytes], progress: Progress = lambda _: None) -> lasting.Campaign:
    """Add the file's campaign, whole or not at all. Every id is new, so it can stand beside its original.

    It goes in by short transactions, between which other tables play. Until the last it has no GM, and nobody sees it.
    A file is closed as soon as it has been read.
    """
    file, reader = io.BytesIO(content) if isinstance(content, bytes) else content, _Reader()
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as spool:
            with file:
                rows = FileRows(file, spool, lambda share: progress(share * _READING))
            _check_outline(rows)
            reader.load(rows, lambda share: progress(_READING + share * (1 - _READING)))
        return reader.finish(gm, progress)
    except BaseException as error:
        # If the database is what failed, the next start clears it away.
        with suppress(DatabaseError):
            for campaign_id in reader.loaded[lasting.Campaign]:
                discard(campaign_id)
        if isinstance(error, RecursionError):
            raise UnreadableCampaign("This file is nested too deeply to be a campaign.") from None
        raise


def _check_outline(file: FileRows) -> None:
    if file.head.get("format") != FORMAT:
        raise UnreadableCampaign("This is JSON, but not a campaign file. Characters go in by a campaign's Import page.")
    if not isinstance(file.head.get("version"), int):
        raise UnreadableCampaign("This file's version is missing, or is not a whole number.")
    if file.head["version"] > VERSION:
        raise UnreadableCampaign("This file comes from a newer Wild Die. Upgrade this one first.")
    if file.damaged:
        raise UnreadableCampaign("This file's tables are damaged: each must be a list of rows.")
    _refuse_unknown(file.counts.keys() - TABLES.keys())
    if file.counts.get("campaign") != 1:
        raise UnreadableCampaign("A campaign file holds exactly one campaign.")


def _fill_in_old_rows(campaign: lasting.Campaign, columns: dict[str, set[str]]) -> None:
    def lacks(table: str, column: str) -> bool:
        return column not in columns[table]

    if lacks("craft", "space"):
        fill_in_craft(lasting.Craft.objects.filter(campaign=campaign))
    if lacks("characters", "credits"):
        list_old_gear(lasting.Character.objects.filter(campaign=campaign))
    if lacks("weapons", "ordnance"):
        fill_in_weapons(lasting.Weapon.objects.filter(character__campaign=campaign))
    if lacks("catalogue_weapons", "ordnance"):
        fill_in_weapons(lasting.CatalogueWeapon.objects.filter(campaign=campaign))


def _free_name(name: str, taken: set[str]) -> str:
    endings = chain(["", " (restored)"], (f" (restored {number})" for number in count(2)))
    names = (name[: _LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(each for each in names if each not in taken)


def _refuse_unknown(names: set[str]) -> None:
    if names:
        raise UnreadableCampaign(
            f"This file has “{min(names)[:40]}”, which this Wild Die does not know. Upgrade it first."
        )


class _Reader:
    def __init__(self) -> None:
        self.mask, self.epoch = secrets.randbits(128), uuid.uuid4()
        self.loaded: defaultdict[Any, set[uuid.UUID]] = defaultdict(set)
        # A log names the same few people again and again.
        self._in_text = lru_cache(2000)(lambda text: _ID.sub(self._new_id, _storable(text)))
        self.columns: defaultdict[str, set[str]] = defaultdict(set)

    def load(self, file: FileRows, progress: Progress) -> None:
        done, total = 0, sum(file.counts.values())
        for table, (model, _) in TABLES.items():
            exported, before = exported_columns(model), done
            for rows in file.batches(table):
                read = []
                for row in rows:
                    done += 1
                    read.append(self._row(table, done - before, row, exported))
                    progress(done / total)
                self._insert(table, read)

    def _insert(self, table: str, read: list[dict[str, Any]]) -> None:
        model = TABLES[table][0]
        try:
            with transaction.atomic():
                if model._meta.auto_created:
                    model._base_manager.bulk_create(model(**row) for row in read)
                else:
                    fields = columns_of(model)
                    insert_rows(
                        model,
                        ([row[f.attname] if f.attname in row else f.get_default() for f in fields] for row in read),
                    )
        except (IntegrityError, DataError):
            raise UnreadableCampaign(f"In “{table}”, a row is there twice or holds an impossible value.") from None
        # Nothing refers to an entry, and there may be very many.
        if model is not Entry and not model._meta.auto_created:
            self.loaded[model] |= {row["id"] for row in read}

    def finish(self, gm: Any, progress: Progress) -> lasting.Campaign:
        actors = [*self.loaded[lasting.Character], *self.loaded[lasting.Craft]]
        try:
            for start in range(0, len(actors), _SHEETS_AT_ONCE):
                read_sheets(actors[start : start + _SHEETS_AT_ONCE])
                progress(1)
        except ValueError as error:
            raise UnreadableCampaign(f"A character or craft cannot be read: {error}") from None
        campaign = lasting.Campaign.objects.get(pk__in=self.loaded[lasting.Campaign])
        if campaign.encounter_id not in {None, *self.loaded[Encounter]}:
            raise UnreadableCampaign("The campaign's open encounter is missing from the file.")
        _fill_in_old_rows(campaign, self.columns)
        campaign.gm = gm
        campaign.name = _free_name(campaign.name, set(gm.campaigns.values_list("name", flat=True)))
        if not lasting.Campaign.objects.filter(pk=campaign.pk, epoch=self.epoch).update(gm=gm, name=campaign.name):
            raise UnreadableCampaign("Wild Die was started again meanwhile. Try once more.")
        return campaign

    def _row(self, table: str, number: int, row: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
        _refuse_unknown(row.keys() - fields.keys())
        self.columns[table].update(row)
        values: dict[str, Any] = {"epoch": self.epoch} if table == "campaign" else {}
        for name, field in fields.items():
            try:
                if name in row:
                    values[name] = self._value(field, row[name])
                    if shape := _SHAPES.get((table, name)):
                        decode(values[name], shape)
                elif field.primary_key or not (field.has_default() or field.null or (field.blank and field.editable)):
                    raise ValueError("it is missing")
            except (ValueError, OverflowError, ValidationError) as error:
                reason = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
                raise UnreadableCampaign(f"In “{table}”, row {number}, “{name}”: {reason[:200].rstrip('.')}.") from None
        return values

    def _value(self, field: Any, value: Any) -> Any:
        if value is None and field.null:
            return None
        if isinstance(field, models.JSONField):
            kind = type(field.get_default()) if field.has_default() else dict | list
            return self._with_new_ids(msgspec.convert(value, kind))
        if isinstance(field, models.BinaryField):
            return (check_tile if field.model is lasting.MapTile else check_portrait)(msgspec.convert(value, bytes))
        if field.is_relation or isinstance(field, models.UUIDField):
            new_id = self._renamed(msgspec.convert(value, uuid.UUID))
            if field.is_relation and new_id not in self.loaded[field.related_model]:
                raise ValueError("it refers to a row that is not in the file")
            return new_id
        value = msgspec.convert(value, next((kind for base, kind in _KINDS.items() if isinstance(field, base)), str))
        if isinstance(value, datetime) and (value.tzinfo is None or not 1970 <= value.year < 9999):
            raise ValueError("it is not a time with a zone")
        return value if value == "" else field.clean(_storable(value) if isinstance(value, str) else value, None)

    def _with_new_ids(self, value: Any) -> Any:
        """Even an id with no row in the file is replaced, so that nothing can point into another campaign."""
        if isinstance(value, str):
            return _storable(value) if len(value) < _SHORTEST_ID else self._in_text(value)
        if isinstance(value, list):
            return [self._with_new_ids(item) for item in value]
        if isinstance(value, dict):
            return {self._with_new_ids(key): self._with_new_ids(item) for key, item in value.items()}
        return value

    def _renamed(self, old: uuid.UUID) -> uuid.UUID:
        """As random as any new id, and there is no list of them to keep."""
        return uuid.UUID(int=old.int ^ self.mask)

    def _new_id(self, match: re.Match[str]) -> str:
        new_id = self._renamed(uuid.UUID(match[0]))
        return str(new_id) if "-" in match[0] else new_id.hex


def _storable(text: str) -> str:
    """SQLite keeps a NUL, and PostgreSQL refuses it."""
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")
