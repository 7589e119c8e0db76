"""What each release saved opens whole, and can be played on."""

import json

import pytest
from django.core.management import call_command

from campaign.db.sheets import read_sheets
from campaign.models import Campaign
from combat.models import LOG_FORMAT, Status
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.log import read_story
from rules.base.space import parse_ranges, write_ranges
from tests.game import Game, script_dice
from tests.services import ROOT


@pytest.fixture(params=sorted((ROOT / "tests/fixtures/releases").iterdir()), ids=lambda path: path.name)
def release(request, transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return request.param


def saved(release):
    return json.loads((release / "campaign.json").read_bytes())["tables"]


def tables(campaign):
    return json.loads(export_campaign(campaign.pk))["tables"]


def as_text(row):
    """A craft's speed and a mount's ranges, as the text that they were migrated from."""
    if "space" in row:
        assert row["speed"] == ""
        return row | {"speed": f"Space {row['space']}" if row["ship"] else f"Move {row['move']}"}
    if "tractor" in row:
        return row | {"ranges": write_ranges(parse_ranges(row["ranges"]), space=False)}
    return row


def check_craft(campaign):
    fighter, swoop = (campaign.craft_set.filter(name__startswith=name).first() for name in ("Starfighter", "Swoop"))
    assert [(row.space, row.move, row.speed) for row in (fighter, swoop)] == [(8, None, ""), (None, 200, "")]
    mounts = [(mount.ranges, mount.ordnance) for row in (fighter, swoop) for mount in row.mounts.all()]
    assert mounts == [("3/12/25 units", False), ("1/3/7 units", True), ("50/100/200", False)]


def test_its_backup_keeps_every_value(release, client, monkeypatch):
    call_command("restore", release / "backup.sqlite3")
    campaign = Campaign.objects.get()
    now = tables(campaign)
    for row in now["characters"]:
        listed = [item["name"] for item in now["items"] if item["character_id"] == row["id"]]
        row["gear"] = ", ".join(listed) + row["gear"]
    for name, rows in saved(release).items():
        kept = [{column: row[column] for column in rows[0]} for row in map(as_text, now[name])]
        assert len(kept) == len(rows)
        assert [row for row in rows if row not in kept] == []
    assert campaign.seats.count() == 2
    plays_on(Game(campaign, script_dice(monkeypatch)), client, saved(release))


def test_its_campaign_file_keeps_every_row(release, gm, client, monkeypatch):
    campaign = restore_campaign(gm=gm, content=(release / "campaign.json").read_bytes())
    before, now = saved(release), tables(campaign)
    assert {name: len(now[name]) for name in before} == {name: len(rows) for name, rows in before.items()}
    plays_on(Game(campaign, script_dice(monkeypatch)), client, before)


def plays_on(game, client, before):
    campaign = game.campaign
    check_craft(campaign)
    listed = [item.name for row in campaign.character_set.filter(gear="") for item in row.items.all()]
    assert listed == [row["gear"] for row in before["characters"] if row["gear"]]
    told = [[beat["text"] for beat in row["story"]] for row in sorted(before["log"], key=lambda row: row["number"])]
    assert [[beat.text for beat in read_story(entry)] for entry in campaign.entries.all()] == told
    assert len(read_sheets([row.pk for row in campaign.character_set.all()])) == len(before["characters"])
    client.force_login(campaign.gm)
    for path in (f"/gm/{campaign.pk}/", f"/gm/{campaign.pk}/log.md", "/admin/campaign/character/"):
        assert client.get(path, follow=True).status_code == 200

    assert campaign.pending.exists()
    while pending := campaign.pending.first():
        game.do("answer-all", pending=pending.pk)
    assert campaign.entries.count() > len(told)
    # Undo refuses any step whose changes are not exactly what the rows hold.
    while campaign.entries.filter(status=Status.DONE, format=LOG_FORMAT).exists():
        game.do("undo")
