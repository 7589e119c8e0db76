"""What each release saved opens whole, and can be played on."""

import json
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command

from campaign.db.sheets import read_sheets
from campaign.models import Campaign, Seat
from combat.models import LOG_FORMAT, Status
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.log import read_story
from combat.storage.rows import load_table
from rules.base.space import parse_ranges, write_ranges
from tests.game import Game, script_dice
from tests.releases import EVERY_RELEASE, campaign_file, copy_of_backup, saved_tables
from tests.services import wilddie


@pytest.fixture(params=EVERY_RELEASE, ids=lambda path: path.name)
def release(request, transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return request.param


def tables(campaign):
    return json.loads(export_campaign(campaign.pk))["tables"]


def as_first_saved(now):
    """Release 0.1.0 had a character's items as text."""
    for row in now["characters"]:
        listed = [item["name"] for item in now["items"] if item["character_id"] == row["id"]]
        row["gear"] = ", ".join(listed) + row["gear"]
    return {name: [*map(as_text, rows)] for name, rows in now.items()}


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


def test_its_backup_keeps_every_value(release, client, monkeypatch, tmp_path):
    backup = copy_of_backup(release, tmp_path / "backup")
    call_command("restore", backup)
    campaign, before = Campaign.objects.get(), saved_tables(release)
    now = as_first_saved(tables(campaign)) if release.name == "0.1.0" else tables(campaign)
    for name, rows in before.items():
        kept = [{column: row[column] for column in rows[0]} for row in now[name]]
        assert len(kept) == len(rows)
        assert [row for row in rows if row not in kept] == []
    assert campaign.seats.count() == counted(backup)[Seat._meta.db_table] > 1
    plays_on(Game(campaign, script_dice(monkeypatch)), client, before)


@pytest.mark.parametrize("folder", EVERY_RELEASE, ids=lambda path: path.name)
def test_its_database_is_brought_up_to_date_where_it_lies(folder, tmp_path):
    live = copy_of_backup(folder, tmp_path / "wilddie.sqlite3")
    before = counted(live)
    assert wilddie(tmp_path, "migrate", "--check").returncode == 0
    assert counted(live).items() >= before.items()


def counted(path):
    """The rows of each of Wild Die's own tables."""
    with closing(sqlite3.connect(path)) as file:
        names = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ours = [name for (name,) in names if name.startswith(("campaign_", "combat_"))]
        return {name: file.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in ours}


def test_its_campaign_file_keeps_every_row(release, gm, client, monkeypatch):
    campaign = restore_campaign(gm=gm, content=campaign_file(release).read_bytes())
    before, now = saved_tables(release), tables(campaign)
    assert {name: len(now[name]) for name in before} == {name: len(rows) for name, rows in before.items()}
    plays_on(Game(campaign, script_dice(monkeypatch)), client, before)


def check_the_evening(game, client):
    """What make_release.py has left standing since 0.2.0."""
    campaign, table, home = game.campaign, game.table, f"/gm/{game.campaign.pk}/"
    vessa = campaign.character_set.get(name__startswith="Vessa Orin")
    assert [rule.name for rule in table.house_rules][::3] == ["Boost points", "Keep your head down"]
    ledger = client.get(f"{home}actor/{vessa.pk}/ledger").text
    assert [words for words in ("Changed on the sheet by the GM", "wimming", "Glow rod") if words not in ledger] == []
    assert client.get(f"{home}portrait/{vessa.portrait_id}").content.startswith(b"\xff\xd8")
    assert "Unit 10" in game.regions()["inbox"]
    assert (table.fight.fog.on, bool(table.fight.fog.lifted), bool(table.walls)) == (True, True, True)
    tile = f"picture/{table.fight.picture.map}/0/0/0"
    whole, fogged = (client.get(place + tile).content for place in (home, f"/screen/{campaign.screen_token}/"))
    assert (whole[:4], whole != fogged) == (b"RIFF", True)
    chase, blockade = (campaign.encounters.get(name__contains=name).pk for name in ("canyon", "blockade"))
    assert load_table(campaign, chase).fight.terrain.chase.escape == 600
    stations = {place.station for place in load_table(campaign, blockade).fight.combatants.values()}
    assert stations >= {"pilot", "gunner", "shields"}


def plays_on(game, client, before):
    campaign = game.campaign
    client.force_login(campaign.gm)
    if "items" in before:
        check_the_evening(game, client)
    else:
        check_craft(campaign)
        listed = [item.name for row in campaign.character_set.filter(gear="") for item in row.items.all()]
        assert listed == [row["gear"] for row in before["characters"] if row["gear"]]
    told = [[beat["text"] for beat in row["story"]] for row in sorted(before["log"], key=lambda row: row["number"])]
    assert [[beat.text for beat in read_story(entry)] for entry in campaign.entries.all()] == told
    assert len(read_sheets([row.pk for row in campaign.character_set.all()])) == len(before["characters"])
    for path in (f"/gm/{campaign.pk}/", f"/gm/{campaign.pk}/log.md", "/admin/campaign/character/"):
        assert client.get(path, follow=True).status_code == 200

    assert campaign.pending.exists()
    while pending := campaign.pending.first():
        game.do("answer-all", pending=pending.pk)
    assert campaign.entries.count() > len(told)
    # Undo refuses any step whose changes are not exactly what the rows hold.
    while campaign.entries.filter(status=Status.DONE, format=LOG_FORMAT).exists():
        game.do("undo")
