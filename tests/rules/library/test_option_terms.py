"""The terms of options and spends, in rules that are not in the library."""

from collections import Counter
from itertools import product

import pytest

from rules.base.values import decode
from rules.dice.pools import Pool
from rules.dice.sixes import by_wild_sixes
from rules.dice.throws import Dice, Faces, throw_pool
from rules.engine.inputs import Tweak
from rules.engine.point_pools import points_in
from rules.flow.point_odds import point_chance, total_after
from rules.guide.contradictions import contradictions
from rules.state.blocks.spend import Spend
from rules.state.library import library
from rules.state.rule import Rule
from tests.rules.kit import GRENADE, NUDGE, PISTOL, D
from tests.rules.tabletop import droid, refused, vessa
from tests.rules.witnesses import assert_forecast_is_the_engine

LUCK = {"key": "luck", "name": "Luck", "pool": {"name": "Luck", "start": 3}}


def option(name, roll="attack", terms=None, **rule):
    return {"key": name, "name": name, "when": {"roll": [roll], "ticked": name}, "option": terms or {}, **rule}


def spend(**terms):
    return {"key": "buy", "name": "Buy", "spend": {"pool": "Luck", **terms}}


def luck(table):
    return points_in(table.state, table[vessa], "Luck")


def test_an_option_costs_further_actions(table):
    table.house_rules(option("Careful", terms={"actions": 1}, add={"dice": "2D"}))
    played = table.shoot(vessa, droid, actions=3, rolls=1, options={"careful": 1})
    assert (played.dice("attack"), table.state.turn(vessa).taken) == ("3D", 2)
    with refused("action"):
        table.shoot(vessa, droid, options={"Careful": 1})


def test_extra_attacks_are_one_action(table):
    table.house_rules(option("Double tap", terms={"extra_attacks": 1}, add={"dice": "-1D"}))
    played = table.shoot(vessa, droid, rolls=[1, 1], options={"Double tap": 1})
    assert ([roll.pool.size for roll in played.rolls("attack")], table.state.turn(vessa).taken) == (["2D", "2D"], 1)


def test_a_blast_takes_no_extra_attacks(table):
    table.house_rules(option("Double tap", terms={"extra_attacks": 1}))
    table.give(vessa, weapons=[GRENADE])
    with refused("takes no extra ones"):
        table.shoot(vessa, droid, at="short", options={"Double tap": 1})


def test_what_an_option_forbids_lasts_for_the_round(table):
    table.house_rules(option("Reckless", terms={"lasts": "the round", "forbids": ["react"]}, add={"dice": "1D"}))
    table.shoot(vessa, droid, rolls=1, options={"Reckless": 1})
    with refused("cannot react this round: Reckless"):
        table.react(vessa, "dodge")
    table.next_round()
    table.react(vessa, "dodge")
    with refused("has already"):
        table.shoot(vessa, droid, options={"Reckless": 1})


@pytest.mark.parametrize(
    ("terms", "ticked", "why"),
    [
        ({"gm_only": True}, {"A": 1}, "Only the GM"),
        ({"not_with": ["b"]}, {"A": 1, "B": 1}, "A cannot go with B"),
        ({}, {"A": 2}, "takes no amount"),
        ({"amount": {"least": 2, "most": 3}}, {"A": 1}, "goes from 2 to 3"),
        ({"amount": {"most": 9}, "pool": "Luck", "costs": 2, "for_each": True}, {"A": 2}, "takes 4 Luck"),
        ({}, {"C": 1}, "no option called “C”"),
    ],
)
def test_an_option_is_refused_outside_its_terms(table, terms, ticked, why):
    table.house_rules(LUCK, option("A", terms=terms), option("B"))
    with refused(why):
        table.shoot(vessa, droid, options=ticked, by_gm=False)


