"""What an action tells a screen is what it does when it is sent."""

import pytest

from rules.base.refusal import Refusal
from rules.base.values import encode
from rules.engine.action import ACTIONS
from rules.engine.availability import available, available_buttons, hindrance
from rules.flow.movement import Move
from rules.flow.rounds import NextRound
from rules.flow.turns import Haste
from rules.vehicles.crew import Board
from tests.rules.tabletop import HEROES, droid, vessa


def labels(table, who, *, by_gm=False):
    return [button.label for button in available_buttons(table.state, table[who], by_gm=by_gm)]


def test_a_hindrance_is_the_refusal_in_advance(table):
    table.start()
    assert table.due == vessa
    assert hindrance(table.state, Move(droid), by_gm=True) == "It is Vessa's turn."
    assert hindrance(table.state, Move(vessa), by_gm=True) == ""


def test_a_player_is_not_offered_the_gm_s_part(table):
    ship = table.add_craft("ship", HEROES)
    table.start()
    for action in (NextRound(), Board(vessa, craft=ship, free=True)):
        assert available(table.state, action, by_gm=True)
        assert hindrance(table.state, action, by_gm=False) == "Only the GM can do that."


def test_haste_is_available_until_someone_acts(table):
    table.rules(haste=True)
    table.start()
    assert available(table.state, Haste(droid), by_gm=True)
    table.do("other", vessa)
    assert not available(table.state, Haste(droid), by_gm=True)


def test_buttons_follow_the_state_of_play(table):
    table.give(vessa, force_points=1)
    table.start()
    assert {"Spend a Force Point", "Half Move: free", "Drop prone: free"} <= {*labels(table, vessa)}
    assert "Stand up: an action" not in labels(table, vessa)
    table.do("stance", vessa, stance="prone")
    table.do("force-point", vessa)
    assert "Stand up: an action" in labels(table, vessa)
    assert not {"Spend a Force Point", "Half Move: free", "Drop prone: free"} & {*labels(table, vessa)}


@pytest.mark.parametrize("moment", ["prepared", "their turn", "prone", "aboard", "acted", "down"])
def test_a_button_works_if_it_is_available_and_is_otherwise_refused_as_foretold(table, moment):
    table.give(vessa, force_points=1, dodge__blasters="5D")
    ship = table.add_craft("ship", HEROES)
    steps = {
        "prone": lambda: table.do("stance", vessa, stance="prone"),
        "aboard": lambda: table.do("board", vessa, craft=ship, station="pilot", free=True),
        "acted": lambda: table.act("other", vessa),
        "down": lambda: table.do("mark", vessa, out="down"),
        "their turn": table.start,
        "prepared": lambda: None,
    }
    steps[moment]()
    state = table.state
    offered = [each for kind in ACTIONS.values() for who in state.actors for each in kind.buttons(state, table[who])]
    assert offered
    for button in offered:
        table.state, refusal = state, ""
        try:
            table.send(button.action.kind, **encode(button.action))
        except Refusal as error:
            refusal = str(error)
        assert hindrance(state, button.action, by_gm=True) == refusal, button


def test_only_an_action_s_own_fields_are_correctable():
    for action in ACTIONS.values():
        assert {*action.correctable} <= {*action.__struct_fields__}, action
