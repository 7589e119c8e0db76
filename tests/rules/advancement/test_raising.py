import pytest

from rules.base.durations import DAY
from rules.state.career import Career
from rules.state.powers import Check, Power
from rules.state.skills import split_skill
from tests.rules.kit import D
from tests.rules.tabletop import FOES, HEROES, Tabletop, droid, refused, vessa

PAIR = Power("pair", "Pair", (Check("control", (1,)), Check("sense", (1,))))
RESIST = Power("resist", "Resist Stun", (Check("control", (1,)),))


def train(table, what, **fields):
    """The points paid and the days to come."""
    had = table[vessa].character_points
    table.send("raise", vessa, what=what, by_gm=False, **fields)
    training = table[vessa].career.training
    return had - table[vessa].character_points, training and (training.until - table.state.clock) // DAY


def wait(table, days, **fields):
    return table.send("pass-time", amount=days, unit="days", **fields)


def code(table, title):
    return str(table[vessa].sheet.skill(*split_skill(title)).code)


def use(table, skill):
    table.send("new-adventure")
    table.send("roll", vessa, skill=skill)
    table.send("end-adventure")


@pytest.mark.parametrize(
    ("sheet", "what", "fields", "cost", "days", "to"),
    [
        pytest.param({"dodge": "4D+2"}, "dodge", {"teacher": True}, 4, 4, "5D", id="up-skill"),
        pytest.param({"dodge": "4D+2"}, "dodge", {}, 4, 8, "5D", id="up-skill-alone"),
        pytest.param({"dodge": "4D+2"}, "dodge", {"hurry": 3}, 7, 5, "5D", id="up-hurry"),
        pytest.param({"con__bluff": "7D+1"}, "con: bluff", {"teacher": True}, 4, 4, "7D+2", id="up-special"),
        pytest.param({"con": "5D"}, "Con: Bluff", {"teacher": True}, 3, 3, "5D+1", id="a new specialisation"),
        pytest.param({"perception": "3D+2"}, "sneak", {"teacher": True}, 3, 3, "4D", id="up-new"),
        pytest.param({"medicine": "3D"}, "medicine", {"teacher": True}, 6, 42, "3D+1", id="up-advanced"),
        pytest.param({"first_aid": "5D"}, "medicine", {"teacher": True}, 2, 14, "1D", id="a new advanced skill"),
        pytest.param({"sense": "4D+1"}, "sense", {"teacher": True}, 4, 4, "4D+2", id="up-force"),
        pytest.param({"sense": "4D+1"}, "sense", {}, 8, 16, "4D+2", id="up-force-alone"),
        pytest.param({"force_sensitive": True}, "alter", {"teacher": True}, 10, 7, "1D", id="a new Force skill"),
    ],
)
def test_a_rise_is_paid_at_once_and_gained_at_the_end(table, sheet, what, fields, cost, days, to):
    table.give(vessa, **sheet)
    was = code(table, what)
    assert train(table, what, **fields) == (cost, days)
    wait(table, days - 1)
    assert code(table, what) == was
    wait(table, 1)
    assert (code(table, what), table[vessa].career.training) == (to, None)


def test_a_skill_used_in_the_last_adventure_rises_at_once_and_only_once(table):
    table.give(vessa, dodge="4D+2")
    use(table, "dodge")
    assert (train(table, "dodge"), code(table, "dodge")) == ((4, None), "5D")
    with refused("only once"):
        train(table, "dodge")
    use(table, "con")
    assert train(table, "dodge") == (5, 10)


def test_a_fight_counts_as_use_and_bars_a_rise():
    table = Tabletop()
    table.add(vessa, HEROES, character_points=9)
    table.add(droid, FOES)
    table.dodge(vessa)
    table.shoot(droid, vessa, rolls=1)
    assert (table[vessa].career.used, table[droid].career) == (("dodge",), Career())
    with refused("until the fight is over"):
        train(table, "dodge")


@pytest.mark.parametrize(("rolled", "strength", "lifting", "points"), [(11, "3D", "4D+1", 30), (12, "2D+2", "4D", 40)])
def test_up_attribute(table, rolled, strength, lifting, points):
    table.give(vessa, strength="2D+2", lifting="4D", medicine="1D")
    assert train(table, "strength", teacher=True) == (20, 140)
    wait(table, 140, rolls={"the new attribute": rolled, "the species' maximum": 11})
    assert [code(table, name) for name in ("strength", "lifting", "medicine")] == [strength, lifting, "1D"]
    assert table[vessa].character_points == points


def test_up_move(table):
    assert train(table, "move", teacher=True) == (10, 70)
    wait(table, 70)
    assert table[vessa].sheet.move == 11
    table.give(vessa, move=12)
    with refused("top Move"):
        train(table, "move")


def test_up_power(table):
    table.give(vessa, control="2D", sense="2D", alter="1D", career=Career(picks={"sense": 1, "alter": 1}))
    with refused("1 more pick"):
        table.send("learn", vessa, figures=PAIR)
    assert train(table, "picks", teacher=True) == (5, 5)
    wait(table, 5)
    with refused("takes Farseeing first"):
        table.send("learn", vessa, figures=PAIR, needs=["Farseeing"])
    table.send("learn", vessa, figures=PAIR)
    assert (table[vessa].sheet.powers, table[vessa].career.picks) == ((PAIR,), {"alter": 1})


