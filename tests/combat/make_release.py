"""Writes this version's fixtures: `scripts/test sqlite tests/combat/make_release.py`. No other run collects it."""

from importlib.metadata import version

from django.core.management import call_command

from combat.models import Status
from combat.storage import unit_of_work
from combat.storage.campaign_file import export_campaign
from tests.combat.random_commands import KINDS
from tests.combat.random_play import RandomPlay
from tests.combat.stored_schema import schema_now, write_schema
from tests.scripted import ScriptedDice
from tests.services import ROOT


def test_make_release(transactional_db, game, gm_client, phone_client, monkeypatch):
    """Every kind of command is in the log, and the table is left in mid-question."""
    folder = ROOT / "tests/fixtures/releases" / version("wilddie")
    assert not folder.exists(), "A release's fixtures never change. Raise the version first."
    dice = ScriptedDice(seed="release")
    monkeypatch.setattr(unit_of_work, "new_dice", lambda: dice)
    play = RandomPlay(game, gm_client, phone_client, preset="house", seed="release")
    play.carry_out_every_kind()
    assert sorted(play.done) == KINDS
    while game.campaign.entries.filter(status=Status.DONE).count() < 100 or not game.campaign.pending.exists():
        play.step()
    folder.mkdir(parents=True)
    call_command("backup", folder / "backup.sqlite3")
    (folder / "campaign.json").write_bytes(export_campaign(game.campaign.pk))
    write_schema(folder, schema_now())
