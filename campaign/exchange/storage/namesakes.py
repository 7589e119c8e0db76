"""Which of a campaign's sheets a reading is of."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress

from campaign import models
from campaign.db.retyping import POINTS
from campaign.exchange.model.limits import ImportRefused
from campaign.exchange.model.reading import Reading
from campaign.exchange.storage.unsaved_rows import (
    OWNER_OF,
    Links,
    Owner,
    Parts,
    columns_in,
    figures_of,
    held_parts,
    listed_rows,
    new_rows,
)

Namesakes = dict[int, list[Owner]]
_DETAILS = {
    "name",
    "role",
    "notes",
    "medpacs",
    "credits",
    *POINTS,
}  # a sheet is still known by its figures when these change


def namesakes(campaign_id: uuid.UUID, readings: Sequence[Reading]) -> Namesakes:
    """By position, the rows that a reading may be of. Where a name is shared, the same figures make a pair."""
    rows, places = defaultdict(list), defaultdict(list)
    for at, reading in enumerate(readings):
        places[reading.kind, reading.name.casefold()].append(at)
    for kind in {reading.kind for reading in readings}:
        for row in listed_rows(campaign_id, kind).order_by("pk"):
            if (key := (kind, row.name.casefold())) in places:
                rows[key].append(row)
    shared = {key for key in rows if len(rows[key]) > 1 or len(places[key]) > 1}
    held = held_parts([row for key in shared for row in rows[key]])
    links = Links(campaign_id) if shared else None
    found: Namesakes = {}
    for key, left in rows.items():
        pairs = _pair({at: readings[at] for at in places[key]}, left, held, links) if links and key in shared else {}
        paired = set(pairs.values())
        left = [row for row in left if row not in paired]
        found |= {at: [pairs[at]] if at in pairs else left for at in places[key] if at in pairs or left}
    return dict(sorted(found.items()))


def ambiguous_matches(taken: Namesakes, left_out: Collection[int] = ()) -> list[int]:
    """The readings that may be of several rows, or of the same row as another."""
    kept = {at: rows for at, rows in taken.items() if at not in left_out}
    claims = Counter(rows[0] for rows in kept.values())
    return [at for at, rows in kept.items() if len(rows) > 1 or claims[rows[0]] > 1]


def _pair(
    readings: dict[int, Reading], rows: list[Owner], held: dict[uuid.UUID, Parts], links: Links
) -> dict[int, Owner]:
    """Pair readings with identical rows, and then with a row that alone has the same figures."""
    sheets = {}
    for at, reading in readings.items():
        with suppress(ImportRefused):  # saving will say what is wrong with it
            sheets[at] = new_rows(None, reading, models.Role.TEMPLATE, links)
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


def _likeness(owner: Owner, parts: Parts, ignored: set[str]) -> Hashable:
    columns = tuple(value for column, value in columns_in(owner).items() if column not in ignored)
    return columns, tuple(figures_of(parts.get(table, [])) for table in OWNER_OF)
