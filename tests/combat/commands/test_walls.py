"""Walls through the real commands: their own row, undo, copies and the campaign file."""

import re

import pytest

from combat.models import Encounter, Layout
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.encounters import copy_encounter
from combat.storage.rows import load_table
from combat.viewers import Viewer
from rules.base.refusal import Refusal

DOOR = "10 -1 10 1"


def kinds(table):
    return {key: wall.kind for key, wall in table.walls.items()}


def test_walls_are_drawn_erased_replaced_and_undone(game):
    game.do("walls", walls=["10 5 10 -5", "0 0 0 0"], doors="10 5 10 7.004")
    drawn = {"10 -5 10 5": "wall", "10 5 10 7": "door"}
    assert kinds(game.table) == drawn
    game.do("walls", erase="10 -5 10 5", low="1 1 2 2")
    assert kinds(game.table) == {"10 5 10 7": "door", "1 1 2 2": "low"}
    game.do("walls", replace=True)
    assert not Layout.objects.exists()
    game.do("undo")
    game.do("undo")
    assert kinds(game.table) == drawn


def test_walls_travel_in_a_copy_and_in_the_campaign_file(game):
    game.do("walls", walls="10 -5 10 5", doors="10 5 10 7")
    copy = copy_encounter(encounter=Encounter.objects.get(pk=game.campaign.encounter_id))
    assert load_table(game.campaign, copy.pk).walls == game.table.walls
    restored = restore_campaign(gm=game.campaign.gm, content=export_campaign(game.campaign.pk))
    assert load_table(restored, restored.encounter_id).walls == game.table.walls


@pytest.mark.parametrize("text", ["1 2 3", "a b c d", "0 0 nan 1", "0 0 1e9 1", "0 0 inf 1"])
def test_a_wall_that_is_not_one_is_refused(game, text):
    with pytest.raises(Refusal, match="four numbers"):
        game.do("walls", walls=text)


def test_a_map_holds_5000_segments(game):
    game.do("walls", walls=[f"{x} 50 {x} 51" for x in range(5000)])
    with pytest.raises(Refusal, match="at most 5,000 wall segments, and that would make 5,001"):
        game.do("walls", doors="0 0 1 1")


@pytest.fixture
def walled(game):
    """Sergeant Flint is about to act. He stands at a shut door, and the heavy droid is behind it."""
    game.start().do("map")
    game.skip_to("Sergeant Flint")
    game.do("place", "Sergeant Flint", x=8, y=0)
    game.do("walls", walls=["10 -20 10 -1", "10 1 10 20"], doors=DOOR)
    return game


def changed(game, viewer, deed):
    before = game.regions(viewer)
    deed()
    return {name for name, html in game.regions(viewer).items() if html != before[name]}


def test_a_push_sends_the_walls_again_only_if_they_have_changed(walled):
    seat, drawn = walled.seat("Sergeant Flint"), {"walls", "doors"}
    assert changed(walled, seat, lambda: walled.do("place", "Dex Marrow", x=1, y=1)) & drawn == set()
    assert changed(walled, seat, lambda: walled.do("door", "Sergeant Flint", door=DOOR, by=seat)) & drawn == {"doors"}
    assert changed(walled, seat, lambda: walled.do("walls", low="1 1 2 2")) & drawn == {"walls"}


def test_players_are_not_told_of_a_lock_or_of_a_map_that_is_being_prepared(game):
    seat = game.seat("Dex Marrow")
    game.do("map")
    game.do("walls", doors=DOOR, walls="1 1 2 2")
    game.do("override-door", door=DOOR, locked=True)
    game.do("area", condition="gas")
    game.do("ping", x=1, y=1)
    assert [game.regions(seat)[name] for name in ("walls", "doors", "areas", "pings")] == [""] * 4
    with pytest.raises(Refusal, match="not in play"):
        game.do("ping", x=1, y=1, by=seat)
    game.start()
    assert "locked" in game.regions()["doors"]
    assert "Metal door: shut" in game.regions(seat)["doors"]
    assert "locked" not in "".join(game.regions(seat).values()).lower()


def test_an_area_behind_a_wall_is_not_sent_until_the_fog_lifts_from_it(walled):
    seat = walled.seat("Sergeant Flint")
    walled.do("walls", walls=["10 -20 30 -20", "30 -20 30 20", "10 20 30 20"])
    walled.do("fog", mode="sight")
    walled.do("area", condition="open-flame", x=12, y=0, radius=4)
    assert "Open flame" not in "".join(walled.regions(seat).values())
    walled.do("door", door=DOOR)
    assert "Open flame" in walled.regions(seat)["areas"]


def test_a_shot_through_a_door_takes_a_point_and_is_corrected_and_undone(walled, gm_client):
    seat, start = walled.seat("Sergeant Flint"), walled.table
    walled.dice.queue("attack", 20)
    walled.dice.queue("damage", 40, 5)
    walled.attack("Sergeant Flint", "Heavy droid", band="", by=seat)
    shot = walled.last
    assert "destroyed" in walled.regions(seat)["doors"]
    assert "Metal door" in gm_client.get(f"/gm/{walled.campaign.pk}/entry/{shot.pk}").text
    walled.do("spend-point", entry=shot.pk, roll=f"{walled.id('Sergeant Flint')}/attack/0", by=seat)
    walled.do("correct", entry=shot.pk, ignore_walls=True)
    assert walled.table.door(DOOR).shut
    for _ in range(3):
        walled.do("undo")
    assert walled.table == start


def test_a_door_is_among_the_targets_with_its_odds(walled, gm_client):
    door = "door:10,-1,10,1"
    assert door in walled.regions()["stage"]
    asked = {"who": walled.id("Sergeant Flint"), "weapon": walled["Sergeant Flint"].weapons[0].id, "targets": door}
    odds = gm_client.get(f"/gm/{walled.campaign.pk}/preview", asked).text
    assert "Lightly damaged" in odds
    assert "2 m · point-blank" in odds
    walled.do("attack", actions=2, **asked)
    assert re.search(f'value="{door}"\\s+checked', walled.regions()["stage"])
    assert "The door" in gm_client.get(f"/gm/{walled.campaign.pk}/entry/{walled.last.pk}").text


def test_the_target_on_offer_is_one_that_no_wall_hides(walled):
    walled.do("place", "Battle droid 4", x=-30, y=0)
    assert re.search(f'value="{walled.id("Battle droid 4")}"\\s+checked', walled.regions()["stage"])


def test_a_ping_reaches_everyone_and_is_no_step(walled):
    seat = walled.seat("Dex Marrow")
    walled.do("undo")
    logged = walled.last
    walled.do("ping", x=3, y=4, by=seat)
    for viewer in (None, walled.seat("Vessa Orin"), Viewer("screen", walled.campaign)):
        assert 'data-at="3.0 4.0">Dex Marrow' in walled.regions(viewer)["pings"]
    assert walled.last == logged
    walled.do("redo")
    assert DOOR in walled.table.walls
