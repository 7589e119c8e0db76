"""Undo and redo: the GM's, last in first out, and logged themselves."""

from collections.abc import Callable

from combat.changes import Change, made_again, taken_back
from combat.commands.amend import swap_versions
from combat.commands.form import Form
from combat.desk import Desk
from combat.log import read_story
from combat.models import LOG_FORMAT, Entry, Status
from combat.store import ids_in
from combat.viewers import Viewer
from rules.refusal import Refusal
from rules.story import Beat, headline
from rules.table import Table


def undo(desk: Desk, viewer: Viewer, form: Form) -> None:
    """An action that is still waiting for an answer is the newest step, so it goes first."""
    if desk.pending:
        desk.unpark(desk.pending[-1])
        return
    entry = desk.campaign.entries.filter(status=Status.DONE).last()
    if not entry:
        raise Refusal("There is nothing to undo.")
    if form.text("entry") and form.id("entry") != entry.pk:
        raise Refusal("Something has happened since. Look again before you undo.")
    _turn(desk, entry, taken_back, Status.UNDONE, "Undone")


def redo(desk: Desk, viewer: Viewer, form: Form) -> None:
    entry = desk.campaign.entries.filter(status=Status.UNDONE).first()
    if not entry:
        raise Refusal("There is nothing to redo.")
    if desk.pending:
        raise Refusal("A question is open. Answer or cancel it first.")
    _turn(desk, entry, made_again, Status.DONE, "Redone")


def _turn(desk: Desk, entry: Entry, patch: Callable[[Table, list[Change]], Table], status: Status, verb: str) -> None:
    if entry.format != LOG_FORMAT:
        raise Refusal("That step was logged by another version of Wild Die. It can be read, but not changed.")
    before = desk.open(entry.encounter_id, ids_in(entry.changes))
    desk.save(before, patch(before, entry.changes))
    swap_versions(entry)
    entry.status = status
    entry.save(update_fields=["status", "revisions"])
    beat = headline(read_story(entry))
    desk.note(verb.lower(), (Beat(f"{verb}: {beat.text}", secret=beat.secret or beat.folded),))
