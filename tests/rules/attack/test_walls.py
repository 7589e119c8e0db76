"""Walls, doors and low cover against shots, sprays and blasts. Vessa stands at (0, 0), and the droid at (40, 0)."""

import pytest

from rules.attack.forecast import forecast
from rules.state.health import Wear
from rules.state.powers import Special
from rules.state.results import MISS
from tests.rules.kit import BLADE, GRENADE, PUSH, REPEATER
from tests.rules.tabletop import droid, refused, vessa
from tests.rules.witnesses import attack

DOOR = "39 -1 39 1"
AS_A_TARGET = "door:39,-1,39,1"


@pytest.fixture
def table(table):
    table.put(vessa=(0, 0), droid=(40, 0))
    return table


def shoot(table, rolls=None, target=droid, **fields):
    return table.shoot(vessa, target, None, rolls, **fields)


def cover_in(played):
    return [roll.pool.size for roll in played.rolls("cover")]


@pytest.mark.parametrize(
    ("drawn", "dice", "reason"),
    [
        ({"walls": ["39 0.45 39 5"]}, [], ""),
        ({"walls": ["39 0.25 39 5"]}, ["1D"], "a quarter behind a wall"),
        ({"walls": ["39 0 39 5"]}, ["2D"], "half behind a wall"),
        ({"walls": ["39 -0.25 39 5"]}, ["4D"], "three quarters behind a wall"),
        ({"walls": ["39 -5 39 -0.1", "39 0.1 39 5"]}, ["4D"], "three quarters behind a wall"),
        ({"doors": ["39 0 39 5"]}, ["2D"], "half behind a shut door"),
        ({"low": ["39 -5 39 5"]}, ["2D"], "half behind low cover"),
        ({"low": ["39 0 39 5"]}, ["1D"], "a quarter behind low cover"),
        ({"low": ["39 -5 39 5"], "walls": ["38 0 38 5"]}, ["4D"], "three quarters behind a wall"),
        ({"low": ["30 -5 30 5"]}, [], ""),
        ({"low": ["1 -5 1 5"]}, [], ""),
        ({"walls": ["41 -5 41 5"]}, [], ""),
        ({"walls": ["-5 0.2 45 0.2"]}, [], ""),
        ({"walls": ["1 0 1 5"]}, [], ""),
        ({"walls": ["0 -5 0 5", "40 -5 40 5"]}, [], ""),
    ],
    ids=lambda each: str(each) if isinstance(each, dict) else "",
)
def test_cover_follows_from_how_much_is_masked(table, drawn, dice, reason):
    table.send("walls", **drawn)
    played = shoot(table, by_gm=False)
    assert cover_in(played) == dice
    assert (f"cover ({reason})" in played.roll("attack").note) == bool(reason)


def test_low_cover_hides_more_of_someone_who_is_down_behind_it(table):
    table.send("walls", low=["39 -5 39 5"])
    table.do("mark", droid, prone=True)
    assert cover_in(shoot(table)) == ["4D"]


@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({"cover": 1}, ["1D"]),
        ({"ignore_walls": True}, []),
        ({"cover": 1, "by_gm": False}, ["2D"]),
        ({"cover": 4, "by_gm": False}, ["4D"]),
    ],
)
def test_the_gm_overrules_the_map_and_a_player_can_only_add(table, fields, dice):
    table.send("walls", walls=["39 0 39 5"])
    assert cover_in(shoot(table, **fields)) == dice


def test_a_wall_stops_a_players_shot_and_the_gm_is_warned(table):
    table.send("walls", walls=["20 -5 20 5"])
    with refused("Droid is wholly behind a wall, and cannot be hit from here"):
        shoot(table, by_gm=False)
    with refused("Only the GM"):
        shoot(table, by_gm=False, ignore_walls=True)
    played = shoot(table)
    assert "Warning: Droid is wholly behind a wall" in played.notes
    assert cover_in(played) == ["4D"]


