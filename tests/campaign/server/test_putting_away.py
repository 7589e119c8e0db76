"""Archiving and deleting a campaign, and finding the way to take one out or bring one in."""

import json

import pytest
from django.test import Client

from campaign.models import Campaign, Character
from campaign.server.putting_away import deleted_files
from combat.demo import create_demo
from combat.storage.campaign_file import export_campaign
from rules.base.switches import PRESETS
from rules.guide.switches import PRESET_ADVICE
from tests.game import Game, script_dice

DELETE = {"delete": "true", "sure": "on"}


@pytest.fixture
def demo(gm, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return create_demo(gm=gm)


def put_away(client, campaign, fields):
    return client.post(f"/gm/{campaign.pk}/put-away", fields, follow=True)


def rows(campaign):
    return {name: len(table) for name, table in json.loads(export_campaign(campaign.pk))["tables"].items()}


def test_an_archived_campaign_is_folded_away_and_closed_until_it_is_brought_back(demo, gm_client):
    for archived, status in ((True, 403), (False, 200)):
        home = put_away(gm_client, demo, {"archived": str(archived).lower()}).text
        assert ("Archived (1)" in home, f'href="/gm/{demo.pk}/"' in home) == (archived, not archived)
        assert Client().get(f"/join/{demo.join_code}").status_code == status


def test_a_deleted_campaign_leaves_a_copy_that_only_its_gm_can_bring_back(demo, gm, gm_client, other_gm, monkeypatch):
    game = Game(demo, script_dice(monkeypatch)).start()
    game.seat("Dex Marrow")
    game.do("roll", "Dex Marrow", skill="con", real=True)
    put_away(gm_client, demo, {"archived": "true"})
    before, home = rows(demo), put_away(gm_client, demo, DELETE).text
    ((name, path),) = deleted_files(gm).items()
    assert str(path) in home
    assert (Campaign.objects.count(), Character.objects.count()) == (0, 0)
    stranger = Client()
    stranger.force_login(other_gm)
    assert name not in stranger.get("/gm/restore").text
    assert stranger.post("/gm/restore", {"deleted": name}).status_code == 400
    assert "Outer rim sieges" in gm_client.get("/gm/restore").text
    gm_client.post("/gm/restore", {"deleted": name})
    back = gm.campaigns.get()
    assert (back.name, back.archived, rows(back)) == (demo.name, False, before)


def test_nothing_is_deleted_unasked_by_another_gm_or_without_a_copy(demo, gm_client, other_gm, tmp_path):
    stranger = Client()
    stranger.force_login(other_gm)
    assert put_away(stranger, demo, DELETE).status_code == 404
    assert "Tick the box" in put_away(gm_client, demo, {"delete": "true"}).text
    (tmp_path / "deleted").write_text("a file in the folder's way")
    assert "The copy could not be kept" in put_away(gm_client, demo, DELETE).text
    assert Campaign.objects.get() == demo


def test_things_are_where_one_would_look(demo, gm_client):
    home, settings, exchange, add = (
        gm_client.get(path).text for path in ("/", *(f"/gm/{demo.pk}/{name}" for name in ("settings", "import", "add")))
    )
    assert all(f"/gm/{demo.pk}/export" in page for page in (home, settings, exchange))
    assert all(f"/gm/{demo.pk}/put-away" in page for page in (home, settings))
    assert all("/gm/restore" in page for page in (home, exchange))
    assert "Import and export" in settings
    assert all(PRESET_ADVICE[name] in home for name in PRESETS)
    assert add.index("The party") < add.index("Templates")
