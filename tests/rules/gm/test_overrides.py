import pytest

from rules.state.health import Condition
from tests.rules.tabletop import HEROES, droid, refused, vessa


@pytest.mark.parametrize(
    ("kind", "change", "text"),
    [
        ("override", {"unconscious_rounds": 5}, "Vessa: unconscious for 5 rounds (GM)."),
        ("override", {"wound": 2, "stuns": 1}, "Vessa: wounded twice, stuns: 1 (GM)."),
        ("override", {"ammunition": {"rifle": 1}}, "Vessa: ammunition set (GM)."),
        ("mark", {"out": "fled"}, "Vessa: fled (GM)."),
        ("mark", {"out": "no", "prone": False}, "Vessa: not prone, back in the fight (GM)."),
        ("mark", {"hidden": False}, "Vessa: revealed."),
    ],
)
def test_an_override_says_what_it_set(table, kind, change, text):
    assert table.do(kind, vessa, **change).story[0].text == text


def test_an_override_of_nothing_is_refused(table):
    with refused("Nothing about Vessa was changed"):
        table.do("override", vessa)


def test_the_gm_can_bring_anyone_back(table):
    table.harm(vessa, 5)
    table.harm(vessa, 40)
    table.do("override", vessa, wound=0)
    assert table.condition(vessa) == Condition()


def test_the_gm_can_set_or_take_away_a_reaction_and_give_a_turn_back(table):
    table.do("mark", droid, reactions={"dodge": 22})
    assert table.shoot(vessa, droid).target_number == 22
    table.do("mark", droid, reactions={"dodge": 0})
    table.do("give-turn", vessa)
    shot = table.shoot(vessa, droid)
    assert (shot.target_number, shot.dice("attack"), table.due) == (15, "2D", droid)


def test_a_squad_is_marked_split_and_removed_as_one(table):
    squad = [table.add(name, squad="Troopers") for name in ("one", "two", "three")]
    table.do("squad", members=["three"], name="Scouts")
    table.do("mark", "one", squad=True, surprised=True)
    assert [table.place(who).surprised for who in squad] == [True, True, False]
    table.do("remove", "one", squad=True)
    assert table.state.fight.order == (vessa, droid, "three")
    with refused("on one side"):
        table.do("squad", members=[vessa], name="Scouts")


def test_changing_sides_moves_them_in_the_order(table):
    table.add("turncoat")
    table.do("mark", "turncoat", side=HEROES)
    assert table.state.fight.order == (vessa, "turncoat", droid)


def test_a_named_effect_is_timed_and_can_be_ended(table):
    table.do("effect", vessa, name="Smoke", code="-1D", on="Blaster, search", amount=2)
    table.do("effect", vessa, name="Inspired", code="+2", unit="minutes")
    table.next_round()
    assert (table.pool(vessa, "blaster"), table.pool(vessa, "con"), table.harm(vessa, 0).dice("resistance")) == (
        "2D+2",
        "3D+2",
        "3D",
    )
    table.next_round()
    table.do("end-effect", vessa, name="Inspired")
    assert table.pool(vessa, "blaster") == "3D"


def test_the_clock_only_goes_forward_and_kills_nobody(table):
    table.harm(vessa, 30)
    assert table.do("clock", day=2, hour=6).story[0].text == "It is now day 2, 06:00:00."
    assert table.next_round().roll("death roll").against == 1
    with refused("only goes forward"):
        table.do("clock", day=1)


def test_cover_is_logged_by_its_name(table):
    assert table.do("mark", droid, cover=2).story[0].text == "Droid: half cover (GM)."


def test_an_effect_on_a_misspelt_skill_is_refused(table):
    with refused("“blastr” is no skill"):
        table.do("effect", droid, name="Gas", code="-1D", on="dodge, blastr")
    told = table.do("effect", droid, name="Gas", code="-1D", on="dodge, blaster").story[0].text
    assert "on dodge and blaster, for 1 round" in told