def test_walls_count_only_while_the_map_is_in_play(table):
    table.send("walls", walls=["20 -5 20 5"])
    table.send("map", shown=False)
    assert cover_in(table.shoot(vessa, droid, by_gm=False)) == []


def test_no_blow_goes_through_a_wall(table):
    table.put(vessa=(38, 0))
    table.send("walls", walls=[DOOR])
    table.give(vessa, weapons=[BLADE])
    with refused("Droid is wholly behind a wall"):
        table.strike(vessa, droid, by_gm=False)


def test_through_door_on_the_map(table):
    table.send("walls", doors=["39 0 39 2"])
    played = shoot(table, 18, damage=[20, 12], resists=[9, 10], also={"cover": 7})
    assert played.target_number == 22
    assert [roll.pool.size for roll in played.rolls("damage")] == ["5D", "3D"]
    assert table.state.door("39 0 39 2").wear is Wear.HEAVILY_DAMAGED
    assert set(table.state.actors) == set(table.state.fight.combatants) == {vessa, droid}


def test_every_hit_on_someone_behind_a_shut_door_must_go_through_it(table):
    table.send("walls", doors=[DOOR])
    stopped = shoot(table, 30, damage=5, resists=9, by_gm=False, actions=3)
    assert (stopped.result, table.wound(droid)) == (MISS.text, "healthy")
    through = shoot(table, 15, damage=[40, 15], resists=[9, 10], by_gm=False)
    assert through.result == "Wounded"
    assert not table.state.door(DOOR).shut
    assert len(shoot(table, 15, by_gm=False).rolls("damage")) == 1


def test_the_odds_behind_a_shut_door_are_those_of_getting_through_it(table):
    def harmed():
        before = table.state
        _, planned, shot = attack(table)
        table.state = before
        told = forecast(planned, shot)
        assert sum(chance for _, chance in told.results) == pytest.approx(1)
        return told.hit, 1 - dict(told.results)[MISS]

    hit, in_the_open = harmed()
    table.send("walls", doors=[DOOR])
    shares = []
    for body in "1D", "3D", "30D":
        table.send("override-door", door=DOOR, body=body)
        assert harmed()[0] == hit
        shares.append(harmed()[1] / in_the_open)
    assert 1 > shares[0] > shares[1] > 0.5 > 0.001 > shares[2]


def test_two_shut_doors_stop_a_shot(table):
    table.send("walls", doors=[DOOR, "20 -2 20 2"])
    with refused("wholly behind two shut doors"):
        shoot(table, by_gm=False)


def test_a_door_is_a_target_and_keeps_its_damage_until_a_reset(table):
    table.send("walls", doors=[DOOR])
    table.send("override-door", door=DOOR, body="6D")
    played = shoot(table, 15, AS_A_TARGET, damage=14, resists=10, by_gm=False)
    assert played.dice("resistance") == "6D"
    assert "Blast door" in played.story[0].text
    assert table.state.door(DOOR).wear is Wear.LIGHTLY_DAMAGED
    table.send("reset")
    assert table.state.door(DOOR).wear is Wear.UNDAMAGED


@pytest.mark.parametrize("target", [AS_A_TARGET, "door:1,2,3,4", "door:"])
def test_a_door_out_of_sight_is_as_one_that_is_not_there(table, target):
    table.send("walls", doors=[DOOR], walls=["20 -5 20 5"])
    with refused("Choose someone who is at the table"):
        shoot(table, target=target, by_gm=False)


def test_a_spray_leaves_out_whoever_a_wall_hides(table):
    table.give(vessa, weapons=[REPEATER])
    table.add("open", at=(40, -3))
    table.add("hidden", at=(40, 3))
    table.add("closer", at=(20, 1.5))
    table.send("walls", walls=["19 0.7 19 5"])
    played = shoot(table, mode="spray", by_gm=False)
    assert len(played.rolls("attack")) == 2
    assert "Hidden" not in str(played.story)


