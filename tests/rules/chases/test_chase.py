"""The gap: what changes it, what it sets, and how a chase ends."""

import pytest

from rules.core.track import gap_of
from rules.state.story import headline
from tests.rules.kit import DIFFICULT, D, E
from tests.rules.tabletop import FOES, HEROES, droid, refused, vessa


def gap(track):
    return gap_of(track.state)


@pytest.mark.parametrize("mapped", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("order", [("skiff", "patrol"), ("patrol", "skiff")], ids=["chase", "chase, pursuer first"])
def test_each_move_changes_the_gap_whoever_goes_first(speeders, order, mapped):
    if mapped:
        speeders.put(skiff=(0, 0), patrol=(30, 40))
    speeders.chase(E, 300)
    assert gap(speeders) == 300
    for who in order:
        speeders.go(who, "high", 10)
    speeders.next_round()
    assert (gap(speeders), speeders.state.fight.chase.outcome) == (200, "")
    for who in order:
        speeders.go(who, "all-out", {"skiff": 10, "patrol": 15}[who])
    assert (speeders.motion("skiff").covered, speeders.motion("patrol").covered) == (200, 398 if mapped else 400)
    assert (speeders.next_round().result, gap(speeders)) == ("Caught", 0)


def test_the_log_says_what_speed_and_how_far(speeders):
    speeders.chase(E, 50)
    assert (
        headline(speeders.go("skiff", "high", 10).story).text
        == "Skiff flies at high speed: 200 m. Gap 250 m, was 50 m."
    )
    text = headline(speeders.go("patrol", "high", 10).story).text
    assert text == "Patrol flies at high speed, and draws level after 250 m. Gap 0 m, was 250 m."


def test_the_quarry_gets_away_only_once_the_pursuers_have_had_their_move(speeders):
    speeders.chase(E, 300, escape=400)
    speeders.go("skiff", "high", 10)
    speeders.go("patrol", "cruising")
    assert speeders.next_round().result != "Got away"
    speeders.go("skiff", "high", 10)
    speeders.go("patrol", "cruising")
    assert speeders.next_round().result == "Got away"
    assert speeders.do("run-on").notes == ["they get away at 800 m"]
    assert speeders.next_round().result != "Got away"


def test_with_no_gap_named_the_quarry_must_gain_two_all_out_moves_of_the_fastest_pursuer(afoot):
    assert afoot.chase(E, 30).notes == ["they get away at 110 m"]
    afoot.do("motion", vessa, gap=109)
    assert afoot.next_round().result != "Got away"
    afoot.do("motion", vessa, gap=110)
    assert afoot.next_round().result == "Got away"
    assert afoot.do("run-on").notes == ["they get away at 220 m"]


def test_the_gap_sets_a_weapon_s_range(afoot):
    afoot.chase(E, 35)
    assert afoot.shoot(vessa, droid, None, 3).target_number == 15
    afoot.go(droid, "cruising", actions=2)
    assert afoot.shoot(droid, vessa, None, 3).target_number == 10


def test_a_crew_goes_with_its_craft_and_only_its_pilot_moves_it(speeders):
    for who, station in ((vessa, "pilot"), ("kael", "gunner")):
        speeders.add(who, HEROES, starfighter_piloting="6D")
        speeders.send("board", who, craft="skiff", station=station, free=True)
    speeders.chase(E, 300)
    with refused("from the pilot station"):
        speeders.go("kael", "high")
    assert speeders.go(vessa, "high", 10, by_gm=False).dice("piloting") == "7D"
    assert speeders.state.distance("kael", "patrol") == 500
    speeders.do("board", "kael", free=True)
    assert speeders.state.distance("kael", "patrol") == 500


def test_one_action_moves_all_the_npcs_each_as_near_the_speed_as_it_can(speeders):
    for name in ("two", "three", "lurker"):
        speeders.add_speeder(name, hidden=name == "lurker")
    speeders.chase(DIFFICULT, 1000)
    speeders.going("two", "stopped")
    speeders.do("end-turn", "skiff")
    played = speeders.do("travel", "patrol", everyone=True, speed="high", rolls={"piloting": [30, 15, 22]})
    assert [speeders.motion(who).covered for who in ("patrol", "two", "three", "lurker")] == [300, 50, 50, 0]
    assert headline(played.story).text == (
        "Patrol, Two and Three fly at high speed or cautiously. Gap 700 m, was 1000 m."
    )
    assert (played.result, speeders.due) == ("Closing", "")
    speeders.next_round()
    speeders.do("end-turn", "skiff")
    speeders.do("travel", "three", everyone=True, speed="cruising", rolls={"piloting": [20, 20]})
    assert speeders.due == ""


def test_npcs_with_two_actions_can_still_fire_and_the_fallen_get_up(afoot):
    afoot.add("fallen")
    afoot.chase(E, 100)
    afoot.do("stance", "fallen", stance="prone")
    afoot.do("end-turn", vessa)
    before = afoot.state
    afoot.do("travel", droid, everyone=True, actions=2, speed="cruising")
    assert afoot.due == droid
    afoot.state = before
    afoot.do("travel", droid, everyone=True, speed="cruising")
    assert (afoot.due, afoot.place("fallen").prone) == ("", False)


def test_the_crouching_must_straighten_up_to_run_and_all_npcs_has_them_do_so(afoot):
    afoot.rules(posture=True)
    afoot.add("lurker")
    afoot.chase(E, 100)
    for who in (vessa, "lurker"):
        afoot.do("crouch", who)
    with refused("must straighten up"):
        afoot.go(vessa, "cruising")
    afoot.do("end-turn", vessa)
    afoot.do("travel", droid, everyone=True, speed="cruising")
    assert (afoot.place("lurker").crouching, afoot.motion("lurker").covered) == (False, 0)


def test_a_player_moves_only_themselves_and_sets_no_number(afoot):
    afoot.chase(E, 100)
    for fields in ({"everyone": True}, {"number": 0}, {"target": droid}):
        with refused("Only the GM"):
            afoot.go(vessa, "high", by_gm=False, **fields)


def test_the_hidden_and_the_fallen_do_not_count_in_the_gap(afoot):
    afoot.add("lurker", hidden=True)
    afoot.add("second")
    afoot.chase(E, 100)
    assert afoot.go("lurker", "high", 10).story[0].secret
    afoot.go("second", "cruising")
    assert gap(afoot) == 90
    afoot.do("override", "second", wound=5)
    assert gap(afoot) == 100


def test_the_fallen_do_not_set_off_with_the_rest(afoot):
    afoot.add("fallen")
    afoot.do("override", "fallen", wound=3)
    afoot.chase(E, 100)
    assert (afoot.motion(droid).speed, afoot.motion("fallen").speed) == ("cruising", "stopped")


def test_an_object_pursues_nobody(afoot):
    afoot.add("door", body=D("3D"), weapons=[])
    afoot.put(vessa=(50, 0), door=(45, 0), droid=(0, 0))
    afoot.terrain(E, quarry=HEROES)
    assert (gap(afoot), afoot.motion("door").speed) == (50, "stopped")


def test_a_newcomer_joins_the_back_of_their_end(afoot):
    afoot.add("second")
    afoot.chase(E, 100)
    afoot.go(droid, "high", 10)
    afoot.add("late")
    assert (afoot.state.distance("late", vessa), afoot.motion("late").speed) == (100, "cruising")


def test_the_gm_changes_the_terrain_the_gap_or_one_mover(afoot):
    afoot.add("second")
    afoot.chase(E, 100)
    afoot.go(droid, "high", 10)
    afoot.terrain(DIFFICULT, quarry=HEROES)
    assert (gap(afoot), afoot.motion(droid).speed) == (80, "high")
    afoot.chase(DIFFICULT, 30)
    assert (gap(afoot), afoot.state.distance("second", vessa)) == (30, 50)
    afoot.do("motion", "second", gap=10)
    assert gap(afoot) == 10


def test_a_gap_that_the_gm_narrows_turns_no_craft_round(speeders):
    speeders.chase(E, 300)
    speeders.chase(E, 100)
    speeders.do("motion", "patrol", gap=200)
    assert [speeders.place(who).flight.heading for who in ("skiff", "patrol")] == [90, 90]


def test_the_gap_outlasts_the_map(afoot):
    afoot.put(vessa=(0, 60), droid=(0, 0))
    afoot.terrain(E, quarry=HEROES)
    afoot.go(vessa, "cruising")
    assert afoot.place(vessa).position == (0, 70)
    afoot.do("map", shown=False)
    assert gap(afoot) == 70


def test_a_reset_brings_back_the_chase_as_it_was_prepared(afoot):
    afoot.send("terrain", quarry=HEROES, gap=40)
    afoot.go(vessa, "high", 10)
    afoot.do("clear-terrain")
    afoot.send("rename-side", side=HEROES, name="Rebels")
    afoot.send("reset")
    assert (gap(afoot), afoot.state.fight.chase.quarry, afoot.motion(vessa).speed) == (40, "Rebels", "cruising")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"gap": 10}, "Choose the side that flees"),
        ({"quarry": "Hutts", "gap": 10}, "Choose the side that flees"),
        ({"quarry": FOES}, "Give the gap"),
        ({"quarry": FOES, "gap": 50, "escape": 50}, "must be wider"),
        ({"quarry": FOES, "gap": 501, "space": True}, "at most 500 units"),
    ],
)
def test_a_chase_that_makes_no_sense_is_refused(afoot, fields, reason):
    with refused(reason):
        afoot.do("terrain", **fields)
