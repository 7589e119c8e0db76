import pytest

from rules.core.craft import maneuverability, shields
from rules.state.health import Hull, Wear
from tests.rules.kit import LASER
from tests.rules.tabletop import refused

LIGHT, HEAVY, SEVERE = 10, 20, 30
MOUNTS = [LASER.but(id="nose"), LASER.but(id="chin"), LASER.but(id="tail", arc="back")]
ALL = ("nose", "chin", "tail")

# By the d6's face. Any other die shows 3, which picks the first mount, and counts down 3 rounds.
TABLES = {
    ("ship", LIGHT): [
        {"maneuver_lost": 3},
        {"destroyed": ("nose",)},
        {"disabled": ("nose",)},
        {"faults": ("hyperdrive slow",)},
        {"shields_lost": 3},
        {"speed_lost": 1},
    ],
    ("ship", HEAVY): [
        {"maneuver_lost": 6},
        {"disabled": ("nose", "chin")},
        {"destroyed": ("nose", "chin")},
        {"faults": ("astrogation +10",)},
        {"shields_lost": 6},
        {"speed_lost": 2},
    ],
    ("ship", SEVERE): [
        {"faults": ("dead in space",), "adrift": True},
        {"doom": "explodes", "doom_at": 20},
        {"faults": ("hyperdrives out",)},
        {"disabled": ALL},
        {"doom": "breaks up", "doom_at": 20},
        {"wear": Wear.DESTROYED},
    ],
    ("ground", LIGHT): [{"maneuver_lost": 3}] * 3 + [{"destroyed": ("nose",)}] + [{"speed_lost": 1}] * 2,
    ("ground", HEAVY): [{"maneuver_lost": 6}] * 3 + [{"speed_lost": 2}] * 3,
    ("ground", SEVERE): [
        *[{"faults": ("powerplant gone",), "adrift": True}] * 2,
        {"doom": "explodes", "doom_at": 20},
        {"disabled": ALL},
        {"doom": "breaks up", "doom_at": 20},
        {"wear": Wear.DESTROYED},
    ],
}


def hit(table, damage, face, **also):
    return table.harm("craft", damage, 10, also={"damage table": face} | also)


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("kind", "damage"), TABLES)
def test_every_cell_of_the_d6_tables(table, kind, damage, face):
    table.add_craft("craft", ship=kind == "ship", shields="3D", maneuver="3D", weapons=MOUNTS)
    hit(table, damage, face)
    assert table.hull("craft") == Hull(Wear(damage // 10)).but(**TABLES[kind, damage][face - 1])


def test_hull_stack(table):
    table.add_craft("craft")
    results = [hit(table, damage, 4).result for damage in (LIGHT, LIGHT, HEAVY, LIGHT)]
    assert results == ["Lightly damaged", "Lightly damaged", "Heavily damaged", "Severely damaged"]
    assert table.hull("craft").disabled == ("laser",)


@pytest.mark.parametrize(("has", "after"), [(1, (1, 2, 3)), (2, (3, 3, 3)), (3, (4, 4, 4))])
def test_hull_damage_stacks(table, has, after):
    table.add_craft("craft", maneuver="9D")
    for damage, wear in zip((5, LIGHT, HEAVY, SEVERE), (has, *after), strict=True):
        table.do("override-craft", "craft", wear=has)
        table.harm("craft", damage)
        assert table.hull("craft").wear == wear


def test_each_working_weapon_may_be_the_one_lost(table):
    table.add_craft("craft", weapons=MOUNTS)
    for face in (2, 1, None):
        hit(table, LIGHT, 2, **{"which weapon": face})
    assert table.hull("craft").destroyed == ("tail", "chin", "nose")
    assert hit(table, LIGHT, 2).notes == ["no working weapon to lose"]
    table.do("repair", target="craft", part="hull")
    assert len(table.hull("craft").destroyed) == 3


def test_maneuver_lost_at_none_becomes_speed(table):
    table.add_craft("craft", maneuver="1D")
    hit(table, HEAVY, 1)
    assert (str(maneuverability(table["craft"])), table.hull("craft").speed_lost) == ("0D", 1)


def test_shields_lost_at_none_become_ionization(table):
    table.add_craft("craft", shields="1D")
    hit(table, HEAVY, 5)
    assert (str(shields(table["craft"])), len(table.hull("craft").ions)) == ("0D", 1)


def test_four_lost_speed_levels_stop_a_craft_and_five_destroy_it(table):
    table.add_craft("craft")
    for _ in range(3):
        hit(table, LIGHT, 6)
    assert table.react("craft", "evade").dice("evade") == "5D"
    hit(table, LIGHT, 6)
    with refused("cannot move"):
        table.act("move", "craft")
    assert hit(table, LIGHT, 6).result == "Destroyed"


def test_a_countdown_runs_by_itself(table):
    table.add_craft("craft")
    hit(table, SEVERE, 2, countdown=2)
    table.next_round(2)
    assert not table["craft"].finished
    assert (table.next_round().story[0].text, table["craft"].finished) == ("Craft explodes.", True)