def test_sensitivity_brings_a_force_point_and_a_force_skill_a_pick(table):
    with refused("must be Force-sensitive"):
        train(table, "control", teacher=True)
    assert (train(table, "sensitivity"), table[vessa].force_points) == ((20, None), 1)
    with refused("needs a teacher"):
        train(table, "control")
    train(table, "control", teacher=True)
    wait(table, 7)
    assert table[vessa].career.picks == {"control": 1}


@pytest.mark.parametrize(
    ("sheet", "what", "fields", "words"),
    [
        ({"character_points": 2}, "dodge", {}, "takes 3 Character Points"),
        ({}, "medicine", {}, "first aid 5D"),
        ({}, "flying", {}, "no skill called"),
        ({}, "dodge", {"hurry": 6}, "at most 5 days"),
        ({}, "dodge", {"cost": 1}, "price has changed"),
        ({}, "dodge", {"to": "3D"}, "risen already"),
        ({}, "dodge", {"has": 53}, "changed meanwhile"),
        ({"droid": True, "dodge": "3D+2"}, "dodge", {}, "A droid"),
        ({"droid": True}, "strength", {}, "A droid"),
        ({"control": "2D", "powers": [RESIST]}, "control: resist stun", {}, "no specialisations"),
    ],
)
def test_what_is_refused(table, sheet, what, fields, words):
    table.give(vessa, **sheet)
    with refused(words):
        train(table, what, **fields)


def test_a_barred_specialisation_cannot_be_bought(table):
    table.rules("house")
    with refused("no specialisations"):
        train(table, "dodge: bolts")


def test_one_thing_is_trained_at_a_time_and_can_be_given_up(table):
    train(table, "dodge")
    with refused("one thing at a time"):
        train(table, "con")
    table.send("stop-training", vessa, by_gm=False)
    assert (table[vessa].character_points, table[vessa].career) == (50, Career())


def test_what_the_gm_wrote_in_meanwhile_is_not_given_twice(table):
    train(table, "dodge")
    table.give(vessa, dodge="3D+1")
    wait(table, 6)
    assert (code(table, "dodge"), table[vessa].character_points) == ("3D+1", 50)


def test_training_does_not_bring_back_a_lost_die(table):
    train(table, "dodge")
    table.give(vessa, dexterity="2D")
    wait(table, 6)
    assert code(table, "dodge") == "2D+1"


@pytest.mark.parametrize("why", ["every rise", "a rise with a teacher", "in an adventure", "claimed"])
def test_a_rise_that_needs_approval_costs_nothing_until_it_has_it(table, why):
    if why == "in an adventure":
        table.send("new-adventure")
    elif why != "claimed":
        table.house_rules({"advancement": {"approval": why}})
    ask = {"teacher": True, "practised": why == "claimed"}
    assert train(table, "dodge", **ask) == (0, None)
    table.send("rule-on-rise", vessa)
    assert (table[vessa].character_points, table[vessa].career.asked) == (50, None)
    train(table, "dodge", **ask)
    table.send("rule-on-rise", vessa, at_once=True)
    assert (code(table, "dodge"), table[vessa].character_points) == ("3D+1", 47)
    with refused("ruled on already"):
        table.send("rule-on-rise", vessa, approved=True)


def test_approval_checks_the_points_afresh(table):
    table.send("new-adventure")
    train(table, "dodge")
    table.give(vessa, character_points=2)
    with refused("has 2"):
        table.send("rule-on-rise", vessa, approved=True)


def test_cost_above_attribute(table):
    table.book_with("cost-above-attribute")
    table.give(vessa, droid_repair="5D")
    use(table, "droid repair")
    assert [train(table, "droid repair"), train(table, "droid repair")] == [(2, None), (2, None)]
    assert code(table, "droid repair") == "5D+2"
    with refused("only 2 times"):
        train(table, "droid repair")


def test_no_pips_steps_up_by_a_die(table):
    table.book_with("no-pips")
    table.give(vessa, blaster="4D")
    use(table, "blaster")
    assert (train(table, "blaster"), code(table, "blaster")) == ((12, None), "5D")


def test_powers_are_skills_and_rise_apart(table):
    table.book_with("powers-are-skills")
    table.give(vessa, control="2D", powers=[RESIST])
    assert train(table, "control: Resist Stun", teacher=True) == (2, 2)
    wait(table, 2)
    assert (code(table, "control: resist stun"), code(table, "control")) == ("2D+1", "2D")
    assert table.send("power", vessa, power=RESIST.id).roll("control").pool.code == D("2D+1")


def test_force_attribute_opens_a_skill_with_each_die(table):
    table.book_with("force-attribute")
    table.give(vessa, control="1D", force_sensitive=True)
    assert train(table, "sense", teacher=True) == (30, 210)
    wait(table, 210)
    assert (code(table, "control"), code(table, "sense")) == ("2D", "2D")


def test_a_table_sets_its_own_costs_and_times(table):
    table.house_rules({"advancement": {"skill_cost": 2, "quick_days": 0, "teachers": "never needed"}})
    assert (train(table, "dodge"), code(table, "dodge")) == ((6, None), "3D+1")


def test_a_secret_roll_does_not_show_as_a_skill_used(table):
    table.send("roll", vessa, skill="search", secret=True)
    assert table[vessa].career.used == ()
