import pytest

from rules.core.armour import protection
from rules.flow.movement import move_of
from rules.state.health import Wear
from rules.state.sheet import Armour, Skill
from tests.rules.kit import PLATE, D
from tests.rules.tabletop import HEROES, refused, vessa

VEST = Armour("vest", "Vest", physical=D("1D"), energy=D("2D"), penalty=D("+2"))
HIDE = Armour("hide", "Hide", physical=D("1D"), hide=True)


@pytest.fixture(autouse=True)
def _armoured(table):
    table.give(vessa, armour=[PLATE], dexterity="4D")


def codes(table):
    return tuple(protection(table[vessa], PLATE, energy=energy).signed for energy in (False, True))


def movement_and_initiative(table):
    initiative = table.start().rolls("initiative")[0]
    return move_of(table.state, table[vessa]), initiative.pool.size


def test_armour_light(table):
    table.harm(vessa, 10)
    assert codes(table) == ("+1D+2", "+2")


@pytest.mark.parametrize(("damage", "left"), [(20, ("+1D", "+0D")), (30, ("+0D", "+0D")), (40, ("+0D", "+0D"))])
def test_worse_damage_costs_more(table, damage, left):
    table.harm(vessa, damage)
    assert codes(table) == left


def test_a_piece_keeps_its_worst_level_and_its_penalty(table):
    table.do("override", vessa, armour={"plate": Wear.DESTROYED})
    table.harm(vessa, 10)
    assert (table.condition(vessa).armour, table.pool(vessa, "dodge")) == ({"plate": Wear.DESTROYED}, "2D")


@pytest.mark.parametrize(("energy", "dice", "damaged"), [(False, "6D", "plate"), (True, "5D", "vest")])
def test_the_best_piece_protects_and_is_damaged_and_hide_adds_to_it(table, energy, dice, damaged):
    table.give(vessa, armour=[PLATE, VEST, HIDE])
    assert table.pool(vessa, "dodge") == "2D+1"
    assert table.harm(vessa, 10, energy=energy).dice("resistance") == dice
    assert list(table.condition(vessa).armour) == [damaged]


def test_stun_weapons_damage_no_armour(table):
    assert table.harm(vessa, 40, stun=True, energy=True).dice("resistance") == "4D"
    assert not table.condition(vessa).armour


def test_armour_listed(table):
    assert movement_and_initiative(table) == (9, "2D")
    assert (table.pool(vessa, "blaster"), table.pool(vessa, "dodge"), table.pool(vessa, "dexterity")) == (
        "4D",
        "3D",
        "4D",
    )


def test_armour_pips(table):
    table.give(vessa, armour=[VEST])
    assert (movement_and_initiative(table), table.pool(vessa, "dodge")) == ((10, "3D"), "3D+1")


def test_armour_book(table):
    table.rules("book")
    assert movement_and_initiative(table) == (10, "3D")
    assert [table.pool(vessa, skill) for skill in ("blaster", "dexterity", "sneak")] == ["3D", "3D", "3D"]


@pytest.mark.parametrize(
    "skill", ["brawling parry", "dodge", "lightsaber", "melee combat", "melee parry", "pick pocket", "running", "dance"]
)
def test_each_listed_skill_pays_and_so_does_a_flagged_one(table, skill):
    table.give(vessa, skills=[Skill("dance", D("4D"), attribute="perception", needs_freedom=True)])
    assert table.pool(vessa, skill) == "3D"


def test_the_gm_can_apply_the_penalty_to_any_roll_once(table):
    assert [table.pool(vessa, skill, in_armour=True) for skill in ("sneak", "dodge")] == ["2D", "3D"]


@pytest.mark.parametrize(("wear", "number"), [(1, 10), (2, 15), (3, 20)])
def test_repairs_get_harder_with_the_damage(table, wear, number):
    table.no_fight()
    table.do("override", vessa, armour={"plate": wear})
    table.add("kael", HEROES)
    for total, left in ((number - 1, {"plate": wear}), (number, {})):
        table.do("repair", "kael", target=vessa, part="plate", rolls={"armor repair": total})
        assert table.condition(vessa).armour == left


def test_only_the_gm_marks_it_repaired_and_destroyed_is_for_good(table):
    table.do("override", vessa, armour={"plate": 3})
    with refused("Choose who"):
        table.do("repair", target=vessa, part="plate", by_gm=False)
    assert table.do("repair", target=vessa, part="plate").result == "Repaired"
    table.do("override", vessa, armour={"plate": 4})
    with refused("past repair"):
        table.do("repair", target=vessa, part="plate")
