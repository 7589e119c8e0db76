"""A badge has its name, its figure and its time left apart."""

import pytest

from combat.projection.tags import Kind, state_tags
from combat.viewers import Viewer
from tests.rules.tabletop import HEROES, Tabletop, droid, vessa


@pytest.fixture
def table():
    table = Tabletop()
    table.add(vessa, HEROES)
    table.add(droid)
    table.add_craft("ship")
    table.start()
    return table


def last_tag(table, who):
    return state_tags(table.state, Viewer("gm", None), table[who])[-1]


@pytest.mark.parametrize(
    ("kind", "who", "fields", "parts", "text"),
    [
        ("override", vessa, {"wound": 1}, ("Wounded", "−1D", 0), "Wounded −1D"),
        ("override", vessa, {"stuns": 1}, ("1 stun", "−1D", 2), "1 stun −1D, 2 rounds"),
        ("override", vessa, {"wound": 4, "stable": True}, ("Stable", "", 720), "Stable, 1 hour"),
        ("override", vessa, {"unconscious_rounds": 3}, ("Unconscious", "", 3), "Unconscious, 3 rounds"),
        ("effect", vessa, {"name": "Smoke", "code": "-1D", "amount": 4}, ("Smoke", "−1D", 4), "Smoke −1D, 4 rounds"),
        ("override-craft", "ship", {"ionization": 1}, ("Ionized", "−1D", 2), "Ionized −1D, 2 rounds"),
        ("override-craft", "ship", {"frozen": True}, ("Controls frozen", "", 3), "Controls frozen, 2 rounds more"),
    ],
)
def test_a_badge_says_how_much_and_for_how_long(table, kind, who, fields, parts, text):
    table.do(kind, who, **fields)
    tag = last_tag(table, who)
    assert ((tag.name, tag.figure, tag.rounds), tag.text) == (parts, text)


def test_the_time_left_runs_down(table):
    table.do("effect", vessa, name="Smoke", amount=3)
    table.next_round(2)
    assert last_tag(table, vessa).left == "1 round"


def test_the_fled_and_the_dead_are_of_different_kinds(table):
    table.do("mark", droid, out="fled")
    table.do("override", vessa, wound=5)
    assert (last_tag(table, droid).kind, last_tag(table, vessa).kind) == (Kind.GONE, Kind.CRIPPLED)


def test_the_dead_do_not_flee(table):
    table.do("override", droid, wound=5)
    table.do("mark", droid, out="fled")
    assert [tag.text for tag in state_tags(table.state, Viewer("gm", None), table[droid])] == ["Killed"]
