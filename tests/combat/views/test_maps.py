"""Maps from upload to campaign file, and every byte of one that players can fetch."""

import json
import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from PIL import Image, ImageChops

from campaign.maps.library import maps_of
from combat.demo import create_demo
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.encounters import copy_encounter, read_fight
from combat.storage.file_rows import UnreadableCampaign
from combat.storage.rows import load_table
from combat.viewers import Viewer
from rules.core.obstacles import in_the_way
from tests.game import Game, script_dice
from tests.pictures import saved, universal_vtt

FLOOR, SECRET = (40, 200, 40), (255, 0, 255)
# 36 by 18 m. The vault is its right half, behind a wall with a door, and has a wall of its own.
WALLS = [[(12, 0), (12, 5)], [(12, 7), (12, 12)], [(12, 3), (21.22, 3)], [(2, 1), (4, 1)]]
DOOR, IN_THE_VAULT = "18 7.5 18 10.5", "31.83"
SPOTS = [(level, column, row) for level in range(4) for column in range(4 >> level or 1) for row in range(2)]


def drop(client, campaign, content, name="Vault.dd2vtt"):
    return client.post(f"/gm/{campaign.pk}/maps", {"file": SimpleUploadedFile(name, content)})


@pytest.fixture
def vault(game, gm_client):
    picture = Image.new("RGB", (1200, 600), FLOOR)
    picture.paste(SECRET, (603, 0, 1200, 600))
    file = universal_vtt(saved(picture), squares=(24, 12), walls=WALLS, doors=[((12, 5), (12, 7), True)])
    added = drop(gm_client, game.campaign, file).json()["map"]
    game.do("use-map", map=added, fogged=True)
    return added


@pytest.fixture(params=["phone", "screen"])
def player(request, game, phone_client, vault):
    """Gives the page, and each tile that answers."""
    if request.param == "phone":
        client, home = phone_client(game.seat("Dex Marrow")), f"/seat/{game.campaign.pk}/"
    else:
        client, home = Client(), f"/screen/{game.campaign.screen_token}/"

    def fetch(map_id=vault):
        answers = {spot: client.get(f"{home}picture/{map_id}/{'/'.join(map(str, spot))}") for spot in SPOTS}
        return client.get(home).text, {spot: each for spot, each in answers.items() if each.status_code != 404}

    return fetch


def shows(tiles, colour):
    """Whether any pixel leans towards it. The fog's own colour is a near grey."""

    def leans(tile):
        red, green, _ = Image.open(BytesIO(tile.content)).split()
        more = ImageChops.subtract(red, green) if colour == SECRET else ImageChops.subtract(green, red)
        return more.getextrema()[1] > 40

    return {spot for spot, tile in tiles.items() if leans(tile)}


def test_players_get_no_pixel_wall_or_foe_from_under_the_fog(game, player, vault):
    assert player()[1] == {}
    game.do("start")
    page, tiles = player()
    assert shows(tiles, FLOOR) == tiles.keys() >= {(0, 1, 0), (1, 0, 0), (2, 0, 0)}
    assert (shows(tiles, SECRET), (0, 2, 0) in tiles) == (set(), False)
    assert (IN_THE_VAULT in page, "droid" in page, DOOR in page, "M3 1.5 6 1.5" in page) == (False, False, True, True)
    # The wall is sent unbroken where the vault's own meets it.
    assert re.search(r"M18 0 18 7.5", page)
    assert IN_THE_VAULT in game.regions()["walls"]

    game.do("door", door=DOOR, open=True)
    page, tiles = player()
    assert shows(tiles, SECRET) >= {(0, 2, 0), (2, 0, 0)}
    assert "Heavy droid" in page

    game.do("undo")
    page, tiles = player()
    assert (shows(tiles, SECRET), game.id("Heavy droid") in page, IN_THE_VAULT in page) == (set(), False, False)