def test_a_limit_starts_afresh_with_its_period(table):
    table.house_rules(option("Flourish", "check", {"limit": {"times": 1, "each": "session"}}))
    table.do("roll", vessa, skill="con", options={"Flourish": 1})
    with refused("only once each session"):
        table.do("roll", vessa, skill="con", options={"Flourish": 1})
    table.send("new-session")
    assert table.do("roll", vessa, skill="con", options={"Flourish": 1}).notes == ["Flourish"]


def test_being_healed_gives_back_no_use_of_an_option(table):
    table.house_rules(option("Flourish", "check", {"limit": {"times": 1, "each": "session"}}))
    table.no_fight()
    table.do("roll", vessa, skill="con", options={"Flourish": 1})
    table.do("pass-time", amount=0, care={vessa: "healed"})
    with refused("only once each session"):
        table.do("roll", vessa, skill="con", options={"Flourish": 1})


def test_a_roll_that_the_gm_asks_for_can_be_answered_with_an_option(table):
    table.house_rules(LUCK, option("Lucky", "check", {"pool": "Luck", "costs": 1}, add={"dice": "2D"}))
    asked = table.do("roll", vessa, skill="con", against=15, asked=True)
    assert [each.label for each in asked.question.options][:2] == ["Roll 3D", "Roll 5D, Lucky, for 1 Luck"]
    assert (table.answer(asked, "roll + Lucky, for 1 Luck").dice("con"), luck(table)) == ("5D", 2)


def test_only_terms_for_the_same_name_contradict():
    def clashes(*rules):
        return len(contradictions(decode(rules, tuple[Rule, ...])))

    burst, volley = option("Burst", terms={"shots": 3}), option("Volley", terms={"shots": 5})
    assert clashes(burst, volley, spend(cost=2), spend(cost=3) | {"key": "other"}) == 0
    assert clashes(burst, volley | {"when": burst["when"]}) == 1


def test_an_option_goes_with_a_medpac(table):
    table.house_rules(LUCK, option("Lucky", "check", {"pool": "Luck", "costs": 1}, add={"dice": "2D"}))
    table.give(vessa, medpacs=1)
    table.harm(droid, 15)
    assert (table.act("treat", vessa, target=droid, options={"Lucky": 1}).dice("first aid"), luck(table)) == ("5D", 2)


def test_a_bare_code_takes_no_option(table):
    table.house_rules(LUCK, option("Lucky", "check", {"pool": "Luck", "costs": 1}))
    with refused("not with a bare die code"):
        table.do("roll", vessa, skill="3D", options={"Lucky": 1})


def test_an_option_goes_with_a_power(table):
    table.house_rules(option("Anger", "power", {"pool": "Dark Side Points", "earns": 1}, add={"dice": "2D"}))
    table.give(vessa, alter="3D", powers=[NUDGE])
    played = table.act("power", vessa, power="nudge", target=droid, options={"Anger": 1})
    assert (played.dice("alter"), table[vessa].dark_side_points) == ("5D", 1)


def test_a_defender_hears_of_the_attacker_s_option_and_is_offered_their_own(table):
    dive = option("Dive", "defence", {"pool": "Luck", "costs": 1}, add={"dice": "2D"})
    table.house_rules(LUCK, dive, option("Wild", add={"dice": "1D"}))
    table.give(vessa, standing_order="ask")
    asked = table.shoot(droid, vessa, at="medium", options={"Wild": 1})
    hit = {each.value: each.hit for each in asked.question.options}
    assert asked.question.text.endswith("(Wild)")
    assert hit["dodge + Dive, for 1 Luck"] < hit["dodge"]
    played = table.answer(asked, "dodge + Dive, for 1 Luck")
    assert (played.dice("dodge"), luck(table)) == ("5D", 2)
    assert [beat.notes for beat in played.story[:2]] == [("Dive, for 1 Luck",), ("Wild",)]