def test_those_of_a_squad_with_no_line_keep_their_turn(table):
    for name, y in ("one", -10), ("two", 10), ("three", -12):
        table.add(name, squad="Guards", at=(20, y))
    table.send("walls", walls=["10 2 10 9"])
    played = table.shoot("one", vessa, None, [3, 3], mode="squad")
    assert [roll.who for roll in played.rolls("attack")] == ["one", "three"]
    assert not table.state.turn("two").ended
    with refused("None of them has a clear line"):
        table.shoot("two", vessa, None, mode="squad")


@pytest.fixture
def grenadier(table):
    table.give(vessa, weapons=[GRENADE])
    table.put(vessa=(28, 0))
    return table


@pytest.mark.parametrize(("kind", "caught"), [("walls", 0), ("doors", 0), ("low", 1)])
def test_a_blast_stops_at_a_wall_and_goes_over_low_cover(grenadier, kind, caught):
    grenadier.send("walls", **{kind: [DOOR]})
    played = shoot(grenadier, 30, [], x=38.5, y=0, by_gm=False)
    assert sum("catches Droid" in beat.text for beat in played.story) == caught


@pytest.mark.parametrize(("fog", "told"), [("off", True), ("painted", False)])
def test_a_blast_harms_a_door_beside_it_and_one_under_the_fog_in_secret(grenadier, fog, told):
    grenadier.put(vessa=(25, 0))
    beyond = "39.5 -1 39.5 1"
    grenadier.send("walls", doors=[DOOR, beyond, "28 1 28 9"])
    if fog != "off":
        grenadier.send("fog", mode=fog)
    played = shoot(grenadier, 30, [], x=38, y=0, damage=40, resists=9, by_gm=False)
    assert {key: door.wear for key, door in grenadier.state.fight.doors.items()} == {DOOR: Wear.DESTROYED}
    assert any("door" in beat.text for beat in played.story if not beat.secret) == told
    assert grenadier.wound(droid) == "healthy"


def test_a_throw_finds_a_wall_under_painted_fog_by_hitting_it(grenadier):
    grenadier.send("walls", walls=["35 -5 35 5"])
    grenadier.send("fog", mode="painted")
    shoot(grenadier, 30, [], x=38, y=0, by_gm=False)
    assert grenadier.state.fight.blast.centre == (34.7, 0)


def test_nothing_is_thrown_through_a_wall_or_scatters_through_one(grenadier):
    grenadier.send("walls", walls=[DOOR])
    with refused("There is a wall in the way of Grenade"):
        shoot(grenadier, by_gm=False)
    played = shoot(grenadier, 3, [], x=37, y=0, also={"scatter": 5, "direction": 1})
    assert grenadier.state.fight.blast.centre == (38.7, 0)
    assert "stopped by a wall after 1.7 m" in played.notes


def test_a_grenade_at_a_door_harms_it_and_nobody_behind(grenadier):
    grenadier.send("walls", doors=[DOOR])
    shoot(grenadier, 30, AS_A_TARGET, damage=40, resists=9, by_gm=False)
    assert (grenadier.state.door(DOOR).wear, grenadier.wound(droid)) == (Wear.DESTROYED, "healthy")


def test_a_force_push_ends_at_a_wall_which_deals_its_damage(table):
    table.give(vessa, powers=[PUSH.but(special=Special.FORCE_PUSH)], alter="6D")
    table.put(vessa=(37, 0))
    table.send("walls", walls=["41 -5 41 5"])
    rolls = {"resisting": 10, "alter": 25, "damage": 15, "resistance": 10}
    table.act("power", vessa, power="push", target=droid, rolls=rolls)
    assert (table.state.position(droid), table.wound(droid)) == ((40.7, 0), "wounded")


def test_a_wall_stops_a_players_force_push_and_warns_the_gm(table):
    table.give(vessa, powers=[PUSH.but(special=Special.FORCE_PUSH)], alter="6D")
    table.send("walls", walls=["20 -5 20 5"])
    with refused("wholly behind a wall, where .* cannot reach"):
        table.act("power", vessa, power="push", target=droid, by_gm=False)
    assert "Warning: Droid is wholly behind a wall" in table.act("power", vessa, power="push", target=droid).notes
