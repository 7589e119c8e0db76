"""Rows in and out of the frozen table that the rules play on."""

import re
import uuid
from collections.abc import Collection
from typing import Any

import msgspec
from django.db.models import Q, QuerySet

from campaign.db.bulk import Writes
from campaign.db.prepared import prepared
from campaign.db.sheets import read_sheets
from campaign.models import Campaign, Character, Craft, Role
from combat.models import Encounter
from combat.storage.cache import Cache
from rules.base.refusal import Refusal
from rules.base.values import decode, encode
from rules.state.actor import Actor
from rules.state.fight import Fight
from rules.state.health import Condition
from rules.state.sheet import Sheet
from rules.state.table import Adventure, Table

# The columns of a character or craft that play may change. The admin edits all but the last two as well.
PLAYED = (
    *("archived", "character_points", "force_points", "dark_side_points", "standing_order", "own_dice", "out_at"),
    *("condition", "habits"),
)
_COLUMNS = ("id", "name", "role", *PLAYED)
# Under the campaign's stamp, which any edit outside play changes. A sheet takes about 5 KB.
_sheets = Cache[Sheet](most=6000)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def ids_in(data: object) -> set[str]:
    """Whatever in this JSON could name a row."""
    return set(_UUID.findall(msgspec.json.encode(data).decode()))


def load_table(campaign: Campaign, encounter_id: uuid.UUID | None, named: Collection[str] = ()) -> Table:
    """The party, the encounter's combatants, the cast who are hurt, and anyone else named. Templates never play."""
    fight = _load_fight(campaign, encounter_id) if encounter_id else None
    placed = {*fight.combatants, *fight.opening} if fight else set()
    wanted = [uuid.UUID(who) for who in {*named, *placed}]
    found = (*_characters(campaign.pk, wanted), *_craft(campaign.pk, wanted))
    rows = [dict(zip((*_COLUMNS, "seat"), row, strict=False)) for row in found]
    # A combatant whom the admin has since made a template stays in their fight.
    rows = [row for row in rows if row["role"] != Role.TEMPLATE or str(row["id"]) in placed]
    sheets = _sheets_of(campaign, [row["id"] for row in rows])
    actors = (_actor(row, sheets[row["id"]]) for row in rows)
    return Table(
        switches=campaign.rules,
        actors={actor.id: actor for actor in actors},
        clock=campaign.clock,
        fight=fight,
        encounter=str(campaign.encounter_id or ""),
        adventures=decode(campaign.adventures, tuple[Adventure, ...]),
        real_dice=campaign.real_dice,
    )


def save_table(campaign: Campaign, before: Table, after: Table) -> list[str]:
    """Write what differs. The campaign's own columns are set and named, for the caller to save once."""
    writes = Writes()
    for who, actor in after.actors.items():
        if changed := _new_columns(before.actors[who], actor):
            writes.update(Craft if actor.sheet.craft else Character, who, changed)
    if after.fight and after.fight != before.fight:
        writes.update(Encounter, after.fight.id, {"fight": encode(after.fight.but(id="", name=""))})
    writes.run()
    columns_changed = [
        name for name in ("clock", "switches", "adventures") if getattr(after, name) != getattr(before, name)
    ]
    for name in columns_changed:
        setattr(campaign, name, encode(getattr(after, name)))
    if after.encounter != before.encounter:
        campaign.encounter_id = uuid.UUID(after.encounter) if after.encounter else None
        columns_changed.append("encounter_id")
    return columns_changed


def _new_columns(old: Actor, actor: Actor) -> dict[str, Any]:
    if actor is old:
        return {}
    changed = {name: encode(getattr(actor, name)) for name in PLAYED if getattr(actor, name) != getattr(old, name)}
    if "condition" in changed and actor.condition == Condition():
        changed["condition"] = {}  # exactly this is how `load_table` knows the unhurt
    if changed.keys() - {"condition", "habits"}:
        changed["version"] = uuid.uuid4()
    return changed


def _load_fight(campaign: Campaign, encounter_id: uuid.UUID) -> Fight:
    for name, fight in _fight(campaign.pk, encounter_id):
        return decode(fight | {"id": str(encounter_id), "name": name}, Fight)
    raise Refusal("There is no such encounter.")


def _actor(row: dict[str, Any], sheet: Sheet) -> Actor:
    facts = {"id": str(row["id"]), "sheet": sheet, "seat": str(row.get("seat") or "")}
    return decode(row | facts | {"player": row["role"] == Role.PLAYER, "extra": row["role"] == Role.EXTRA}, Actor)


def _sheets_of(campaign: Campaign, ids: list[uuid.UUID]) -> dict[uuid.UUID, Sheet]:
    sheets = {pk: sheet for pk in ids if (sheet := _sheets.get((campaign.sheets_stamp, pk)))}
    if missing := [pk for pk in ids if pk not in sheets]:
        sheets |= {pk: _sheets.keep((campaign.sheets_stamp, pk), sheet) for pk, sheet in read_sheets(missing).items()}
    return sheets


@prepared
def _fight(campaign_id: uuid.UUID, encounter_id: uuid.UUID) -> QuerySet[Encounter, tuple[str, Any]]:
    return Encounter.objects.filter(campaign=campaign_id, pk=encounter_id).values_list("name", "fight").order_by()


@prepared
def _characters(campaign_id: uuid.UUID, wanted: list[uuid.UUID]) -> QuerySet[Character, Any]:
    return Character.objects.filter(_on_the_table(campaign_id, wanted)).values_list(*_COLUMNS, "seat")


@prepared
def _craft(campaign_id: uuid.UUID, wanted: list[uuid.UUID]) -> QuerySet[Craft, Any]:
    return Craft.objects.filter(_on_the_table(campaign_id, wanted)).values_list(*_COLUMNS)


def _on_the_table(campaign_id: uuid.UUID, wanted: list[uuid.UUID]) -> Q:
    cast = Q(archived=False) & (Q(role=Role.PLAYER) | (Q(role=Role.NPC) & ~Q(condition={})))
    return Q(campaign=campaign_id) & (Q(pk__in=wanted) | cast)
