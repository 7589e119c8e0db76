import pytest

from tests.rules.kit import GRENADE
from tests.rules.tabletop import HEROES, droid, refused, vessa


@pytest.fixture(autouse=True)
def _armed(table):
    table.give(vessa, weapons=[GRENADE])


def throw(table, rolls, at=(15, 0), **fields):
    return table.shoot(vessa, [], None, rolls, x=at[0], y=at[1], **fields)


def caught(played):
    pairs = zip(played.rolls("resistance"), played.rolls("damage"), strict=True)
    return {resistance.who: damage.pool.size for resistance, damage in pairs}


@pytest.mark.parametrize(("metres", "dice"), [(2, "5D"), (4, "4D"), (5, "3D"), (10, "2D"), (10.1, None)])
def test_blast_zone(table, metres, dice):
    table.put(vessa=(0, 0), droid=(15, metres))
    assert caught(throw(table, 40)).get(droid) == dice


def test_a_blast_catches_friends_and_those_in_cover_and_is_thrown_against_the_range_alone(table):
    table.put(vessa=(0, 0), droid=(7, 0))
    table.add("kael", HEROES, at=(7, 3))
    table.do("mark", droid, cover=99)
    played = throw(table, 10, at=(7, 0), cover=4, light=2, movement=5)
    assert (played.target_number, caught(played)) == (10, {vessa: "2D", droid: "5D", "kael": "4D"})


@pytest.mark.parametrize(("metres", "dice"), [(2, "1D"), (7, "1D"), (20, "2D"), (40, "3D")])
def test_a_miss_lands_further_off_at_longer_range(table, metres, dice):
    table.put(vessa=(0, 0))
    assert throw(table, 1, at=(metres, 0)).dice("scatter") == dice


@pytest.mark.parametrize(
    ("face", "centre"),
    list(enumerate([(0, 21), (-5.2, 18), (-5.2, 12), (0, 9), (5.2, 12), (5.2, 18)], 1)),
)
def test_a_miss_lands_in_one_of_six_directions(table, face, centre):
    table.put(vessa=(0, 0))
    throw(table, 1, at=(0, 15), also={"scatter": 6, "direction": face})
    assert table.state.fight.blast.centre == centre


@pytest.mark.parametrize(("dodge", "hurt"), [(17, False), (16, True)])
@pytest.mark.parametrize("preset", ["house", "soulier"])
def test_a_dodge_above_the_throw_escapes(table, preset, dodge, hurt):
    table.rules(preset)
    table.put(vessa=(0, 0), droid=(15, 0))
    table.dodge(droid, rolls=dodge)
    played = throw(table, 16)
    assert (played.target_number, droid in caught(played)) == (15, hurt)


def test_someone_caught_by_a_wide_throw_may_still_dodge(table):
    table.put(vessa=(0, 0), droid=(27, 0))
    table.give(droid, standing_order="always")
    assert not caught(throw(table, 5, also={"scatter": 12, "direction": 1, "dodge": 6}))


def test_the_gm_s_own_number_leaves_the_dodge(table):
    table.give(droid, standing_order="always")
    played = table.shoot(vessa, droid, rolls=8, target_number=8, also={"dodge": 9})
    assert (played.result, caught(played)) == ("On target", {})


def test_without_a_map_the_gm_places_a_wide_throw(table):
    table.add("other")
    played = table.shoot(vessa, [droid, "other"], rolls=15, apart={"other": 5}, damage=[1, 1])
    assert caught(played) == {droid: "5D", "other": "3D"}
    table.next_round()
    parked = table.shoot(vessa, [droid, "other"], rolls=2)
    assert [question.who for question in parked.questions] == ["", ""]
    assert caught(table.answer(parked, "1", "clear")) == {droid: "4D"}


def test_accuracy_is_the_gm_s_to_turn_on(table):
    table.give(vessa, weapons=[GRENADE.but(accuracy=True)])
    played = table.shoot(vessa, [droid, table.add("other")], rolls=30, apart={"other": 9})
    assert caught(played) == {droid: "8D", "other": "4D"}


def test_grenades_are_always_counted_and_never_snipe(table):
    with refused("Grenade reaches 40 m"):
        table.shoot(vessa, droid, metres=41)
    for _ in range(2):
        table.shoot(vessa, droid, rolls=15, damage=1, actions=3)
    with refused("has 0 left"):
        table.shoot(vessa, droid)
    with refused("not reloaded"):
        table.do("reload", vessa, weapon="grenade")


def test_a_blast_strikes_a_craft_and_not_its_crew(table):
    table.add_craft("ship", crew=False)
    table.put(vessa=(0, 0), ship=(15, 0))
    table.do("board", droid, craft="ship", free=True)
    assert list(caught(throw(table, 15))) == ["ship"]
