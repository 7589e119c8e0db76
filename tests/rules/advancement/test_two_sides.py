import pytest

from rules.state.career import Career
from rules.state.powers import Check, Power
from tests.rules.kit import D
from tests.rules.tabletop import droid, refused, vessa

LIFT = Power("lift", "Lift", (Check("alter", (2,)),))


def spend_and_judge(table, *verdicts):
    for _ in verdicts:
        table.send("force-point", vessa)
        table.send("roll", vessa, skill="con")
    for spent, verdict in zip(table[vessa].career.unjudged, verdicts, strict=True):
        assert spent.deed == "con"
        table.send("judge", vessa, number=spent.number, verdict=verdict)
    return table[vessa].force_points


def earn(table, points=1, **fields):
    return table.send("award", dark_side_points={vessa: points}, **fields)


def test_fp_return(table):
    table.give(vessa, force_points=3)
    assert spend_and_judge(table, "selfish", "heroic", "dramatic") == 3
    with refused("judged already"):
        table.send("judge", vessa, number=3, verdict="dramatic")


@pytest.mark.parametrize(("sensitive", "after"), [(False, 5), (True, 6)])
def test_fp_cap(table, sensitive, after):
    table.give(vessa, force_points=5, force_sensitive=sensitive)
    assert spend_and_judge(table, "dramatic") == after


def test_an_evil_force_point_is_lost_and_earns_a_dark_one(table):
    table.give(vessa, force_points=1)
    assert (spend_and_judge(table, "evil"), table[vessa].dark_side_points) == (0, 1)


@pytest.mark.parametrize(("die", "turned"), [(2, True), (3, False)])
def test_dark_turn(table, die, turned):
    table.give(vessa, dark_side_points=2)
    earn(table, rolls={"turning": die})
    assert table[vessa].career.turned == turned


def test_the_sixth_point_turns_with_no_roll(table):
    table.give(vessa, dark_side_points=5)
    assert not earn(table).rolls("turning")
    assert table[vessa].career.turned


def test_a_dark_power_brings_the_roll_but_an_override_and_an_npc_do_not(table):
    table.give(vessa, alter="3D", powers=[LIFT.but(dark_side=True)])
    assert not table.send("override", vessa, dark_side_points=2).rolls("turning")
    assert not table.send("award", dark_side_points={droid: 4}).rolls("turning")
    assert table.send("power", vessa, power=LIFT.id).roll("turning").against == 3


def test_a_stored_campaign_has_neither_turning_nor_the_lure(table):
    table.rules(turning=False, lure=False)
    table.give(vessa, alter="3D")
    earn(table, 6)
    assert (table[vessa].career.turned, table.pool(vessa, "alter")) == (False, "3D")
    with refused("does not play"):
        table.send("call-dark-side", vessa)


def test_dark_lure(table):
    table.give(vessa, alter="3D", powers=[LIFT], dark_side_points=2)

    def attempt():
        roll = table.send("power", vessa, power=LIFT.id).roll("alter")
        return roll.pool.size, roll.against

    assert attempt() == ("5D", 15)
    table.send("lure", vessa, refused=True, by_gm=False)
    assert attempt() == ("3D", 20)
    table.send("set-turned", vessa, turned=True)
    assert attempt() == ("3D", 15)


@pytest.mark.parametrize(("harmless", "needs"), [(False, 13), (True, 23)])
def test_dark_call(table, harmless, needs):
    table.give(vessa, force_sensitive=True, career=Career(calls=1))
    played = table.send("call-dark-side", vessa, harmless=harmless, rolls={"perception": needs})
    assert played.roll("perception").against == needs
    assert (table[vessa].dark_side_points, table[vessa].force_points, table.pool(vessa, "con")) == (1, 0, "6D")


def test_a_failed_call_takes_points_or_a_die(table):
    table.give(vessa, lifting="4D")
    table.answer(table.send("call-dark-side", vessa, rolls={"perception": 3}), "points", rolls={"points lost": 4})
    assert table[vessa].character_points == 46
    table.answer(table.send("call-dark-side", vessa, rolls={"perception": 3}), "strength")
    assert [table[vessa].sheet.skill(name).code for name in ("strength", "lifting")] == [D("2D"), D("3D")]
    assert (table[vessa].dark_side_points, table[vessa].character_points) == (2, 46)


def test_the_turned_earn_only_by_evil(table):
    table.give(vessa, force_points=2, force_sensitive=True, dark_side_points=7, career=Career(turned=True))
    assert spend_and_judge(table, "heroic", "dramatic evil") == 2
    assert (table[vessa].dark_side_points, table[vessa].character_points) == (8, 51)


@pytest.mark.parametrize("dark", [3, 9])
def test_dark_redeemed(table, dark):
    table.give(vessa, force_points=3, dark_side_points=dark, career=Career(turned=True))
    assert spend_and_judge(table, "dramatic") == 0
    hero = table[vessa]
    assert (hero.career.turned, hero.dark_side_points, hero.character_points) == (False, 5, 0)


def test_atone(table):
    table.give(vessa, dark_side_points=2)
    table.send("atone", vessa)
    table.send("pass-time", amount=79, unit="days")
    assert table[vessa].dark_side_points == 1
    table.send("pass-time", amount=1, unit="days")
    assert (table[vessa].dark_side_points, table[vessa].career.atoning_since) == (0, None)


def test_two_adventures_atone_and_a_new_point_starts_the_count_again(table):
    table.give(vessa, dark_side_points=1)
    table.send("atone", vessa)
    table.send("new-adventure")
    table.send("new-adventure")
    earn(table)
    table.send("new-adventure")
    assert table[vessa].dark_side_points == 2
    table.send("end-adventure")
    assert table[vessa].dark_side_points == 1
