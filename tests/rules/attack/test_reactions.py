import pytest

from rules.actions import resolve
from rules.dice.throws import Faces
from rules.engine.inputs import Inputs
from rules.state.sheet import FISTS
from tests.rules.kit import BLADE, SABER, STAFF
from tests.rules.tabletop import HEROES, droid, refused, vessa


def choices(played):
    return [option.value for option in played.question.options]


def test_dodge_first(table):
    table.give(vessa, dodge="5D", blaster="5D")
    assert table.dodge(vessa).dice("dodge") == "5D"
    assert table.shoot(vessa, droid).dice("attack") == "4D"


def test_dodge_after(table):
    table.give(vessa, dodge="5D")
    for _ in range(2):
        table.shoot(vessa, droid, actions=2)
    assert table.dodge(vessa).dice("dodge") == "3D"


def test_dodge_late(table):
    table.give(vessa, standing_order="ask", own_dice=True)
    dodge = Inputs("react", {"who": vessa})
    asked = table.shoot(droid, vessa)
    assert resolve(table.state, dodge, table.dice, parked=[asked.outcome.inputs]).questions
    hit = table.answer(asked, "stand", rolls={"attack": 16})
    assert hit.question.text == "Vessa rolls resistance"
    with refused("before the attack is rolled"):
        resolve(table.state, dodge, table.dice, parked=[hit.outcome.inputs])


def test_dodge_replaces(table):
    table.dodge(vessa, rolls=18)
    assert table.shoot(droid, vessa, at="medium").target_number == 18


def test_dodge_backfires(table):
    table.dodge(vessa, rolls=9)
    shot = table.shoot(droid, vessa, at="medium", rolls=11)
    assert (shot.target_number, shot.hit) == (9, True)


def test_dodge_adds(table):
    table.rules("soulier")
    table.dodge(vessa, rolls=9)
    assert table.shoot(droid, vessa, at="medium").target_number == 24


def test_parry_adds(table):
    table.give(vessa, weapons=[STAFF])
    table.give(droid, weapons=[BLADE])
    table.react(vessa, "melee parry", 11)
    assert table.strike(droid, vessa).target_number == 26


def test_dodge_full(table):
    table.rules("book")
    table.dodge(vessa, rolls=9, cost="full")
    assert table.shoot(droid, vessa, at="medium").target_number == 24
    with refused("no action left"):
        table.shoot(vessa, droid)
    with refused("the round's only action"):
        table.react(vessa, "brawling parry")


def test_a_full_reaction_cannot_follow_an_action(table):
    table.rules("book")
    table.do("other", vessa)
    with refused("must be the round's only action"):
        table.dodge(vessa, cost="full")


def test_a_replacing_dodge_holds_at_every_range_for_the_round_with_modifiers_on_top(table):
    table.give(droid, blaster="6D")
    table.dodge(vessa, rolls=18)
    assert table.shoot(droid, vessa, "point-blank", actions=3).target_number == 18
    assert table.shoot(droid, vessa, "long").target_number == 18
    assert table.shoot(droid, vessa, "long", cover=2, movement=1).target_number == 18 + 6 + 1
    table.next_round()
    assert table.shoot(droid, vessa, "long").target_number == 20


@pytest.mark.parametrize(("dodge", "second_pass"), [("add", 15), ("replace", 12)])
def test_an_added_reaction_lasts_one_pass(table, dodge, second_pass):
    table.rules(turns="passes", dodge=dodge)
    table.do("end-turn", vessa)
    table.dodge(vessa, rolls=12)
    table.shoot(droid, vessa, actions=2)
    table.add("kael", HEROES)
    table.do("end-turn", "kael")
    assert table.shoot(droid, vessa).target_number == second_pass


def test_a_reaction_may_use_up_a_declared_action(table):
    table.give(vessa, dodge="5D")
    table.shoot(vessa, droid, actions=2)
    assert table.dodge(vessa, cost="declared").dice("dodge") == "4D"
    assert table.due == droid
    with refused("no declared action left"):
        table.react(vessa, "brawling parry", cost="declared")


def test_each_reaction_is_rolled_once_and_another_costs_more(table):
    table.dodge(vessa)
    with refused("rolled already"):
        table.dodge(vessa)
    assert table.react(vessa, "brawling parry").dice("brawling parry") == "2D"


@pytest.mark.parametrize(
    ("weapon", "offered"),
    [
        (None, ["dodge", "stand"]),
        (BLADE, ["melee parry", "lightsaber parry", "stand"]),
        (FISTS, ["melee parry", "lightsaber parry", "brawling parry", "stand"]),
    ],
)
def test_each_attack_has_its_own_answers(table, weapon, offered):
    table.give(vessa, standing_order="ask", weapons=[STAFF, SABER])
    table.give(droid, weapons=[*table[droid].sheet.weapons, BLADE])
    assert choices(table.shoot(droid, vessa, weapon=weapon)) == offered


