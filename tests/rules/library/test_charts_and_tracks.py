"""The library's charts and wound tracks, each with its example, and the rest of both blocks."""

import msgspec
import pytest

from rules.attack.forecast import forecast
from rules.base.switches import PRESETS
from rules.base.values import decode, encode
from rules.core.craft import shields
from rules.core.shielding import shields_on_arcs
from rules.dice.throws import Faces
from rules.flow.point_odds import point_softens
from rules.healing.resting import rest_risk
from rules.state.body_points import most_points, points_left
from rules.state.charts import built_in_chart
from rules.state.health import Wear, Wound
from rules.state.library import library
from rules.state.rule import Rule
from rules.state.tracks import track_in_force
from tests.rules.kit import PISTOL, PLATE, REPEATER, D
from tests.rules.tabletop import HEROES, droid, refused, vessa
from tests.rules.witnesses import assert_forecast_is_the_engine, attack


def example(key):
    return pytest.mark.parametrize("key", [key])


def body(table, who):
    points = table.state.track(table[who]).body_points
    return points_left(points, table[who]), most_points(points, table[who])


def with_body_points(table, who=vessa):
    """32 of them."""
    table.book_with("body-points")
    table.dice.queue("body points", Faces((4, 3, 5)), who=who)
    return table.send("settle")


def turn_to(table, *keys):
    table.state = table.state.but(house_rules=tuple(library()[key] for key in keys))
    return [beat.text for beat in table.send("settle").story]


@example("weaker-stun-setting")
def test_stun_weapons_have_a_chart_of_their_own(table, key):
    table.book_with(key)
    hit = table.harm(droid, 20, 10, stun=True)
    assert (hit.result, table.state.helpless(droid), len(table.condition(droid).stuns)) == ("2 stuns", "", 2)
    assert hit.roll("resistance").note == "20 is 10 over 10 · Weaker stun setting: 2 stuns"
    assert [table.harm(vessa, damage, 10, stun=True).result for damage in (13, 23)] == ["No effect", "Unconscious"]
    assert table.harm(droid, 20, 10).result == "Incapacitated"


@example("first-edition-chart")
def test_no_hit_is_harmless_and_none_kills(table, key):
    table.book_with(key)
    assert table.harm(droid, 4, 11).result == "Stunned"
    assert table.harm(vessa, 30, 7).result == "Mortally wounded"
    assert table.harm(table.add_craft("ship"), 4, 11).result == "No effect"


@example("gentler-chart")
def test_ten_over_is_two_wounds(table, key):
    table.book_with(key)
    table.give(droid, armour=[PLATE])
    hit = table.harm(droid, 21, 11)
    assert (hit.result, table.condition(droid).armour) == ("Wounded twice", {"plate": Wear.HEAVILY_DAMAGED})
    assert "Gentler chart: two wounds" in hit.roll("resistance").note
    assert point_softens(hit.roll("resistance").read_on, 21, 11) == pytest.approx(5 / 6)
    assert table.harm(vessa, 12, 11).result == "Shaken"


@example("no-damage-roll")
def test_the_attacks_margin_is_the_result(table, key):
    table.book_with(key)
    table.dodge(droid, 13)
    shot = table.shoot(vessa, droid, rolls=20)
    assert (shot.result, shot.rolls("damage"), shot.rolls("resistance")) == ("Wounded twice", [], [])
    assert shot.notes == ["hit by 7 · No damage roll: wounded twice"]
    # A fall has no attack roll to read.
    assert table.harm(vessa, 15, 10).result == "Wounded"


def test_real_dice_are_not_asked_for_damage_that_is_not_rolled(table):
    table.book_with("no-damage-roll")
    assert [wanted.why for wanted in table.shoot(vessa, droid, real=True).question.wanted] == ["attack"]


