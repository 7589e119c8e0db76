import pytest

from rules.core.course import figure_of
from rules.state.health import Wound
from tests.rules.kit import PLATE
from tests.rules.tabletop import FOES, HEROES, droid, refused, vessa

UNHARMED = {"damage": 1, "resistance": 30}


def expose(table, condition, rolls=None, who=vessa, **fields):
    return table.do("afflict", who, condition=condition, rolls=rolls, **fields)


@pytest.mark.parametrize(
    ("hazard", "dice"),
    [
        pytest.param("burning", ["5D+1", "4D", "4D"], id="burning"),
        pytest.param("vacuum", ["4D", "6D", "8D"], id="vacuum"),
        ("open-flame", ["1D"] * 3),
        ("bitter-cold", ["1D"] * 3),
        ("live-wire", ["1D"] * 3),
        ("acid", ["2D+1"] * 3),
        ("radiation", ["3D"] * 3),
        ("power-main", ["9D"] * 3),
    ],
)
def test_three_rounds_of_a_hazard(table, hazard, dice):
    rounds = [expose(table, hazard, UNHARMED), table.next_round(**UNHARMED), table.next_round(**UNHARMED)]
    assert [played.dice("damage") for played in rounds] == dice


@pytest.mark.parametrize(("hazard", "dice"), [("bad-food", "4D"), ("lethal-dose", "8D+2")])
def test_a_dose_strikes_once(table, hazard, dice):
    assert expose(table, hazard, UNHARMED).dice("damage") == dice
    assert not table.effects(vessa)
    assert not table.next_round().rolls("damage")


def test_armour_counts_only_if_the_gm_says_so(table):
    table.give(vessa, armour=[PLATE])
    assert expose(table, "acid", UNHARMED).dice("resistance") == "3D"
    played = expose(table, "acid", UNHARMED, armour=True, damage="6D")
    assert (played.dice("damage"), played.dice("resistance")) == ("6D", "5D")


def test_an_action_puts_the_fire_out(table):
    expose(table, "burning", UNHARMED)
    table.act("way-out", vessa, source="burning")
    assert table.place(vessa).turn.ended
    assert not table.next_round().rolls("damage")
    with refused("under nothing of the kind"):
        table.act("way-out", vessa, source="burning")


def test_no_air(table):
    rounds = [expose(table, "no-air", {"stamina": 20}), table.next_round(stamina=20), table.next_round(stamina=19)]
    assert [played.roll("stamina").against for played in rounds] == [10, 15, 20]
    assert (table.state.helpless(vessa), table.effects(vessa)) == ("unconscious", ["Suffocating"])
    table.next_round(3)
    assert table.state.helpless(vessa) == "unconscious"
    table.next_round(death_roll=4)
    assert table.wound(vessa) == "killed"


def test_air_brings_them_round(table):
    expose(table, "no-air", {"stamina": 2})
    table.do("end-effect", vessa, source="suffocating")
    table.next_round(2)
    assert not table.state.helpless(vessa)


@pytest.mark.parametrize(("total", "wound"), [(4, "killed"), (5, "healthy")])
def test_drown(table, total, wound):
    table.give(vessa, blaster="5D")
    expose(table, "drowning", figure=15)
    assert (table.pool(vessa, "blaster"), table.pool(vessa, "swimming")) == ("2D", "3D")
    assert (
        table.act("way-out", vessa, source="drowning", actions=2, rolls={"swimming": 19}).roll("swimming").against == 20
    )
    with refused("tried that this round"):
        table.act("way-out", vessa, source="drowning")
    table.next_round(3)
    assert table.next_round(death_roll=total).roll("death roll").against == 5
    assert table.wound(vessa) == wound


def test_poison_slow(table):
    table.rules("book")
    expose(table, "poisoned", {"damage": 22, "resistance": 10})
    assert table.wound(vessa) == "wounded"
    assert table.next_round(strength=12).roll("strength").against == 22
    assert table.wound(vessa) == "wounded twice"
    table.next_round(strength=22)
    assert (table.wound(vessa), table.effects(vessa)) == ("wounded twice", [])


def test_a_poison_goes_no_further_than_its_result(table):
    table.rules("book")
    expose(table, "poisoned", {"damage": 22, "resistance": 10})
    table.next_round(4)
    assert (table.wound(vessa), table.effects(vessa)) == ("incapacitated", [])


def test_a_poison_that_is_resisted_is_over(table):
    expose(table, "poisoned", UNHARMED)
    assert (table.wound(vessa), table.effects(vessa)) == ("healthy", [])