def test_a_dodge_is_no_help_against_a_blade_and_bare_hands_cannot_parry_one(table):
    table.give(droid, weapons=[BLADE])
    table.dodge(vessa, rolls=30)
    table.react(vessa, "brawling parry", 30)
    with refused("no melee weapon to parry with"):
        table.react(vessa, "melee parry")
    assert table.strike(droid, vessa).target_number == 15


def test_of_two_reactions_only_the_better_applies(table):
    table.give(vessa, weapons=[STAFF])
    table.react(vessa, "melee parry", 7)
    table.react(vessa, "brawling parry", 9)
    assert table.strike(droid, vessa, weapon=FISTS).target_number == 5 + 9


def test_the_question_parks_the_attack_and_standing_leaves_the_next_one_open(table):
    table.give(vessa, standing_order="ask")
    table.do("end-turn", vessa)
    before = table.state
    parked = table.shoot(droid, vessa, actions=2)
    assert (table.state, parked.question.who, parked.outcome.inputs.faces) == (before, vessa, {})
    assert table.answer(parked, "stand").target_number == 15
    assert table.answer(table.shoot(droid, vessa), "dodge", rolls={"dodge": 17}).target_number == 17


@pytest.mark.parametrize(
    ("order", "dodge", "dodges"), [("helps", "6D", True), ("helps", "2D", False), ("always", "2D", True)]
)
def test_standing_orders(table, order, dodge, dodges):
    table.give(droid, standing_order=order, dodge=dodge)
    assert bool(table.shoot(vessa, droid).rolls("dodge")) is dodges


def test_points_go_on_a_reaction_before_the_attack_is_rolled(table):
    table.give(vessa, standing_order="ask", character_points=3)
    seen = table.answer(table.shoot(droid, vessa), "dodge, then points", rolls={"dodge": Faces((2, 2), (4,))})
    assert (seen.question.text, any("/attack/" in key for key in seen.outcome.inputs.faces)) == (
        "Vessa's dodge stands at 8",
        False,
    )
    seen = table.answer(seen, "spend")
    assert seen.question.text == "Vessa's dodge stands at 11"
    assert (table.answer(seen, "keep").target_number, table[vessa].character_points) == (11, 2)
    assert table.state.turn(vessa).reactions["dodge"].tested


def test_the_helpless_have_no_reaction(table):
    table.dodge(vessa, rolls=30)
    table.do("override", vessa, unconscious_rounds=2)
    with refused("unconscious, and cannot react"):
        table.react(vessa, "brawling parry")
    assert table.shoot(droid, vessa).target_number == 15


@pytest.mark.parametrize("ends", [lambda table: table.shoot(droid, vessa), lambda table: table.next_round()])
def test_surprise_lasts_until_the_first_attack_or_the_round_s_end(table, ends):
    table.give(vessa, standing_order="ask")
    table.do("mark", vessa, surprised=True)
    with refused("surprised"):
        table.dodge(vessa)
    assert not ends(table).questions
    assert table.dodge(vessa).dice("dodge") == "3D"


def test_a_reaction_outlasts_a_wound_but_no_new_one_follows_it(table):
    table.dodge(vessa, rolls=18)
    table.harm(vessa, 10)
    assert table.shoot(droid, vessa).target_number == 18
    with refused("wounded this round"):
        table.react(vessa, "brawling parry")


@pytest.mark.parametrize("skill", ["dodge", "brawling", "brawling parry"])
def test_spec_barred(table, skill):
    with refused(f"{skill} has no specialisations"):
        table.do("roll", vessa, skill=f"{skill}: blasters")


def test_a_barred_specialisation_on_an_older_sheet_does_nothing(table):
    table.give(vessa, brawling__fists="6D", dodge__blasters="6D")
    with refused("dodge has no specialisations"):
        table.dodge(vessa, specialisation="blasters")
    assert table.strike(vessa, droid, weapon=FISTS).dice("attack") == "3D"
    table.rules(barred_specialisations=False)
    assert table.dodge(vessa, specialisation="Blasters").dice("dodge") == "5D"


@pytest.mark.parametrize(("held", "dice"), [("blade", "6D"), ("staff", "4D")])
def test_spec_parry(table, held, dice):
    table.give(vessa, weapons=[BLADE, STAFF], melee_parry="4D", melee_parry__vibroblade="6D", standing_order="always")
    table.give(droid, weapons=[BLADE])
    table.do("draw", vessa, weapon=held)
    table.next_round()
    assert table.strike(droid, vessa).dice("melee parry") == dice