def test_a_standing_order_spends_nothing_unasked(table):
    table.house_rules(LUCK, option("Dive", "defence", {"pool": "Luck", "costs": 1}, add={"dice": "2D"}))
    table.give(vessa, standing_order="always")
    assert (table.shoot(droid, vessa, at="short").dice("dodge"), luck(table)) == ("3D", 3)


def test_the_odds_follow_further_hits(table):
    hits = {"points": 1, "per": "margin", "every": 3, "most_times": 1, "to": "hits"}
    soak = {"key": "soak", "name": "Soak", "when": {"roll": ["resistance"]}, "formula": {"fixed_at": 1}}
    table.house_rules(option("Burst", add=hits), soak, library()["no-wild-die"])
    table.give(vessa, blaster="1D", weapons=[PISTOL.but(damage=D("1D"))])
    assert_forecast_is_the_engine(table, options={"Burst": 1}, target_number=3, band="short")


@pytest.mark.parametrize("wild_one", ["drop", "complication"])
def test_a_total_is_taken_apart_by_its_wild_sixes(wild_one):
    pool, chances = Pool.of("dice", D("2D+1"), wild=True), Counter()
    for plain, sixes, last in product(range(1, 7), range(3), range(1, 6)):
        thrown = throw_pool(pool, Faces((plain,), (6,) * sixes + (last,)), Dice(lambda: 2), wild_one)[0]
        chances[sixes, thrown.total] += 6.0 ** -(sixes + 2)
    for sixes, part in enumerate(by_wild_sixes(pool, wild_one)[:3]):
        assert part.chances == pytest.approx([chances[sixes, total] for total in range(len(part.chances))], abs=1e-9)


@pytest.mark.parametrize(
    ("terms", "chance"),
    [({"buys": "points", "number": 2}, 1), ({"buys": "dice"}, 5 / 6), ({"buys": "another throw"}, 2 / 6)],
)
def test_the_odds_of_a_spend(table, terms, chance):
    table.give(vessa, con="1D", perception="1D")
    roll = table.do("roll", vessa, skill="con", against=5, rolls={"con": 3}).roll("con")
    assert point_chance(roll, total_after(table.state, roll, Spend(**terms))) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("terms", "again", "total"),
    [
        ({"buys": "points", "number": 4}, None, 14),
        ({"buys": "another throw"}, 7, 7),
        ({"buys": "the better of two throws"}, 7, 10),
        ({"buys": "the better of two throws"}, 12, 12),
    ],
)
def test_what_a_spend_buys_for_a_roll(table, terms, again, total):
    table.house_rules(LUCK, spend(cost=2, **terms))
    played = table.do("roll", vessa, skill="con", rolls={"con": 10})
    played = table.amend(played, "con", Tweak(spends=("buy/0",)), rolls={"con": again} if again else {})
    assert (played.roll("con").total, luck(table)) == (total, 1)


def test_a_favour_sets_off_its_trigger_and_keeps_to_its_moment(table):
    trigger = {"on": "paying", "pool": "Force Points", "by": 1}
    table.house_rules(LUCK, spend(buys="a favour", moment="in a fight", limit={"each": "fight"}) | {"trigger": trigger})
    with refused("in a fight"):
        table.send("spend", vessa, spend="buy/0")
    table.start()
    assert table.send("spend", vessa, spend="buy/0").story[0].text == "Vessa spends 1 Luck for Buy."
    assert (luck(table), table[vessa].force_points) == (2, 1)
    with refused("only once each fight"):
        table.send("spend", vessa, spend="buy/0")


@pytest.mark.parametrize(("resets", "after"), [("round", [3, 3]), ("fight", [0, 3]), ("session", [0, 0])])
def test_a_pool_goes_back_to_its_start(table, resets, after):
    table.house_rules(LUCK | {"pool": LUCK["pool"] | {"resets": resets}})
    table.start()
    table.send("set-pools", vessa, points={"Luck": 0})
    table.next_round()
    held = [luck(table)]
    table.send("end-fight")
    assert [*held, luck(table)] == after
