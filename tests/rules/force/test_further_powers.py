"""The powers of the starter file, as a new campaign has them."""

import pytest

from campaign import models
from campaign.db.sheets import read_power
from campaign.starter import read
from rules.engine.inputs import Inputs
from rules.engine.modifiers import chances_of
from rules.flow.movement import move_of
from rules.force.odds import rolls_ahead
from rules.force.using import UsePower
from rules.state.fight import Turn
from tests.rules import kit, test_actions
from tests.rules.tabletop import HEROES, droid, refused, vessa

POWERS = {name: read_power(models.Power(name=name, **row)).but(id=name) for name, row in read("powers").items()}
kael = "kael"


@pytest.fixture
def table(table):
    table.give(vessa, powers=list(POWERS.values()), control="7D", sense="7D", alter="7D", force_points=1)
    return table


def use(table, power, who=vessa, *, control=None, sense=None, alter=None, resisting=None, also=None, **fields):
    """Any of its rolls that is not given comes to 40."""
    given = {"control": control, "sense": sense, "alter": alter}
    rolls = {check.skill: given[check.skill] or 40 for check in POWERS[power].checks}
    return table.act("power", who, power=power, rolls=rolls | {"resisting": resisting} | (also or {}), **fields)


def test_every_prerequisite_is_a_power_that_does_not_lead_back_to_itself():
    learned, rows = set(), [models.Power(name=name, **row) for name, row in read("powers").items()]
    for _ in rows:
        learned |= {row.name for row in rows if learned.issuperset(row.prerequisites)}
    assert len(learned) == 50


@pytest.mark.parametrize(("damage", "result"), [(17, "No effect"), (18, "Incapacitated")])
def test_power_absorb(table, damage, result):
    table.give(vessa, standing_order="helps", dexterity="0D")
    shot = table.shoot(droid, vessa, rolls=15, damage=damage, also={"absorbing": 18})
    assert (shot.result, table.state.turn(vessa).added) == (result, 1)


def test_absorbing_is_asked_once_holds_for_the_round_and_is_no_help_against_a_blade(table):
    table.give(vessa, standing_order="ask", dexterity="0D", powers=[POWERS["Absorb/Dissipate Energy"]])
    table.give(droid, weapons=[kit.RIFLE, kit.SABER], lightsaber="9D", blaster="9D")
    asked = table.shoot(droid, vessa, actions=3)
    assert (asked.question.who, asked.question.title) == (vessa, "Absorb/Dissipate Energy")
    assert table.answer(asked, "absorb", rolls={"absorbing": 30}).result == "No effect"
    again = table.shoot(droid, vessa, rolls=15)
    assert (again.result, again.rolls("absorbing")) == ("No effect", [])
    assert table.strike(droid, vessa, rolls=20, weapon=kit.SABER).result == "Wounded"


@pytest.mark.parametrize("committed", ["a full reaction", "all-out", "a quick draw"])
def test_whatever_leaves_no_reaction_leaves_no_absorbing(table, committed):
    table.give(vessa, standing_order="always", dexterity="0D")
    table.start()
    table.state = table.state.with_turn(vessa, Turn(ended=True, committed=committed))
    assert table.shoot(droid, vessa, rolls=15).rolls("absorbing") == []


def test_absorbing_costs_what_the_table_asks_for_a_reaction(table):
    table.house_rules({"name": "Free reactions", "numbers": {"costs": [{"of": "a reaction", "actions": 0}]}})
    table.give(vessa, standing_order="helps", dexterity="0D")
    shot = table.shoot(droid, vessa, rolls=15, damage=17, also={"absorbing": 18})
    assert (shot.result, table.state.turn(vessa).added) == ("No effect", 0)


def test_kept_up_it_stops_steady_energy_and_no_bolt(table):
    use(table, "Absorb/Dissipate Energy", control=20)
    assert table.do("harm", vessa, energy=True, rolls={"damage": 19}).result == "No effect"
    assert table.shoot(droid, vessa, rolls=15, damage=12).result == "Wounded"


@pytest.mark.parametrize(("target", "dark_side_points"), [(droid, 0), ("bystander", 1)])
def test_absorbed_lightning_can_be_sent_on(table, target, dark_side_points):
    table.add("bystander")
    table.give(droid, powers=[POWERS["Force Lightning"]], control="6D", alter="8D")
    table.give(vessa, standing_order="always")
    with refused("absorbed no lightning"):
        use(table, "Redirect Energy", target=target)
    assert use(table, "Force Lightning", droid, target=vessa, also={"absorbing": 30}).result == "No effect"
    table.next_round()
    back = use(table, "Redirect Energy", target=target)
    assert (back.dice("damage"), back.result, table[vessa].dark_side_points) == ("4D", "Wounded", dark_side_points)
    assert table.effects(vessa) == []


def test_power_speed(table):
    assert use(table, "Burst of Speed", control=25).notes == ["Move +10 for 3 rounds"]
    table.next_round(3)
    assert move_of(table.state, table[vessa]) == 20
    table.next_round()
    assert move_of(table.state, table[vessa]) == 10


