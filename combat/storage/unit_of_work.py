"""The campaign while its lock is held: its table, loaded once, and its log."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone

from campaign.db.bulk import Writes, insert
from campaign.db.prepared import prepared
from campaign.db.sheet_writer import Typed
from campaign.models import Campaign
from combat.models import EDITS, Entry, Pending, Status
from combat.storage import log, moments
from combat.storage.differences import AFTER, Change, differences
from combat.storage.errands import Errand
from combat.storage.maps import CHANGE_MAP, write_maps
from combat.storage.rows import load_table
from combat.storage.saving import save_table
from rules.dice.throws import Dice
from rules.state.story import Story
from rules.state.table import Table

_MOST_FOLDED = 30


def new_dice() -> Dice:
    return Dice(lambda: secrets.randbelow(6) + 1)


class UnitOfWork:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.dice = new_dice()
        self.errand: Errand | None = None  # if the command can be rolled back and tried again
        self._table: Table | None = None
        self._encounter_id: UUID | None = None
        self._named: set[str] = set()
        self._unsaved: set[str] = set()
        self._changed: set[str] = set()
        self._number = 0
        self._nothing_undone = False
        self._pending: list[Pending] | None = None

    @property
    def table(self) -> Table:
        """What is on everyone's screen."""
        return self.open(self.campaign.encounter_id)

    @property
    def elsewhere(self) -> bool:
        """The encounter that was last worked on is not the one on everyone's screen."""
        return self._table is not None and self._encounter_id != self.campaign.encounter_id

    @property
    def pending(self) -> list[Pending]:
        if self._pending is None:
            self._pending = _pending(self.campaign.pk)
        return self._pending

    @property
    def held_up(self) -> bool:
        return any(pending.holds_up_the_fight for pending in self.pending)

    @property
    def can_redo(self) -> bool:
        return not self._nothing_undone and bool(log.newest(self.campaign, Status.UNDONE))

    def open(self, encounter_id: UUID | None, named: Collection[str] = ()) -> Table:
        table = self._table
        if not table or encounter_id != self._encounter_id or set(named) - self._named - table.actors.keys():
            self._named.update(named)
            table = self._table = load_table(self.campaign, encounter_id, self._named)
            self._encounter_id = encounter_id
        return table

    def rows_were_edited(self) -> None:
        """Call it after writing a sheet or the house rules directly, so that nothing cached is used."""
        self.campaign.refresh_from_db(fields=["house_rules"])
        self.campaign.sheets_stamp, self._table = uuid4(), None
        self._unsaved.add("sheets_stamp")

    def save(self, before: Table, after: Table, typed: Typed | None = None) -> list[Change]:
        """`before` is the table that was last opened. Rows are spelled as in `typed`, where that reads the same."""
        saved = save_table(self.campaign, before, after, typed or {})
        self._unsaved.update(saved.columns)
        self._changed.update(moments.changed_by(before, after))
        self._table = saved.table
        return saved.retyped

    def record(
        self,
        kind: str,
        story: Story,
        before: Table,
        after: Table,
        typed: Typed | None = None,
        besides: Sequence[Change] = (),
        **columns: Any,
    ) -> Entry:
        """Save a step, and log it. It puts whatever was undone beyond redo."""
        retyped = self.save(before, after, typed)
        if self.can_redo:
            self.campaign.entries.filter(status=Status.UNDONE).update(status=Status.DROPPED)
        self._nothing_undone = True
        return self._append(kind, story, after, changes=[*differences(before, after), *retyped, *besides], **columns)

    def record_maps(self, story: Story, changes: list[Change]) -> None:
        """A step that changes the campaign's maps, and nothing on the table."""
        write_maps(self.campaign, changes, AFTER)
        table = self.table
        self.record(CHANGE_MAP, story, table, table, besides=changes)

    def note(self, kind: str, story: Story) -> None:
        """A run of notes takes one line of the log: the newest, with the earlier ones folded inside it."""
        self._nothing_undone = False  # an undo ends with a note
        entries = self.campaign.entries
        last_step = entries.exclude(status=Status.NOTE).order_by("-number").values("number")[:1]
        run = entries.filter(status=Status.NOTE, number__gt=last_step).exclude(kind__in=EDITS)
        if previous := run.last():
            story += tuple(beat.but(folded=True) for beat in log.read_story(previous) if not beat.aside)[:_MOST_FOLDED]
            # Players keep their line if the new one is not for them.
            run.update(listed=False, **({"public": False} if log.story_columns(story)["public"] else {}))
        self._append(kind, story, self._table or self.table, status=Status.NOTE)

    def next_number(self) -> int:
        if not self._number:
            self._number = next((number for (number,) in _last_number(self.campaign.pk)), 0)
        self._number += 1
        return self._number

    def park(self, pending: Pending, *, asks_more: bool = False) -> None:
        if asks_more:
            self._changed.add(moments.QUESTION)
        if pending not in self.pending:
            self._changed.add(moments.LOG)
            pending.number = max((other.number for other in self.pending), default=0) + 1
            self.pending.append(pending)
        pending.save()

    def unpark(self, pending: Pending) -> None:
        if pending in self.pending:
            self._changed.add(moments.LOG)
            self.pending.remove(pending)
            pending.delete()

    def close(self) -> None:
        self.campaign.counter += 1
        self.campaign.moments = moments.marked(self.campaign.moments, self._changed, self.campaign.counter)
        writes, columns = Writes(), ("counter", "moments", *self._unsaved)
        writes.update(Campaign, self.campaign.pk, {name: getattr(self.campaign, name) for name in columns})
        writes.run()

    def _append(self, kind: str, story: Story, table: Table, **columns: Any) -> Entry:
        entry = Entry(
            campaign_id=self.campaign.pk,
            created=timezone.now(),
            encounter_id=self._encounter_id,
            number=self.next_number(),
            round=round_of(table),
            clock=table.clock,
            kind=kind,
            **log.story_columns(story),
            **columns,
        )
        insert(entry)
        log.remember(entry)
        return entry


def round_of(table: Table) -> int:
    return table.fight.round if table.fight and table.fight.running else 0


@prepared
def _pending(campaign_id: UUID) -> QuerySet[Pending]:
    return Pending.objects.filter(campaign=campaign_id)


@prepared
def _last_number(campaign_id: UUID) -> QuerySet[Entry, tuple[int]]:
    return Entry.objects.filter(campaign=campaign_id).order_by("-number").values_list("number")[:1]
