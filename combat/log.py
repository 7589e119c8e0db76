"""Writing and reading the campaign's log."""

import uuid
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from campaign.models import Campaign
from combat.models import LOG_FORMAT, Entry, Status
from rules.condition import ROUND
from rules.story import Beat, Story
from rules.values import decode, encode

SHOWN = (Status.DONE, Status.NOTE)


def story_columns(story: Story) -> dict[str, Any]:
    """The story, and the columns that are read off it."""
    public = [beat for beat in story if not beat.secret]
    return {
        "story": encode(story),
        "stamp": uuid.uuid4(),
        "listed": any(not beat.folded for beat in story),
        "public": any(not beat.folded for beat in public),
        "has_player_roll": any(roll.who and not roll.npc for beat in public for roll in beat.rolls),
    }


def read_story(entry: Entry) -> Story:
    return decode(entry.story, tuple[Beat, ...])


class Line:
    """An entry without its inputs and changes, which no screen needs."""

    def __init__(self, entry: Entry) -> None:
        self.id, self.kind, self.round, self.story = str(entry.pk), entry.kind, entry.round, read_story(entry)
        self.number, self.clock, self.encounter_id = entry.number, entry.clock, entry.encounter_id
        self.stamp, self.amendable = entry.stamp, entry.format == LOG_FORMAT and bool(entry.inputs)


def lines(entries: QuerySet[Entry], most: int) -> list[Line]:
    """The newest first. An entry is read once for each stamp that it has had."""
    slots = {stamp: _slot(stamp) for stamp in entries.order_by("-number").values_list("stamp", flat=True)[:most]}
    if missing := [stamp for stamp, slot in slots.items() if not slot]:
        for entry in (
            entries.order_by("-number").defer("changes", "revisions").filter(stamp__in=missing)[: len(missing)]
        ):
            slots[entry.stamp].append(Line(entry))
    return [slot[0] for slot in slots.values() if slot]


def remember(entry: Entry) -> None:
    """Save reading back what was just written."""
    _slot(entry.stamp).append(Line(entry))


@lru_cache(maxsize=4096)
def _slot(stamp: uuid.UUID) -> list[Line]:
    return []


def correctable(campaign: Campaign) -> QuerySet[Entry]:
    """This round and the last, since a round can roll over on the very blow that a hero would pay to soften."""
    recent = campaign.entries.filter(clock__gte=campaign.clock - ROUND, status=Status.DONE)
    return recent.filter(encounter=campaign.encounter_id)


def can_correct(campaign: Campaign, line: Line) -> bool:
    return line.amendable and line.clock >= campaign.clock - ROUND and line.encounter_id == campaign.encounter_id