@example("body-points")
def test_damage_past_armour_comes_off_body_points(table, key):
    table.give(vessa, armour=[PLATE])
    story = with_body_points(table).story
    assert [(beat.text, beat.secret) for beat in story] == [
        ("Droid has 29 body points.", True),
        ("Vessa has 32 body points.", True),
    ]
    hit = table.harm(vessa, 15, 3)
    assert (body(table, vessa), hit.result, hit.dice("resistance")) == ((20, 32), "Hurt", "2D")
    assert (table.pool(vessa, "blaster"), table.place(vessa).prone, table.due) == ("2D", False, vessa)  # for the armour
    assert table.harm(vessa, 22, 3).result == "Badly hurt"
    assert table.harm(vessa, 4, 3).result == "Killed"


def test_an_npcs_body_points_are_veiled(table):
    with_body_points(table)
    (beat,) = table.harm(droid, 9, 0).story
    assert beat.veils == (("20 of 29 body points left", ""),)


def test_body_points_come_back_by_medpac_rest_and_bacta(table):
    table.give(vessa, medpacs=1, first_aid="6D")
    with_body_points(table)
    table.harm(vessa, 30, 0)
    treated = table.act("treat", vessa, target=vessa, rolls={"first aid": 20, "body points regained": 9})
    assert (treated.result, body(table, vessa)) == ("Regains 9 body points", (11, 32))
    table.send("end-fight")
    assert rest_risk(table.state, table[vessa]) == (0, 0)
    table.send("pass-time", amount=2, unit="days", rolls={"healing": [3, 10]})
    assert (body(table, vessa), table.wound(vessa)) == ((24, 32), "hurt")
    table.send("pass-time", amount=1, unit="days", care={vessa: "bacta"})
    assert (body(table, vessa), table.wound(vessa)) == ((32, 32), "healthy")


def test_the_gm_sets_body_points(table):
    with_body_points(table)
    table.send("override", vessa, body_points=10, most_body_points=40)
    assert (body(table, vessa), table.wound(vessa)) == ((10, 40), "badly hurt")
    with refused("at most 40 body points"):
        table.send("override", vessa, body_points=41)
    table.send("override", vessa, body_points=0)
    assert table.wound(vessa) == "killed"
    table.send("override", vessa, body_points=40)
    assert table.state.helpless(vessa) == ""


def test_body_points_can_be_fixed_and_run_below_zero(table):
    levels = [{"name": "hurt"}, {"name": "out", "counts_as": "incapacitated", "points_left": 0}]
    points = {"base": 5, "per_die": 5, "dies_at": -50, "strength_resists": True}
    table.house_rules({"name": "Ours", "track": {"body_points": points, "levels": levels}})
    hit = table.harm(vessa, 35, 10)
    assert (hit.dice("resistance"), body(table, vessa), table.state.helpless(vessa)) == ("3D", (-5, 20), "out")
    assert table.harm(vessa, 15, 10).result == "Killed"


@example("extra-wound-level")
def test_the_track_gains_a_step(table, key):
    table.book_with(key)
    table.give(vessa, blaster="5D")
    seen = []
    for _ in range(3):
        seen.append((table.harm(vessa, 15, 10).result, table.pool(vessa, "blaster")))
    assert seen == [("Wounded", "4D"), ("Wounded again", "4D"), ("Severely wounded", "3D")]
    assert (
        "severely wounded (An extra wound level) −2D"
        in table.send("roll", vessa, skill="dodge").roll("dodge").pool.reasons
    )
    assert table.harm(vessa, 15, 10).result == "Incapacitated"
    table.send("override", vessa, level="wounded again")
    assert (table.wound(vessa), table.state.helpless(vessa)) == ("wounded again", "")
    with refused("has only healthy, wounded, wounded again"):
        table.send("override", vessa, level="peaky")


def test_a_track_can_be_for_one_role(table):
    levels = [{"name": "out of it", "counts_as": "incapacitated"}]
    table.house_rules({"name": "Mooks", "track": {"who": ["named NPCs"], "levels": levels}})
    assert [table.harm(who, 10, 10).result for who in (vessa, droid)] == ["Wounded", "Out of it"]


