"""What powers do once they have worked."""

import pytest

from rules.state.powers import Special
from tests.rules import kit
from tests.rules.tabletop import droid, refused, vessa

PUSH = kit.PUSH.but(special=Special.FORCE_PUSH)


@pytest.mark.parametrize("preset", ["house", "book"])
def test_accelerate_healing_mends_the_incapacitated_with_no_wait(table, preset):
    table.rules(preset)
    table.no_fight()
    table.give(vessa, powers=[kit.ACCELERATE], control="4D")
    table.send("override", vessa, wound=3)
    table.send("power", vessa, power="heal", rolls={"control": 15})
    with refused("incapacitated"):
        table.send("power", vessa, power="heal")
    day = table.send("pass-time", amount=1, unit="days", rolls={"healing": [7, 5]})
    assert ([roll.total for roll in day.rolls("healing")], table.wound(vessa)) == ([9, 7], "wounded")


def test_resist_stun_ends_with_as_many_stuns_as_strength_dice(table):
    table.give(vessa, powers=[kit.RESIST_STUN], control="6D")
    table.act("power", vessa, power="resist")
    assert [table.harm(vessa, 6).result for _ in range(3)] == ["Stun resisted", "Stun resisted", "Stunned"]
    assert (table.condition(vessa).effects, len(table.condition(vessa).stuns)) == ((), 1)


@pytest.mark.parametrize(("over", "metres", "wall"), [(0, 2, "2D"), (12, 5, "4D"), (21, 15, "6D")])
def test_power_push(table, over, metres, wall):
    table.give(vessa, powers=[PUSH], alter="6D")
    table.put(vessa=(0, 0), droid=(3, 0))
    pushed = table.act("power", vessa, power="push", target=droid, rolls={"resisting": 10, "alter": 10 + over})
    assert (pushed.result, pushed.notes) == (f"Thrown {metres} m, and prone", [f"a wall in the way would deal {wall}"])
    assert (table.place(droid).prone, table.place(droid).position) == (True, (3 + metres, 0))


@pytest.mark.parametrize(("typed", "needs"), [(0, 19), (1, 13)])
def test_the_map_counts_the_distance_of_a_push_unless_it_is_typed(table, typed, needs):
    table.give(vessa, powers=[PUSH], alter="6D")
    table.put(vessa=(0, 0), droid=(17, 0))
    pushed = table.act("power", vessa, power="push", target=droid, steps=typed, rolls={"resisting": 10})
    assert pushed.rolls("alter")[0].against == needs


def test_by_the_book_control_dice_pay_for_the_round_s_actions(table):
    table.rules("book")
    table.give(vessa, lightsaber="4D", control="5D", sense="4D+2", weapons=[kit.SABER], powers=[kit.SABER_COMBAT])
    table.act("power", vessa, power="saber", rolls={"control": 15, "sense": 10})
    table.next_round()
    cut = table.strike(vessa, droid, rolls=20)
    assert (cut.dice("attack"), cut.dice("damage")) == ("6D+2", "8D")


def test_tries_on_someone_with_no_sheet_get_harder_too(table):
    table.no_fight()
    table.give(vessa, powers=[kit.NUDGE], alter="3D")
    names = ("", "", "Guard", "guard", "Clerk")
    tries = [table.send("power", vessa, power="nudge", stranger=name, rolls={"alter": 3}) for name in names]
    assert [each.roll("alter").against for each in tries] == [10, 15, 10, 15, 10]