@pytest.mark.parametrize("power", ["Injure/Kill", "Telekinetic Kill"])
def test_power_injure(table, power):
    assert use(table, power, target=droid, alter=21, resisting=10).result == "Incapacitated"
    assert table[vessa].dark_side_points == 1


def test_injure_or_kill_takes_a_touch_and_a_roll_that_wins(table):
    table.put(vessa=(0, 0), droid=(20, 0))
    with refused("Move closer"):
        table.act("power", vessa, power="Injure/Kill", target=droid, by_gm=False)
    assert use(table, "Injure/Kill", target=droid, alter=9, resisting=10).result == "Failure"


def test_inflict_pain_stuns_and_costs_two_rounds(table):
    pain = use(table, "Inflict Pain", target=droid, alter=15, resisting=10, proximity=2)
    assert (pain.result, pain.roll("control").against, pain.roll("alter").against) == ("Stunned", 7, 12)
    table.next_round()
    with refused("for the pain"):
        table.shoot(droid, vessa)
    table.next_round()
    assert table.shoot(droid, vessa).rolls("attack")


def test_power_dim(table):
    table.add("guard", perception="4D")
    dim = use(table, "Dim Another's Senses", target=droid, others=["guard"], alter=19, resisting=7)
    assert (dim.roll("sense").against, dim.roll("resisting").who) == (13, "guard")
    assert (table.pool(droid, "search"), table.pool("guard", "search")) == ("2D", "3D")
    table.do("drop-power", vessa, name="Dim Another's Senses")
    assert table.pool("guard", "search") == "4D"


@pytest.mark.parametrize(("power", "dice"), [("Greater Force Shield", "5D"), ("Lesser Force Shield", "4D")])
def test_power_shield(table, power, dice):
    use(table, power)
    assert table.harm(vessa, 1).dice("resistance") == dice


@pytest.mark.parametrize(("damage", "needs"), [(20, 15), (30, 20), (40, 30)])
def test_reduce_injury_undoes_even_death(table, damage, needs):
    table.harm(vessa, damage)
    table.next_round()
    assert use(table, "Reduce Injury").roll("control").against == needs
    assert (table.wound(vessa), table[vessa].force_points, table.state.helpless(vessa)) == ("wounded", 0, "")


def test_reduce_injury_comes_too_late_after_the_next_round(table):
    table.harm(vessa, 20)
    table.next_round(2)
    with refused("by the end of the round after"):
        use(table, "Reduce Injury")


def test_battle_meditation_lifts_allies_and_sinks_foes(table):
    table.add(kael, HEROES)
    table.give(vessa, sense="8D")
    with refused("only the GM can allow"):
        table.act("power", vessa, power="Battle Meditation", by_gm=False)
    use(table, "Battle Meditation", attribute="dexterity", foe_attribute="perception")
    assert [table.pool(who, skill) for who in (kael, droid) for skill in ("dodge", "search")] == [
        "5D",
        "3D",
        "3D",
        "1D",
    ]
    table.harm(vessa, 10)
    assert table.effects(kael) == table.effects(droid) == []


def test_transfer_force_stops_the_death_rolls(table):
    with refused("for the dying"):
        use(table, "Transfer Force", target=droid)
    table.harm(droid, 30)
    use(table, "Transfer Force", target=droid)
    assert (table.next_round(5).rolls("death roll"), table[vessa].force_points) == ([], 0)


def test_another_is_woken_for_one_action(table):
    table.add(kael, HEROES)
    table.harm(kael, 20)
    use(table, "Return Another to Consciousness", target=kael)
    table.do("other", kael)
    assert table.state.helpless(kael) == "incapacitated"


def test_force_of_will_wears_down_only_when_it_made_the_difference(table):
    table.give(droid, powers=[POWERS["Force of Will"]], control="4D")
    use(table, "Force of Will", droid)
    table.next_round()

    def willed(alter):
        table.next_round()
        push = use(table, "Force Push", target=droid, alter=alter, resisting=10, also={"willpower": 9})
        return push.dice("willpower"), push.result

    table.rules(repeated_attempts=False)
    assert [willed(alter) for alter in (9, 18, 9)] == [("3D", "Failure"), ("3D", "Failure"), ("2D", "Failure")]


def test_the_odds_of_a_power_count_force_of_will(table):
    table.no_fight()
    table.give(droid, powers=[POWERS["Force of Will"]], control="3D")
    use(table, "Force of Will", droid)
    push = UsePower(vessa, power="Force Push", target=droid)
    (ahead,) = rolls_ahead(table.state, Inputs("power", by_gm=True), push)
    alter, resisting, will = (chances_of(table.state, roll.pool).chances for roll in (ahead.roll, *ahead.resisted))
    wins = sum(p * q * sum(alter[a + b :]) for a, p in enumerate(resisting) for b, q in enumerate(will))
    assert [roll.why for roll in ahead.resisted] == ["resisting", "willpower"]
    assert ahead.chance == pytest.approx(wins)