def test_fatigue(table):
    table.no_fight()
    expose(table, "toil", figure=15)
    table.send("pass-time", amount=3, unit="hours", rolls={"stamina": [5, 20, 5]})
    assert table.pool(vessa, "search") == "1D"
    table.send("end-effect", vessa, source="toil")
    table.send("pass-time", amount=179, unit="minutes")
    assert table.pool(vessa, "search") == "1D"
    table.send("pass-time", amount=1, unit="minutes")
    assert table.pool(vessa, "search") == "3D"


def test_the_third_failure_is_collapse_and_twice_the_rest(table):
    table.no_fight()
    expose(table, "toil")
    table.send("pass-time", amount=3, unit="hours", rolls={"stamina": [5, 5, 5]})
    (fatigue,) = table.condition(vessa).effects
    assert (table.state.helpless(vessa), fatigue.until - table.state.clock) == ("unconscious", 6 * 3600)


@pytest.mark.parametrize(("metres", "dice"), [(2, []), (12, ["3D"]), (13, ["4D"]), (51, ["9D"])])
def test_fall(table, metres, dice):
    played = expose(table, "fall", figure=metres)
    assert [roll.pool.size for roll in played.rolls("damage")] == dice
    assert (table.place(vessa).prone, table.effects(vessa)) == (True, [])


def test_time_cannot_leap_past_someone_who_is_burning(table):
    table.no_fight()
    expose(table, "burning", UNHARMED)
    played = table.send("pass-time", amount=1, unit="days", rolls={"damage": [1, 15], "resistance": [30, 10]})
    assert (table.state.clock, table.condition(vessa).wound) == (10, Wound.WOUNDED)
    assert played.story[0].notes == ("Vessa got worse",)


def test_nor_past_one_whom_it_never_harms(table):
    table.no_fight()
    expose(table, "bitter-cold")
    played = table.send("pass-time", amount=1, unit="days")
    assert table.state.clock == 60
    assert "still under a condition" in played.story[0].notes[0]


def test_one_step_puts_it_on_a_side_and_it_runs_out_by_itself(table):
    table.add("guard", FOES)
    played = table.do("afflict", condition="blinded", side=FOES, amount=2)
    assert played.story[0].text == "Droid and Guard: Blinded, for 2 rounds."
    assert (table.effects(droid), table.effects("guard"), table.effects(vessa)) == (["Blinded"], ["Blinded"], [])
    assert "Droid and Guard: Blinded ends." in [beat.text for beat in table.next_round(2).story]


def test_someone_hidden_is_not_named_with_the_rest(table):
    table.add("lurker", FOES, hidden=True)
    played = table.do("afflict", condition="acid", side=FOES)
    assert not [beat for beat in played.story if "Lurker" in beat.text and not beat.secret]
    assert table.effects("lurker") == ["Acid"]


def test_the_dead_burn_no_more(table):
    expose(table, "vacuum", {"damage": 60, "resistance": 5}, who=droid)
    assert not table.next_round().rolls("damage")
    with refused("still in play"):
        expose(table, "burning", who=droid)


def test_the_held_can_only_break_free(table):
    expose(table, "held", figure=12)
    with refused("is held"):
        table.shoot(vessa, droid)
    table.act("way-out", vessa, source="held", actions=2, rolls={"lifting": 11})
    assert table.effects(vessa) == ["Held"]
    table.act("way-out", vessa, source="held", rolls={"lifting": 12})
    assert not table.effects(vessa)


def test_only_the_gm_puts_one_on_and_only_a_known_one(table):
    with refused("Only the GM"):
        expose(table, "held", by_gm=False)
    with refused("no condition called"):
        expose(table, "sulking")


def test_a_tables_own_copy_takes_its_place_even_in_mid_fight(table):
    table.do("afflict", side=HEROES, condition="acid", rolls=UNHARMED)
    trigger = {"on": "each round", "damage": {"dice": "7D"}}
    table.house_rules({"key": "acid", "name": "Etchant", "carried": {"kind": "hazard"}, "trigger": trigger})
    table.send("settle")
    assert (table.effects(vessa), table.next_round(**UNHARMED).dice("damage")) == (["Etchant"], "7D")


@pytest.mark.parametrize(("name", "figure"), [("held", "15"), ("blinded", "needs +4D"), ("gas", "−1D")])
def test_a_badge_has_its_conditions_figure(table, name, figure):
    table.do("afflict", vessa, condition=name)
    assert figure_of(table.state, table.condition(vessa).effects[0]) == figure
