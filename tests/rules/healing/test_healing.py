import pytest

from rules.base.durations import DAY, HOUR, MINUTE
from rules.healing.resting import rest_risk
from rules.state.health import Wound
from tests.rules.kit import ACCELERATE, RIFLE
from tests.rules.tabletop import HEROES, droid, refused, vessa

medic = "medic"


@pytest.fixture(autouse=True)
def _after_the_fight(table):
    table.no_fight()
    table.add(medic, HEROES, medpacs=9, first_aid="5D", medicine="2D")


def treat(table, total, goal="heal", by=medic):
    return table.do("treat", by, target=vessa, goal=goal, rolls={"first aid": total}).roll("first aid")


def rest(table, *rolls, days=None, **fields):
    script = {"healing": list(rolls) or None}
    return table.do("pass-time", amount=days or len(rolls), unit="days", rolls=script, **fields)


def suffer(table, wound):
    table.do("override", vessa, wound=wound)


@pytest.mark.parametrize(
    ("wound", "number", "after"),
    [(1, 10, "healthy"), (2, 10, "wounded"), (3, 15, "wounded twice"), (4, 20, "incapacitated")],
)
def test_a_medpac_heals_one_level(table, wound, number, after):
    suffer(table, wound)
    assert (treat(table, number).against, table.wound(vessa), table[medic].medpacs_left) == (number, after, 8)


def test_healing_skips_a_level_that_is_off(table):
    table.rules("soulier")
    suffer(table, Wound.INCAPACITATED)
    treat(table, 15)
    assert (table.wound(vessa), table.state.helpless(vessa)) == ("wounded", "")


def test_medpac_once(table):
    table.harm(vessa, 20)
    assert (treat(table, 14).against, table.wound(vessa)) == (15, "incapacitated")
    assert (treat(table, 20).against, table.wound(vessa)) == (20, "wounded twice")
    with refused("once on each injury"):
        treat(table, 30)
    assert table[medic].medpacs_left == 7


def test_medpac_new_injury(table):
    table.harm(vessa, 20)
    treat(table, 15)
    table.harm(vessa, 10)
    treat(table, 20)
    assert table.wound(vessa) == "wounded twice"
    with refused("once on each injury"):
        treat(table, 30)


def test_injuries_clear_on_reaching_healthy(table):
    suffer(table, 1)
    rest(table, 5, 5, 7)
    assert table.condition(vessa).untreated == 0


def test_earlier_medpacs_count_for_a_day(table):
    suffer(table, 1)
    assert [treat(table, 1).against for _ in range(3)] == [10, 15, 20]
    rest(table, 5)
    assert treat(table, 1).against == 10


def test_treating_oneself_costs_a_die_and_needs_a_medpac(table):
    suffer(table, 1)
    with refused("Vessa has no medpac left"):
        treat(table, 10, by=vessa)
    table.give(vessa, medpacs=1)
    assert treat(table, 10, by=vessa).pool.reasons == "first aid 3D · wounded −1D · on oneself −1D"


def test_the_patient_s_medpac_serves_a_medic_who_has_none(table):
    table.give(vessa, medpacs=1)
    suffer(table, 1)
    treat(table, 10, by=droid)
    assert table[vessa].medpacs_left == 0


def test_reviving_is_very_easy_and_outside_the_limit(table):
    table.rules(waking_stuns=False)
    table.harm(vessa, 5)
    table.harm(vessa, 20, stun=True)
    assert treat(table, 5, "revive").against == 5
    assert (table.state.helpless(vessa), table.condition(vessa).stuns) == ("", ())


@pytest.mark.parametrize(
    ("wound", "goal", "reason"),
    [
        (0, "heal", "not wounded"),
        (1, "stabilise", "not dying"),
        (1, "revive", "neither stunned nor unconscious"),
        (3, "revive", "must be healed to wake"),
        (5, "heal", "cannot help"),
    ],
)
def test_a_medpac_that_would_do_nothing_is_refused(table, wound, goal, reason):
    suffer(table, wound)
    with refused(reason):
        treat(table, 30, goal)


@pytest.mark.parametrize("goal", ["stabilise", "heal"])
def test_a_moderate_roll_stops_the_death_rolls_for_an_hour(table, goal):
    suffer(table, Wound.MORTALLY_WOUNDED)
    treat(table, 14, goal)
    treat(table, 15, goal)
    assert not table.do("pass-time", amount=1, unit="hours").rolls("death roll")
    played = table.do("pass-time", amount=1, unit="hours")
    assert [roll.against for roll in played.rolls("death roll")] == [1, 2, 3, 4, 5, 6, 7]
    assert (table.wound(vessa), played.result) == ("killed", "Stopped with 59 minutes to go")


def test_someone_brought_back_from_dying_is_unconscious_for_minutes(table):
    suffer(table, Wound.MORTALLY_WOUNDED)
    treat(table, 20)
    assert table.condition(vessa).wakes_at == 30 * MINUTE


