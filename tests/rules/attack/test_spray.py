import pytest

from tests.rules.kit import REPEATER
from tests.rules.tabletop import HEROES, droid, refused, vessa

GROUP = [(20, 0), (22, 3), (24, -2)]


@pytest.fixture
def spray(table):
    table.give(vessa, blaster="4D", weapons=[REPEATER])
    table.put(vessa=(0, 0), droid=(-50, 50))

    def spray(*points, named=None, **fields):
        targets = [table.add(f"trooper {number}", at=point) for number, point in enumerate(points)]
        return table.shoot(vessa, targets[:named], None, mode="spray", **fields)

    return spray


def test_spray_group(table, spray):
    played = spray(*GROUP, rolls=[10, 9, 10])
    assert [roll.pool.size for roll in played.rolls("attack")] == ["4D"] * 3
    assert [roll.who for roll in played.rolls("resistance")] == ["trooper 0", "trooper 2"]
    assert (played.story[0].text, table.state.turn(vessa).taken) == ("Vessa sprays: 2 of 3 hit.", 1)


def test_spray_spread(spray):
    with refused("within 10 m of each other; these are 12 m apart"):
        spray((20, 0), (32, 0))


def test_spray_arc(spray):
    with refused("arc of 45°; these targets are 62° apart"):
        spray((5, 3), (5, -3))


def test_spray_closer(table, spray):
    table.put(droid=(6, 0))
    with refused("closer target in its arc: Droid"):
        spray(*GROUP)


@pytest.mark.parametrize("mark", [{"hidden": True}, {"cover": 99}, {"out": "down"}, {"side": HEROES}])
def test_only_an_eligible_enemy_is_in_the_way(table, spray, mark):
    table.put(droid=(6, 0))
    table.do("mark", droid, **mark)
    assert len(spray(*GROUP).rolls("attack")) == 3


def test_the_arc_swings_clear_of_one_enemy(table, spray):
    table.put(droid=(6, 2))
    assert len(spray(*GROUP).rolls("attack")) == 3


def test_the_arc_cannot_swing_clear_of_one_on_each_side(table, spray):
    table.put(droid=(6, 2))
    table.add("other", at=(6, -2))
    with refused("Other and Droid"):
        spray(*GROUP)


def test_every_enemy_who_fits_is_sprayed_and_an_ally_earns_a_warning(table, spray):
    table.add("kael", HEROES, at=(21, 1))
    played = spray(*GROUP, (40, 0), named=1)
    assert (len(played.rolls("attack")), played.notes) == (3, ["Warning: Kael in the arc"])


def test_a_group_may_lie_in_any_direction(spray):
    assert len(spray((-20, 1), (-20, -1)).rolls("attack")) == 2


def test_a_spray_cannot_snipe(spray):
    with refused("cannot go past the weapon's maximum range"):
        spray((400, 0))


def test_without_a_map_the_named_group_stands(table):
    table.give(vessa, weapons=[REPEATER])
    table.add("bystander")
    assert len(table.shoot(vessa, [droid, table.add("other")], mode="spray").rolls("attack")) == 2