@example("fight-on-incapacitated")
def test_the_incapacitated_act_on_a_stamina_roll(table, key):
    table.book_with(key)
    table.give(vessa, blaster="7D", stamina="5D", perception="5D")
    table.harm(vessa, 20, 10)
    table.send("next-round", rolls={"initiative": [20, 5]})
    roll = table.send("choose-order", rolls={"stamina": 21}).roll("stamina")
    assert (roll.pool.size, roll.against) == ("5D", 20)
    assert table.shoot(vessa, droid, rolls=3).dice("attack") == "3D"
    table.send("next-round", rolls={"initiative": [20, 5]})
    table.send("choose-order", rolls={"stamina": 19})
    assert table.due == droid


@pytest.mark.parametrize(
    ("stacking", "result"),
    [
        ("is a level worse", "Incapacitated"),
        ("counts only if worse", "Wounded twice"),
        ("adds its levels", "Incapacitated"),
    ],
)
def test_how_wounds_stack(table, stacking, result):
    table.house_rules({"track": {"another_wound": stacking, "knocks_down": False, "ends_turn": False}})
    table.do("override", vessa, wound=Wound.WOUNDED_TWICE)
    assert table.harm(vessa, 10, 10).result == result
    table.harm(droid, 10, 10)
    assert (table.place(droid).prone, table.place(droid).turn.ended) == (False, False)


def test_how_stuns_fade(table):
    table.house_rules({"track": {"stun_rounds": 3, "stun_minutes": 0, "stuns_knock_out": "never"}})
    table.give(vessa, blaster="6D")
    assert [table.harm(vessa, 5, 10).result for _ in range(4)] == ["Stunned"] * 4
    table.next_round(2)
    assert table.pool(vessa, "blaster") == "2D"
    table.next_round()
    assert (table.pool(vessa, "blaster"), table.condition(vessa).stuns) == ("6D", ())


def test_a_chart_with_circumstances_comes_before_one_without(table):
    minions = {"name": "Minions", "when": {"target": ["an extra"]}, "chart": {"rows": [{"at": 0, "people": "killed"}]}}
    table.house_rules(minions, encode(library()["gentler-chart"]))
    table.give(droid, extra=True)
    assert [table.harm(who, 10, 10).result for who in (vessa, droid)] == ["Shaken", "Killed"]


def test_craft_can_have_their_own_chart(table):
    rows = [{"at": -5, "craft": "1D ionization"}, {"at": 10, "craft": "destroyed"}]
    table.house_rules({"name": "Glass", "chart": {"rows": rows}})
    table.add_craft("ship")
    assert [table.harm("ship", damage, 10).result for damage in (4, 5, 20)] == [
        "No effect",
        "1D ionization",
        "Destroyed",
    ]


@example("shields-recharge")
def test_blown_shields_lose_a_pip_and_regain_it(table, key):
    table.book_with(key)
    ship = table.add_craft("ship", HEROES, shields="2D")
    assert [table.harm(ship, 11, 10).notes for _ in range(2)] == [["Shields recharge: shields −1"]] * 2
    assert shields(table[ship]) == D("1D+1")
    table.send("end-fight")
    for left in ("1D+2", "2D"):
        table.send("pass-time", amount=1, unit="hours")
        assert shields(table[ship]) == D(left)


@example("shields-thin-by-arc")
def test_each_covered_arc_has_all_the_dice_less_one(table, key):
    table.book_with(key)
    ship = table.add_craft("ship", HEROES, shields="3D")
    with refused("nothing is left"):
        table.act("shields", ship, front="1D", left="1D", right="1D", back="1D")
    table.act("shields", ship, front="1D", back="1D", rolls={"shields": 20})
    assert [str(code) for code in shields_on_arcs(table.state, table[ship]).values()] == ["2D", "0D", "0D", "2D"]
    assert (
        table.harm(ship, 11, 10).roll("resistance").pool.reasons == "hull 4D · front shields (Shields thin by arc) +2D"
    )
    assert shields_on_arcs(table.state, table[ship])["back"] == D("1D")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_copy_of_the_presets_chart_and_track_changes_no_odds(table, preset):
    table.rules(preset)
    table.give(droid, armour=[PLATE])
    planned, shot = attack(table, band="short")[1:]
    copy = Rule(name="Copy", chart=built_in_chart(PRESETS[preset]), track=track_in_force(PRESETS[preset], ()))
    assert forecast(planned.but(house_rules=decode(encode([copy]), tuple[Rule, ...])), shot) == forecast(planned, shot)