@pytest.mark.parametrize(("wound", "takes"), [(1, 3 * HOUR), (2, 3 * HOUR), (3, 12 * HOUR), (4, 3 * DAY)])
def test_bacta_heals_fully(table, wound, takes):
    suffer(table, wound)
    care = {"care": {vessa: "bacta"}, "medic": medic, "unit": "hours"}
    table.do("pass-time", amount=takes // HOUR - 1, rolls={"medicine": 5}, **care)
    assert table.state.helpless(vessa) == "in bacta"
    table.do("pass-time", amount=1, **care)
    assert (table.wound(vessa), table.state.helpless(vessa)) == ("healthy", "")


def test_bacta_needs_its_roll(table):
    suffer(table, 1)
    table.do("pass-time", amount=9, unit="hours", care={vessa: "bacta"}, rolls={"medicine": 4})
    assert (table.wound(vessa), table.state.helpless(vessa)) == ("wounded", "")


def test_heal_early(table):
    suffer(table, 1)
    assert (rest(table, 12).dice("healing"), table.wound(vessa)) == ("3D", "wounded")


def test_heal_worse(table):
    suffer(table, 1)
    played = rest(table, 12, 4, days=9)
    assert (table.wound(vessa), table.condition(vessa).untreated) == ("wounded twice", 2)
    assert (table.state.clock, played.result) == (2 * DAY, "Stopped with 7 days to go")
    rest(table, 12, 12)
    assert table.wound(vessa) == "wounded twice"


def test_heal_rested(table):
    suffer(table, 1)
    rest(table, 5, 5, 7)
    assert table.wound(vessa) == "healthy"


@pytest.mark.parametrize(
    ("wound", "days", "worse", "better"), [(1, 3, 4, 7), (2, 3, 4, 7), (3, 14, 6, 9), (4, 35, 6, 9)]
)
@pytest.mark.parametrize("daily", [True, False])
def test_every_cell_of_the_rest_table(table, daily, wound, days, worse, better):
    table.rules(daily_healing=daily)
    suffer(table, wound)
    early = rest(table, days=days - 1, care={vessa: "rest"})
    assert (len(early.rolls("healing")), table.condition(vessa).wound) == ((days - 1) * daily, wound)
    rested = table.state
    for total, change in ((worse, 1), (worse + 1, 0), (better - 1, 0), (better, -1)):
        table.state = rested
        rest(table, total, care={vessa: "rest"})
        assert table.condition(vessa).wound == wound + change


def test_the_book_rolls_daily_once_the_rest_is_over_and_with_a_wild_die(table):
    table.rules("book")
    suffer(table, 1)
    rolls = rest(table, 5, 6, 7, days=9).rolls("healing")
    assert [roll.pool.wild for roll in rolls] == [True] * 3


def test_someone_long_awake_gets_no_waking_stuns_on_healing(table):
    suffer(table, Wound.INCAPACITATED)
    rest(table, days=14)
    assert (table.wound(vessa), table.condition(vessa).stuns) == ("wounded twice", ())


def test_another_s_death_rolls_do_not_make_a_patient_miss_a_day(table):
    suffer(table, 1)
    table.do("pass-time", amount=23, unit="hours")
    table.do("pass-time", amount=59)
    table.do("override", droid, wound=Wound.MORTALLY_WOUNDED)
    assert table.do("pass-time", amount=1, rolls={"death roll": [12] * 12}).rolls("healing")


def test_the_gm_is_told_the_risk(table):
    suffer(table, Wound.INCAPACITATED)
    assert rest_risk(table.state, table[vessa]) == pytest.approx((20 / 216, 1 - (196 / 216) ** 14))


def test_accelerate_healing_gives_two_rolls_at_plus_two_that_day(table):
    table.give(vessa, powers=[ACCELERATE], control="4D")
    suffer(table, 1)
    table.do("power", vessa, power="heal", rolls={"control": 10})
    assert rest_risk(table.state, table[vessa]) == pytest.approx((0, (4 / 216) ** 2 * (1 - (212 / 216) ** 2)))
    days = table.send("pass-time", amount=2, unit="days", rolls={"healing": [3, 3]})
    assert [roll.pool.size for roll in days.rolls("healing")] == ["3D +2", "3D +2", "3D"]


def test_the_gm_can_just_heal_and_restock(table):
    table.give(vessa, weapons=[RIFLE], medpacs=2)
    table.do("override", vessa, wound=3, medpacs=0, ammunition={"rifle": 0})
    table.do("pass-time", amount=0, care={vessa: "healed"}, restock=True)
    hero = table[vessa]
    assert (table.state.helpless(hero.id), hero.medpacs_left, hero.shots_left(RIFLE, counting=True)) == ("", 2, 3)
