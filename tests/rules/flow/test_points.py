import pytest

from rules.actions import resolve
from rules.dice.throws import Faces
from rules.engine.inputs import Inputs, Tweak
from tests.rules.kit import BLADE, PLATE, D
from tests.rules.tabletop import droid, refused, vessa


def test_cp_turns_miss(table):
    table.give(vessa, character_points=1)
    shot = table.shoot(vessa, droid, rolls=13)
    assert not shot.hit
    table.dice.throw = lambda: 4
    shot = table.amend(shot, "attack", Tweak(points=1))
    assert (shot.roll("attack").total, shot.hit, table[vessa].character_points) == (17, True, 0)


@pytest.mark.parametrize(("bought", "total"), [((6, 6, 2), 23), ((1,), 10)])
def test_a_point_explodes_and_its_one_is_harmless(table, bought, total):
    table.give(vessa, character_points=1)
    played = table.do("roll", vessa, skill="search", rolls={"search": Faces(points=bought)})
    thrown = table.amend(played, "search", Tweak(points=1)).roll("search").thrown
    assert (thrown.total, thrown.complication) == (total, "none")


@pytest.mark.parametrize(
    ("why", "most", "action"),
    [
        ("attack", 2, lambda table: table.shoot(vessa, droid)),
        ("damage", 2, lambda table: table.shoot(vessa, droid, rolls=15)),
        ("sneak", 5, lambda table: table.do("roll", vessa, skill="sneak: cities")),
        ("dodge", 5, lambda table: table.dodge(vessa)),
        ("resistance", 5, lambda table: table.harm(vessa, 12)),
    ],
)
def test_each_roll_takes_only_so_many_points(table, why, most, action):
    table.give(vessa, character_points=9, sneak__cities="5D")
    played = action(table)
    with refused(f"at most {most} Character Points"):
        table.amend(played, why, Tweak(points=most + 1))
    assert table.amend(played, why, Tweak(points=most)).roll(why).total == played.roll(why).total + 3 * most
    assert table[vessa].character_points == 9 - most


def test_points_that_they_lack_cannot_be_spent(table):
    with refused("no Character Point left"):
        table.amend(table.dodge(vessa), "dodge", Tweak(points=1))
    with refused("has no Force Point"):
        table.do("force-point", droid)


def test_fp_melee(table):
    table.give(vessa, force_points=1, weapons=[BLADE])
    table.do("force-point", vessa)
    assert table.strike(vessa, droid, rolls=15).dice("damage") == "7D"
    assert table[vessa].force_points == 0


def test_a_maximum_comes_before_the_doubling(table):
    table.give(vessa, force_points=1, strength="5D", weapons=[BLADE.but(damage=D("3D"), maximum=D("6D"))])
    table.do("force-point", vessa)
    assert table.strike(vessa, droid, rolls=15).dice("damage") == "11D"


def test_a_force_point_doubles_before_penalties_for_one_round_and_never_gear(table):
    table.give(vessa, force_points=1, blaster="4D+2", armour=[PLATE])
    table.do("force-point", vessa)
    shot = table.shoot(vessa, droid, rolls=15, actions=2)
    assert (shot.dice("attack"), shot.dice("damage")) == ("8D+1", "5D")
    assert table.harm(vessa, 1).dice("resistance") == "8D"
    table.next_round()
    assert table.pool(vessa, "blaster") == "4D+2"


def test_a_force_point_comes_before_the_first_roll_and_only_once(table):
    table.give(vessa, force_points=3)
    table.dodge(vessa)
    with refused("before the character's first roll"):
        table.do("force-point", vessa)
    table.next_round()
    table.do("force-point", vessa)
    with refused("spent a Force Point already"):
        table.do("force-point", vessa)


def test_a_force_point_cannot_slip_in_ahead_of_a_roll_that_is_parked(table):
    table.give(vessa, force_points=1)
    table.give(droid, force_points=1, own_dice=True)
    parked = [table.shoot(vessa, droid, rolls=15).outcome.inputs]
    with refused("before the character's first roll"):
        resolve(table.state, Inputs("force-point", {"who": vessa}), table.dice, parked=parked)
    assert resolve(table.state, Inputs("force-point", {"who": droid}), table.dice, parked=parked).story


def test_the_two_kinds_of_point_do_not_mix_in_a_round(table):
    table.give(vessa, force_points=1, character_points=2)
    table.amend(table.dodge(vessa), "dodge", Tweak(points=1))
    with refused("same round as Character Points"):
        table.do("force-point", vessa)
    table.next_round()
    table.do("force-point", vessa)
    with refused("same round as a Force Point"):
        table.amend(table.dodge(vessa), "dodge", Tweak(points=1))


def test_outside_a_fight_a_force_point_covers_one_roll(table):
    table.no_fight()
    table.give(vessa, force_points=1)
    table.do("force-point", vessa)
    assert [table.do("roll", vessa, skill="con").dice("con") for _ in range(2)] == ["6D", "3D"]


def test_points_are_awarded_but_never_below_none(table):
    table.do("award", character_points={vessa: 4}, force_points={vessa: 1})
    assert (table[vessa].character_points, table[vessa].force_points) == (4, 1)
    with refused("has 4 Character Points, and can have from 0 to 999"):
        table.do("award", character_points={vessa: -5})
    with refused("some points first"):
        table.do("award")