def test_nothing_that_the_gm_does_under_the_fog_reaches_players(game, vault):
    viewers = game.seat("Dex Marrow"), Viewer("screen", game.campaign)
    game.do("start")
    before = [game.regions(viewer) for viewer in viewers]
    game.do("add", actors=game.template("Trooper"), new_side="Guards", count=2)
    game.do("add", actors=game.template("Swoop"), side="Guards")
    game.do("board", "Trooper 1", craft=game.id("Swoop"), free=True)
    game.do("place", "Heavy droid", x=30, y=3)
    game.do("walls", walls="18 15 25 15", doors="25 15 27 15", low="20 2 22 2")
    game.do("area", condition="gas", x=20, y=12, radius=5)
    game.do("harm", "Heavy droid", damage="9D")
    game.do("undo")
    for viewer, regions in zip(viewers, before, strict=True):
        for name, html in game.regions(viewer).items():
            assert html == regions[name], name


def test_an_island_of_fog_is_cut_out_and_a_stale_cut_is_not_cached(game, player):
    game.do("fog", mode="painted")
    game.do("paint-fog", everywhere=True)
    game.do("start")
    assert {each["Cache-Control"] for each in player()[1].values()} == {"private, max-age=31536000, immutable"}
    game.do("paint-fog", points=[22, 4, 28, 10], cover=True)
    game.do("paint-fog", points=[24, 6, 26, 8])
    tile = player()[1][0, 1, 0]
    reds = [Image.open(BytesIO(tile.content)).getpixel((x * 100 // 3 - 512, 233))[0] > 128 for x in (21, 23, 25, 27)]
    assert (reds, tile["Cache-Control"]) == ([True, False, True, False], "no-store")


def test_players_get_only_the_picture_that_is_in_play(game, player):
    game.do("fog", mode="off")
    game.do("start")
    assert (len(player()[1]), player(game.campaign.maps.get(name="Landing pad").pk)[1]) == (9, {})
    game.do("map", shown=False)
    assert player()[1] == {}


def test_a_maps_scale_follows_undo_and_its_walls_are_kept_for_the_next_encounter(game, gm_client, vault):
    home, row = f"/gm/{game.campaign.pk}/maps", game.campaign.maps.filter(pk=vault)
    game.do("scale-picture", squares=24, metres=3)
    assert row.get().metres == 72
    game.do("undo")
    assert (row.get().metres, "Keep these walls" in gm_client.get(home).text) == (36, False)
    game.do("walls", low=["1 1 2 2"])
    assert "Keep these walls" in gm_client.get(home).text
    assert "Keep these walls" not in gm_client.post(home, {"map": vault, "keep": "true"}).text
    other = game.campaign.encounters.get(name__contains="blockade")
    game.do("use-map", map=vault, encounter=other.pk)
    assert load_table(game.campaign, other.pk).walls == game.table.walls


def test_a_map_in_use_is_not_deleted_and_a_bad_file_is_refused(game, gm_client, vault):
    home = f"/gm/{game.campaign.pk}/maps"
    assert "Ambush at the landing pad first" in gm_client.post(home, {"map": vault, "delete": "true"}).text
    game.do("picture")
    assert "&lt;b&gt;" in gm_client.post(home, {"map": vault, "name": "<b>\0"}).text
    assert "is deleted" in gm_client.post(home, {"map": vault, "delete": "true"}).text
    assert "&lt;b&gt;" not in gm_client.get(home).text
    assert "PNG, JPEG, WebP" in drop(gm_client, game.campaign, b"%PDF-1.4", "map.pdf").json()["refusal"]
    assert maps_of(game.campaign.pk).count() == 2


def test_keeping_walls_renaming_and_deleting_are_undone_and_outlast_a_correction(game, gm, gm_client, vault):
    def shelved(campaign=game.campaign):
        return [(row.name, len(row.walls)) for row in maps_of(campaign.pk).filter(width=1200)]

    home = f"/gm/{game.campaign.pk}/maps"
    game.do("fog", mode="off")
    game.start().do("walls", low=["1 1 2 2"])
    drawn = game.last
    gm_client.post(home, {"map": vault, "keep": "true"})
    gm_client.post(home, {"map": vault, "name": "Bank"})
    game.do("correct", entry=drawn.pk, strike=True)
    game.do("picture")
    gm_client.post(home, {"map": vault, "delete": "true"})
    restored = Game(restore_campaign(gm=gm, content=export_campaign(game.campaign.pk)), game.dice)
    restored.do("undo")
    assert (shelved(), shelved(restored.campaign)) == ([], [("Bank", 6)])
    for expected in ("Bank", 6), ("Bank", 6), ("Bank", 6), ("Vault", 6), ("Vault", 5):
        game.do("undo")
        assert shelved() == [expected]
    game.do("redo")
    assert shelved() == [("Vault", 6)]


def test_a_deleted_map_is_cleared_away_a_day_later(game):
    pad, field = game.campaign.maps.all()
    game.do("change-map", map=pad.pk, delete=True)
    game.campaign.maps.filter(pk=pad.pk).update(deleted=timezone.now() - timedelta(hours=25))
    game.do("change-map", map=field.pk, delete=True)
    assert list(game.campaign.maps.all()) == [field]


def test_players_are_not_sent_a_door_that_opens_where_they_cannot_see(game, vault):
    seat = game.seat("Dex Marrow")
    game.do("start")
    game.do("walls", walls="16 0 16 18")
    before = game.regions(seat)
    game.do("door", door=DOOR, open=True)
    assert ("door shut" in before["doors"], game.regions(seat)) == (True, before)


def test_the_demos_maps_wait_on_its_encounters_until_the_map_is_turned_on(other_gm, monkeypatch):
    game = Game(create_demo(gm=other_gm), script_dice(monkeypatch))
    seat = game.seat("Dex Marrow")
    for later in None, game.campaign.encounters.get(name__contains="blockade"):
        if later:
            game.do("open-encounter", encounter=later.pk)
        game.do("start")
        assert not any(game.regions(seat)[region] for region in ("map", "map-picture", "walls", "doors"))
        game.do("map")
        table, dex = game.table, game.id("Dex Marrow")
        assert table.fight.picture.map in game.regions(seat)["map-picture"]
        assert not any(in_the_way(table, table.position(dex), table.position(who)) for who in table.fight.combatants)


def test_maps_and_fog_travel_in_a_campaign_file_and_to_a_copy(game, gm, vault):
    game.do("paint-fog", points=[20, 1, 22, 3])
    prepared = game.table.fight.fog.lifted
    game.do("start")
    file, before = export_campaign(game.campaign.pk), game.table
    restored = restore_campaign(gm=gm, content=file)
    table = load_table(restored, restored.encounter_id)
    assert (table.fight.fog, table.walls) == (before.fight.fog, before.walls)

    def tiles(row):
        return [bytes(tile.webp) for tile in row.tiles.order_by("level", "column", "row")]

    assert tiles(restored.maps.get(pk=table.fight.picture.map)) == tiles(game.campaign.maps.get(pk=vault))
    copy = read_fight(copy_encounter(encounter=game.campaign.encounters.get(pk=before.fight.id)))
    assert (copy.picture, copy.fog.lifted) == (before.fight.picture, prepared)
    damaged = json.loads(file)
    damaged["tables"]["map_tiles"][0]["webp"] = "PHN2Zz4="
    with pytest.raises(UnreadableCampaign, match="not a whole WebP"):
        restore_campaign(gm=gm, content=json.dumps(damaged).encode())


def test_a_sliver_of_a_picture_under_the_wrong_grid_still_plays(game, gm_client):
    file = universal_vtt(saved(Image.new("RGB", (2000, 1))), squares=(1, 9000), walls=[[(0, 0), (0, 8000), (1, 8000)]])
    game.do("use-map", map=drop(gm_client, game.campaign, file).json()["map"], fogged=True)
    table = game.table
    assert (list(table.walls), len({table.position(who) for who in table.fight.combatants})) == (["0 0 0 1.5"], 11)
