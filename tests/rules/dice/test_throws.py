import pytest

from rules.base.levels import level_name
from rules.base.switches import PRESETS
from rules.dice.pools import Pool
from rules.dice.real import read_faces
from rules.dice.throws import Faces
from rules.engine.inputs import Tweak
from tests.rules.kit import BLADE, D
from tests.rules.tabletop import droid, refused, vessa


@pytest.mark.parametrize(
    ("preset", "code", "plain", "wild", "total", "complication"),
    [
        pytest.param("house", "4D+2", (3, 4, 2), (5,), 16, "none", id="wild-plain"),
        pytest.param("house", "4D+2", (3, 4, 2), (6, 6, 1), 24, "none", id="wild-explodes"),
        pytest.param("house", "4D+2", (3, 4, 2), (1, 4), 7, "possible", id="wild-drops"),
        pytest.param("house", "4D+2", (3, 4, 2), (1, 1), 7, "critical", id="wild-critical"),
        pytest.param("house", "1D+1", (), (1, 6), 1, "possible", id="wild-alone"),
        pytest.param("book", "4D+2", (3, 4, 2), (1,), 12, "possible", id="wild-book"),
    ],
)
def test_the_wild_die(table, preset, code, plain, wild, total, complication):
    table.rules(preset)
    table.give(vessa, search=code)
    thrown = table.do("roll", vessa, skill="search", rolls={"search": Faces(plain, wild)}).roll("search").thrown
    assert (thrown.total, thrown.complication) == (total, complication)


def test_a_wild_one_can_be_treated_the_other_way_afterwards(table):
    played = table.do("roll", vessa, skill="search", rolls={"search": Faces((5, 2), (1, 4))})
    assert played.roll("search").total == 2
    assert table.amend(played, "search", Tweak(wild_one="complication")).roll("search").total == 8


def test_no_wild_damage(table):
    played = table.do("harm", droid, damage="3D", rolls={"damage": Faces((6, 6, 1))})
    assert played.roll("damage").total == 13
    assert not played.roll("resistance").thrown.wild


@pytest.mark.parametrize("skill", ["brawling", "lifting", "strength"])
def test_other_strength_rolls_keep_the_wild_die(table, skill):
    assert table.do("roll", vessa, skill=skill).roll(skill).thrown.wild


def test_an_untrained_skill_rolls_its_attribute_and_a_specialisation_replaces_its_skill(table):
    table.give(vessa, knowledge="2D+1", blaster="4D", blaster__rifles="6D")
    assert [table.pool(vessa, skill) for skill in ("streetwise", "blaster", "blaster: bows")] == ["2D+1", "4D", "4D"]
    assert table.shoot(vessa, droid).dice("attack") == "6D"


def test_a_skill_cut_below_one_die_is_refused_with_its_reasons(table):
    with refused("less than 1D of blaster to roll: blaster 3D · 4 actions −3D"):
        table.shoot(vessa, droid, actions=4)
    assert not table.state.turn(vessa).declared


def test_damage_or_resistance_below_one_die_is_its_pips(table):
    table.give(droid, strength="+2")
    played = table.do("harm", droid, damage="+1")
    assert (played.roll("damage").total, played.roll("resistance").total) == (1, 2)


@pytest.mark.parametrize(("total", "result"), [(14, "Failure"), (15, "Success")])
def test_a_total_equal_to_the_number_succeeds(table, total, result):
    assert table.do("roll", vessa, skill="search", against=15, rolls={"search": total}).result == result


def test_the_difficulty_levels():
    assert [PRESETS["house"].difficulty(level) for level in range(8)] == [5, 10, 15, 20, 30, 40, 50, 60]
    assert (level_name(4), level_name(7)) == ("Very Difficult", "Heroic +2")


def test_a_bare_total_gains_and_loses_dice_with_its_pool(table):
    faces = {"vessa/search/0": Faces(bare=12, bare_pips=9)}
    rolls = [table.do("roll", vessa, skill="search", faces=faces, modifier=by) for by in ("+1D+1", "-1D")]
    assert [played.roll("search").total for played in rolls] == [16, 9]


def test_a_pool_has_a_budget(table):
    table.give(vessa, search="100D", force_points=1)
    table.do("force-point", vessa)
    with refused("at most 250 dice"):
        table.do("roll", vessa, skill="search", modifier="100D")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"total": "12", "wild": "3"}, "not both"),
        ({"total": "1"}, "cannot come to"),
        ({"total": "lots"}, "cannot come to"),
        ({"plain": "1 2", "wild": "3"}, "needs 3 plain faces and the wild die"),
        ({"plain": "1 2 9", "wild": "3"}, "from 1 to 6"),
        ({"plain": "1 2 3", "wild": "1"}, "once more as a check"),
        ({"plain": "1 2 3", "wild": "3 4"}, "after each 6"),
    ],
)
def test_real_dice_that_cannot_be_are_refused(typed, reason):
    with refused(reason):
        read_faces(Pool.of("blaster", D("4D"), wild=True), "drop", **typed)


def test_someone_who_rolls_their_own_dice_is_asked_for_attack_and_damage_at_once(table):
    table.give(vessa, own_dice=True, weapons=[BLADE])
    parked = table.strike(vessa, droid)
    attack, damage = parked.question.wanted
    assert (parked.question.who, attack.why, damage.pool.size) == (vessa, "attack", "4D")
    faces = {
        attack.key: read_faces(attack.pool, "drop", total="16"),
        damage.key: read_faces(damage.pool, "drop", plain="1 2 3 4"),
    }
    played = table.strike(vessa, droid, faces=faces)
    assert [(roll.total, roll.real) for roll in played.story[0].rolls] == [(16, True), (10, True), (9, False)]


def test_leaving_real_dice_to_the_tracker_covers_both_rolls(table):
    table.give(vessa, own_dice=True)
    assert table.answer(table.shoot(vessa, droid, "point-blank"), "roll").result == "Wounded"


def test_the_gm_can_forbid_real_dice(table):
    table.state = table.state.but(real_dice=False)
    with refused("turned real dice off"):
        table.do("roll", vessa, skill="search", real=True, by_gm=False)
    assert table.do("roll", vessa, skill="search", real=True).question.who == ""


def test_a_secret_roll_is_the_trackers_even_for_a_player_who_rolls_their_own(table):
    table.give("vessa", own_dice=True)
    assert table.do("group-roll").questions
    assert table.do("group-roll", secret=True).roll("search").total