@pytest.mark.parametrize(("power", "bonus", "damage"), [("Emptiness", "7D +4", []), ("Rage", "7D +10", ["2D"])])
def test_a_trance_is_worth_as_long_as_it_lasted(table, power, bonus, damage):
    table.no_fight()
    table.give(vessa, dark_side_points=2, strength="9D")
    use(table, power)
    with refused("in a trance"):
        use(table, "Burst of Speed")
    assert table.send("leave-trance", vessa, rolls={"control": 19}).result == "Failure"
    with refused("once some time has passed"):
        table.send("leave-trance", vessa)
    table.send("clock", hour=4)
    assert [roll.pool.size for roll in table.send("leave-trance", vessa).rolls("damage")] == damage
    assert table.pool(vessa, "sense") == bonus
    table.send("clock", hour=8)
    assert table.pool(vessa, "sense") == "7D"


def test_poison_is_cured_and_a_botched_cure_wounds(table):
    table.add(kael, HEROES, strength="1D")
    table.do("afflict", kael, condition="poisoned")
    use(table, "Detoxify Another's Poison", target=kael)
    assert (table.effects(kael), table.wound(kael)) == ([], "wounded")
    table.next_round()
    assert use(table, "Detoxify Another's Poison", target=droid, alter=1).result == "Wounded"


def test_control_breathing_keeps_off_drowning(table):
    use(table, "Control Breathing")
    table.do("afflict", vessa, condition="drowning")
    assert not table.next_round(5).rolls("death roll")


def test_remove_fatigue_halves_the_failures_and_outlasts_the_hour(table):
    table.no_fight()
    use(table, "Remove Fatigue")
    table.send("afflict", vessa, condition="toil")
    table.send("clock", hour=3)
    assert [str(effect.code) for effect in table.condition(vessa).effects if effect.name == "Fatigue"] == ["-1D"]


@pytest.mark.parametrize(("sense", "needs"), [(15, 10), (14, 30)])
def test_instinctive_astrogation_sets_the_next_roll_s_difficulty(table, sense, needs):
    use(table, "Instinctive Astrogation", sense=sense)
    rolls = [table.do("roll", vessa, skill="astrogation", against=20).roll("astrogation") for _ in range(2)]
    assert [roll.against for roll in rolls] == [needs, 20]


@pytest.mark.parametrize(("control", "dice"), [(10, "3D"), (11, "4D"), (19, "6D"), (48, "9D")])
def test_force_jump_goes_by_the_control_roll_and_serves_once(table, control, dice):
    table.no_fight()
    use(table, "Force Jump", control=control, alter=10)
    jumps = [table.send("roll", vessa, skill="climbing/jumping").dice("climbing/jumping") for _ in range(2)]
    assert jumps == [dice, "3D"]


def test_a_blade_and_a_fist_reach_further(table):
    table.give(vessa, weapons=[kit.SABER], dexterity="9D", strength="9D")
    table.put(vessa=(0, 0), droid=(9, 0))
    with refused("Move closer"):
        table.strike(vessa, droid, by_gm=False)
    use(table, "Kinetic Combat", actions=2)
    assert table.strike(vessa, droid, rolls=15, by_gm=False).result == "Miss"
    table.next_round()
    use(table, "Projected Fighting", gently=True, actions=4)
    punch = table.strike(vessa, droid, weapon=table[vessa].weapons[-1], damage=40, resists=10, by_gm=False)
    assert (punch.result, table[vessa].dark_side_points) == ("Unconscious", 0)


def test_telepathy_is_opposed_only_by_the_unwilling_and_says_what_it_does(table):
    forced = use(table, "Receptive Telepathy", target=droid, resisted=True, resisting=12)
    assert (forced.roll("sense").against, table.effects(vessa)) == (12, [])
    table.next_round()
    freely = use(table, "Receptive Telepathy", target=droid)
    assert (freely.roll("sense").against, table.effects(vessa)) == (5, ["Receptive Telepathy"])
    assert freely.notes[0] == "You hear what is uppermost in someone's mind"


def test_a_power_taken_slowly_pays_no_penalty(table):
    slowly = {"power": "Greater Force Shield", "unhurried": True}
    assert not table.act("power", vessa, actions=2, **slowly).rolls("sense")
    with refused("next round"):
        table.act("power", vessa, **slowly)
    table.next_round()
    done = table.act("power", vessa, **slowly)
    assert (done.dice("sense"), done.dice("alter"), table.effects(vessa)) == ("7D", "7D", [])


@pytest.mark.parametrize("seed", range(2))
def test_random_play_with_every_power(table, monkeypatch, seed):
    monkeypatch.setattr(test_actions, "POWERS", list(POWERS.values()))
    test_actions.test_random_play_never_breaks_replays_exactly_and_keeps_its_secrets(table, seed)


def test_battle_meditation_begun_beforehand_reaches_the_fight(table):
    table.add(kael, HEROES)
    ambush = table.state.fight
    table.no_fight()
    table.send("power", vessa, power="Battle Meditation", attribute="dexterity", by_gm=False)
    table.state = table.state.but(fight=ambush)
    table.start()
    assert [table.pool(who, "dodge") for who in (kael, droid)] == ["4D", "2D"]