@pytest.mark.parametrize("key", ["first-edition-chart", "gentler-chart", "body-points", "no-damage-roll"])
def test_the_odds_are_the_engines(table, key):
    table.book_with(key)
    table.rules(wild_damage=False)
    table.give(vessa, weapons=[PISTOL.but(damage=D("3D"))])
    table.give(droid, strength="1D", armour=[PLATE])
    table.do("harm", droid, rolls={"damage": 16, "resistance": 10})
    table.next_round()
    assert_forecast_is_the_engine(table, band="short", **({} if key == "no-damage-roll" else {"target_number": 0}))


def test_the_odds_of_a_burst_on_body_points_are_the_engines(table):
    levels = [{"name": "hurt"}, {"name": "badly hurt", "points_left": 50}]
    track = {"body_points": {"base": 9, "plus": "nothing"}, "levels": levels}
    table.house_rules(
        {"name": "Ours", "track": track}, {"when": {"roll": ["attack"]}, "id": "repeating fire", "hits": "+2"}
    )
    table.give(vessa, weapons=[REPEATER.but(damage=D("1D"), accuracy=False)])
    assert_forecast_is_the_engine(table, band="short", target_number=0)


def test_wounded_twice_does_not_outlast_its_preset(table):
    table.do("override", vessa, wound=Wound.WOUNDED_TWICE)
    told = table.send("rules", preset="soulier").story
    assert (table.wound(vessa), told[-1].text) == ("wounded", "Vessa is wounded under these rules.")


def test_a_change_of_track_says_what_becomes_of_the_wounded(table):
    table.add("joren", HEROES)
    table.book_with("extra-wound-level")
    table.do("override", vessa, level="severely wounded")
    table.do("override", "joren", level="mortally wounded")
    assert turn_to(table) == ["Vessa is wounded twice under these rules."]
    assert turn_to(table, "body-points")[1:] == [
        "Joren has 2 of 29 body points.",
        "Joren is badly hurt under these rules.",
        "Vessa has 14 of 29 body points.",
        "Vessa is badly hurt under these rules.",
    ]
    assert (table.state.helpless("joren"), table["joren"].dying) == ("", False)
    turn_to(table)
    assert (table.wound(vessa), table.condition(vessa).points_lost) == ("wounded twice", 0)


@pytest.mark.parametrize(
    ("rule", "fix"),
    [
        ({"chart": {"rows": []}}, "needs a row"),
        ({"chart": {"rows": [{"at": 3, "people": "killed"}, {"at": 3}]}}, "start higher"),
        ({"chart": {"reads": "ratio", "rows": [{"at": -1, "people": "killed"}]}}, "at 0 or more"),
        ({"chart": {"rows": [{"craft": "destroyed", "armour": "destroyed"}]}}, "results for people too"),
        ({"when": {"roll": ["attack"]}, "chart": {"rows": [{"people": "killed"}]}}, "read for damage"),
        ({"shields": {}}, "changes nothing"),
        ({"when": {"roll": ["attack"]}, "shields": {"blown": "+1"}}, "by no roll"),
        ({"track": {"who": ["extras"]}}, "changes nothing"),
        ({"track": {"levels": [{"name": "a", "counts_as": "incapacitated"}, {"name": "b"}]}}, "wounded levels first"),
        ({"track": {"levels": [{"name": "a"}, {"name": "A"}]}}, "one name"),
        ({"track": {"levels": [{"name": "Killed"}]}}, "one name"),
        ({"track": {"levels": [{"name": "a", "points_left": 50}]}}, "with body points"),
        ({"track": {"body_points": {}, "levels": [{"name": "a"}, {"name": "b", "points_left": 0}]}}, "above where"),
        ({"when": {"roller": ["prone"]}, "track": {"knocks_down": False}}, "all circumstances"),
    ],
)
def test_nonsense_is_refused_with_its_fix(rule, fix):
    with pytest.raises(msgspec.ValidationError, match=fix):
        decode(rule, Rule)
