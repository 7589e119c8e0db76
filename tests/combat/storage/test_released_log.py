"""Each release's log comes out the same when it is resolved again, and can still be corrected."""

import re

import pytest
from django.core.management import call_command
from django.db import transaction

from campaign.models import Campaign
from combat.commands.amend import swap_versions
from combat.models import AMEND, Status
from combat.storage import log
from combat.storage.differences import differences, made_again, taken_back
from combat.storage.maps import CHANGE_MAP
from combat.storage.rows import ids_in
from combat.storage.unit_of_work import UnitOfWork
from rules.actions import resolve
from rules.base.refusal import Refusal
from rules.base.values import decode
from rules.dice.throws import Dice
from rules.engine.inputs import Inputs
from rules.flow import invariants
from tests.combat.stored_schema import as_released, read_schema
from tests.game import Game, script_dice
from tests.releases import EVERY_RELEASE, copy_of_backup

# The entries whose result was wrong and has since been corrected, by number.
CORRECTED = {
    "0.1.0": {
        47: "a Force Point spent outside a fight ran out with the clock",
        48: "a reset left extras their habits",
        165: "a move left the token where it was",
        166: "a new adventure lost the contact who was waiting",
        312: "a medpac was used on a droid",
        332: "a reset left extras their habits",
    }
}


@pytest.fixture(params=EVERY_RELEASE, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def old_game(release, transactional_db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    call_command("restore", copy_of_backup(release, tmp_path / "backup"))
    campaign = Campaign.objects.get()
    campaign.pending.all().delete()
    return Game(campaign, script_dice(monkeypatch))


class Retelling:
    """Goes through a log as it happened, so that what was later undone or corrected is resolved again too."""

    def __init__(self, campaign, schema, as_then):
        self.campaign, self.schema, self.as_then = campaign, schema, as_then
        self.undone, self.kinds, self.differing = [], set(), {}

    def rewind(self):
        while entry := self.campaign.entries.filter(status=Status.DONE).last():
            self.turn(entry, taken_back, Status.UNDONE)

    def follow(self, entry):
        if entry.kind == "undone":
            self.undone.append(self.standing().last())
            self.turn(self.undone[-1], taken_back, Status.UNDONE)
        elif entry.kind == "redone":
            self.turn(self.undone.pop(), made_again, Status.DONE)
        elif entry.status != Status.NOTE:
            entry.refresh_from_db()
            if entry.kind not in (AMEND, CHANGE_MAP):
                self.check(entry, UnitOfWork(self.campaign).open(entry.encounter_id, ids_in(entry.inputs)))
            self.turn(entry, made_again, Status.DONE)
            if entry.revisions:
                self.check_rewritten(entry)

    def standing(self):
        return self.campaign.entries.filter(status=Status.DONE)

    def turn(self, entry, patch, status):
        work = UnitOfWork(self.campaign)
        before = work.open(entry.encounter_id, ids_in(entry.changes))
        work.save(before, patch(before, entry.changes))
        swap_versions(entry)
        entry.status = status
        entry.save(update_fields=["status", "revisions"])

    def check_rewritten(self, correction):
        first = self.campaign.entries.filter(pk__in=correction.revisions).first()
        steps = list(self.standing().filter(number__gte=first.number).exclude(kind=AMEND))
        named = ids_in([(step.inputs, step.changes) for step in steps])
        table = UnitOfWork(self.campaign).open(correction.encounter_id, named)
        for step in reversed(steps):
            table = taken_back(table, step.changes)
            self.check(step, table)

    def check(self, entry, before):
        self.kinds.add(entry.kind)
        try:
            self.check_the_same(entry, before)
        except (AssertionError, Refusal, pytest.fail.Exception) as difference:
            self.differing[entry.number] = f"{entry.kind}: {difference}"

    def check_the_same(self, entry, before):
        def throw():
            pytest.fail(f"Entry {entry} throws a new die. Has a roll's label or size changed?")

        inputs = decode(entry.inputs, Inputs)
        outcome = resolve(before, inputs, Dice(throw), replaying=True, stopped_at=entry.clock)
        assert told(self.as_then(outcome.story)) == told(log.read_story(entry)), entry
        assert outcome.inputs.faces == inputs.faces, entry
        if outcome.table != (logged := made_again(before, entry.changes)):
            now, then = (as_released(table, "table", self.schema) for table in (outcome.table, logged))
            assert now == then, list(differences(now, then))


# Wording that has been corrected since 0.1.0: what it is now, and what it was.
REWORDED = {" attacks: ": " attack: ", " takes +2 ": " takes 0D+2 ", ", awake (GM)": ", unconscious rounds: 0 (GM)"}
# Changes that were made in silence, and are now told in a beat of their own.
NOW_TOLD = r": (no longer aboard|Smoke\S* ends)\.$"


def as_first_told(story):
    for beat in story:
        if beat.aside and re.search(NOW_TOLD, beat.text):
            continue
        for now, then in REWORDED.items():
            beat = beat.but(text=beat.text.replace(now, then))
        if " treats " in beat.text:
            beat = beat.but(result=beat.result.but(text=beat.result.text.replace("Better: ", "Healed to ")))
        # An NPC's points are now the GM's secret.
        yield beat.but(secret=False) if re.match(r"Battle droid 5\S* is awarded", beat.text) else beat


def told(story):
    def thrown(beat):
        return [(roll.key, roll.kind, roll.defence, roll.pool.size, roll.total) for roll in beat.rolls]

    return [(beat.text, beat.result.text, beat.result.code, beat.secret, thrown(beat)) for beat in story]


def test_every_entry_resolves_as_it_did(old_game, release, monkeypatch):
    if first := release.name == "0.1.0":
        # It left states that are now put right after any step. That is tested on its own.
        monkeypatch.setattr(invariants, "INVARIANTS", {})
    campaign, schema = old_game.campaign, read_schema(release)
    present, entries = old_game.table, list(campaign.entries.all())
    retelling = Retelling(campaign, schema, as_first_told if first else tuple)
    with transaction.atomic():
        retelling.rewind()
        for entry in entries:
            retelling.follow(entry)
    assert retelling.differing.keys() == CORRECTED.get(release.name, {}).keys(), retelling.differing
    campaign.save()
    assert old_game.table == present
    actions = {place for place, takes in schema.items() if place.startswith("do/") and "." not in place and takes}
    assert {f"do/{kind}" for kind in retelling.kinds} >= actions


def test_its_entries_can_be_corrected_and_undone(old_game, release):
    game, schema = old_game, read_schema(release)
    present = game.table
    game.do("correct", entry=log.correctable(game.campaign).exclude(kind=AMEND).first().pk)
    assert game.last.kind == AMEND
    assert as_released(game.table, "table", schema) == as_released(present, "table", schema)
    game.do("undo")
    assert game.table == present

    corrected = set()
    while entry := game.last:
        before = game.table
        rolls = [] if entry.number in CORRECTED.get(release.name, {}) else rolls_of(entry)
        if rolls and entry in log.correctable(game.campaign):
            game.do("correct", entry=entry.pk, roll=rolls[0].key, total=rolls[0].total + 7)
            entry.refresh_from_db()
            assert rolls_of(entry)[0].total == rolls[0].total + 7
            game.do("undo")
            assert game.table == before
            corrected.add(entry.kind)
        game.do("undo")
    assert {"attack", "start"} <= corrected


def rolls_of(entry):
    return [roll for beat in log.read_story(entry) for roll in beat.rolls]
