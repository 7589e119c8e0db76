import pytest

from rules.flow.rounds import round_rolls_on
from rules.state.sheet import Scale
from tests.rules.kit import BLADE, GRENADE, PLATE, SABER, SABER_COMBAT, SLUGTHROWER
from tests.rules.tabletop import droid, refused, vessa


@pytest.fixture(autouse=True)
def _knighted(table):
    table.give(vessa, lightsaber="5D", control="3D", sense="6D", weapons=[SABER], powers=[SABER_COMBAT])


def deflect(table, **fields):
    table.react(vessa, "deflect", 14)
    return table.shoot(droid, vessa, rolls=1, **fields)


@pytest.mark.parametrize(("control", "damage"), [("0D", "5D"), ("1D+1", "6D+1"), (None, "8D")])
def test_saber_attack(table, control, damage):
    with refused("from 0D to 3D of control"):
        table.strike(vessa, droid, control="3D+1")
    cut = table.strike(vessa, droid, 20, control=control, damage=1)
    assert (cut.dice("attack"), cut.target_number, cut.dice("damage")) == ("5D", 20, damage)
    table.next_round()
    assert table.strike(vessa, droid, 20).dice("damage") == damage


def test_saber_defence(table):
    assert table.react(vessa, "lightsaber parry").dice("lightsaber parry") == "6D"


@pytest.mark.parametrize(("skill", "pool"), [("6D+2", "sense 6D"), ("7D+1", "lightsaber 7D+1 · armour −1D")])
def test_the_blade_is_compared_with_sense_after_armour(table, skill, pool):
    table.give(vessa, lightsaber=skill, armour=[PLATE])
    assert table.react(vessa, "lightsaber parry").roll("lightsaber parry").pool.reasons == pool


def test_saber_deflect(table):
    assert table.react(vessa, "deflect", 14).dice("deflect") == "6D"
    shots = [table.shoot(droid, vessa, at="medium", rolls=28, actions=2) for _ in range(2)]
    assert [(shot.target_number, shot.result) for shot in shots] == [(29, "Deflected")] * 2
    guided = table.do("guide", vessa, target=droid, band="medium", rolls={"attack": 40})
    assert (guided.dice("attack"), guided.target_number, guided.dice("damage")) == ("5D", 15, "5D")
    with refused("no deflected bolt"):
        table.do("guide", vessa, target=droid, band="medium")


def test_saber_untrained(table):
    table.give(vessa, powers=[])
    with refused("Deflecting needs Lightsaber Combat, which Vessa lacks"):
        table.react(vessa, "deflect")
    assert table.strike(vessa, droid, 20).dice("damage") == "5D"
    assert table.react(vessa, "lightsaber parry").dice("lightsaber parry") == "4D"


def test_the_new_target_of_a_bolt_may_react(table):
    deflect(table)
    table.give(droid, standing_order="always")
    assert table.do("guide", vessa, target=droid, band="long", rolls={"dodge": 7}).target_number == 7


def test_a_bolt_keeps_its_setting_and_its_scale(table):
    table.add_craft("walker", scale=Scale.WALKER)
    deflect(table, stun=True)
    held = table.state
    assert table.do("guide", vessa, target=droid, band="short", rolls={"attack": 10}).result == "Stunned"
    table.state = held
    assert table.do("guide", vessa, target="walker", band="short").dice("attack") == "9D"


def test_the_round_waits_for_a_player_s_bolt(table):
    table.do("end-turn", vessa)
    deflect(table)
    assert not round_rolls_on(table.state)
    table.do("guide", vessa)
    assert round_rolls_on(table.state)


@pytest.mark.parametrize("weapon", [SLUGTHROWER, GRENADE, BLADE])
def test_only_bolts_are_deflected(table, weapon):
    table.give(droid, weapons=[weapon])
    table.react(vessa, "deflect", 14)
    assert table.shoot(droid, vessa, rolls=15).target_number == 15


def test_the_gm_may_allow_sense_against_a_surprise(table):
    table.give(vessa, standing_order="ask")
    table.do("mark", vessa, surprised=True)
    options = table.shoot(droid, vessa, sensed=True).question.options
    assert [option.label for option in options] == ["Deflect with 6D", "Stand"]


def test_the_book_activates_the_power_and_keeps_it_up(table):
    table.rules("book")
    table.give(vessa, control="5D")
    with refused("must activate"):
        table.react(vessa, "deflect")
    played = table.do("power", vessa, power="saber", rolls={"control": 15, "sense": 10})
    assert (played.roll("control").against, played.roll("sense").against) == (15, 10)
    table.next_round()
    cut = table.strike(vessa, droid, 20, damage=1)
    assert (cut.dice("attack"), cut.dice("damage")) == ("9D", "8D")
    table.next_round()
    assert table.react(vessa, "deflect", 14).dice("deflect") == "9D"
    assert table.shoot(droid, vessa, rolls=1).target_number == 14
    assert (
        table.do("guide", vessa, target=droid, band="short").roll("attack").pool.reasons == "control 5D · 4 actions −3D"
    )
