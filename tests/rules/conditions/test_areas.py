"""Areas on the map. Vessa stands at (0, 0), and the droid at (40, 0)."""

import pytest

from tests.rules.tabletop import droid, refused, vessa


@pytest.fixture
def table(table):
    table.put(vessa=(0, 0), droid=(40, 0))
    return table


def test_gas_is_on_whoever_is_in_it_for_as_long_as_they_are(table):
    told = table.do("area", condition="gas", radius=4)
    assert "Vessa: in an area of Gas." in [beat.text for beat in told.story if not beat.secret]
    assert (table.pool(vessa, "blaster"), table.effects(droid)) == ("2D", [])
    assert "Vessa: Gas ends." in [beat.text for beat in table.act("place", vessa, x=5, y=0).story]
    table.put(droid=(3, 0))
    assert (table.effects(vessa), table.effects(droid)) == ([], ["Gas"])


def test_fire_burns_on_entering_and_each_round_until_it_clears(table):
    burns = [len(table.do("area", condition="open-flame", rounds=2, damage="3D").rolls("damage"))]
    burns += [len(table.next_round().rolls("damage")) for _ in range(2)]
    assert burns == [1, 1, 0]
    assert (table.state.fight.areas, table.effects(vessa)) == ({}, [])


def test_darkness_counts_once_for_an_attack_within_it(table):
    table.do("area", condition="darkness", radius=50)
    assert [roll.pool.size for roll in table.shoot(vessa, droid).rolls("Darkness")] == ["4D"]


def test_flames_go_with_whoever_leaves_and_a_gms_own_condition_is_left_alone(table):
    table.do("afflict", vessa, condition="gas")
    table.do("area", condition="gas")
    table.do("area", condition="burning", rolls={"damage": 5})
    table.put(vessa=(10, 0))
    assert table.effects(vessa) == ["Gas", "Burning"]


def test_the_gm_can_spare_someone_who_stays_in_it(table):
    table.do("area", condition="gas")
    table.do("end-effect", vessa, name="Gas")
    table.next_round()
    assert table.effects(vessa) == []


def test_two_areas_of_one_condition_count_once_and_the_longer_holds(table):
    table.do("area", condition="gas", rounds=1)
    table.do("area", condition="gas", rounds=2)
    assert table.effects(vessa) == ["Gas"]
    table.next_round()
    assert table.effects(vessa) == ["Gas"]
    table.next_round()
    assert table.effects(vessa) == []


def test_a_shut_door_keeps_it_out(table):
    table.send("walls", doors=["1 -1 1 1"])
    table.do("area", condition="gas", x=2, y=0)
    assert table.effects(vessa) == []
    table.do("door", door="1 -1 1 1")
    assert table.effects(vessa) == ["Gas"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("clear-area", {"area": "gas 0 0 0"}),
        ("area", {"area": "gas 0 0 0", "x": 20}),
        ("map", {"shown": False}),
        ("end-fight", {}),
        ("reset", {}),
        ("remove", {"who": vessa}),
    ],
)
def test_it_ends_with_its_cause(table, kind, fields):
    table.do("area", condition="gas")
    table.do(kind, **fields)
    assert table.effects(vessa) == []


def test_one_that_was_prepared_works_from_the_start_and_comes_back_with_a_reset(table):
    table.send("area", condition="gas", rounds=1)
    assert table.effects(vessa) == []
    table.start()
    assert table.effects(vessa) == ["Gas"]
    table.next_round()
    assert not table.state.fight.areas
    table.send("reset")
    table.start()
    assert table.effects(vessa) == ["Gas"]


def test_what_is_refused(table):
    with refused("is an ability"):
        table.send("area", condition="frenzy")
    with refused("no longer on the map"):
        table.send("clear-area", area="gas 0 0 0")
    for _ in range(40):
        table.send("area", condition="gas")
    with refused("at most 40 areas"):
        table.send("area", condition="gas")


@pytest.mark.parametrize(("y", "burns"), [(0, 1), (3, 0)])
def test_running_through_fire_burns_once_and_leaves_nothing(table, y, burns):
    table.do("area", condition="open-flame", x=5, y=y, radius=2)
    table.do("area", condition="gas", x=5, radius=2)
    played = table.act("move", vessa, x=10, y=0)
    assert (len(played.rolls("damage")), table.effects(vessa), "Gas" in str(played.story)) == (burns, [], False)


def test_what_lingers_is_picked_up_on_the_way_but_not_by_the_gms_drag(table):
    table.do("area", condition="burning", x=5, radius=2)
    table.act("place", vessa, x=10, y=0)
    assert table.effects(vessa) == []
    table.act("move", vessa, away=True)
    assert table.effects(vessa) == ["Burning"]
