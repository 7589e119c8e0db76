"""Those aboard something hidden are hidden with it, and the hidden take no number from anyone in sight."""

import pytest

from tests.rules import kit
from tests.rules.tabletop import FOES, vessa


@pytest.fixture
def walker(table):
    table.add_craft("walker", crew=False)
    for who, station in (("driver", "pilot"), ("loader", "gunner")):
        table.add(who)
        table.send("board", who, craft="walker", station=station, free=True)
    table.send("mark", "walker", hidden=True)
    table.start()


def in_order(table):
    return {who for who in ("driver", "loader") if who in table.state.fight.order and not table.state.secret(who)}


def test_a_hidden_craft_s_crew_come_into_sight_with_it(table, walker):
    assert in_order(table) == set()
    table.do("mark", "walker", hidden=False)
    assert in_order(table) == {"driver", "loader"}


def test_a_gunner_who_fires_gives_the_craft_and_its_crew_away(table, walker):
    table.shoot("loader", vessa, rolls=1, weapon=table["walker"].weapons[0])
    assert (in_order(table), table.state.secret("walker")) == ({"driver", "loader"}, False)


def test_a_crew_stay_hidden_when_they_get_out_or_the_craft_is_removed(table, walker):
    table.do("board", "driver", free=True)
    table.do("remove", "walker")
    assert table.state.secret("driver")
    assert table.state.secret("loader")


def extras(table, *names, squad="", hidden=False):
    """They join together, under the names that adding them would give."""
    fight, table.state = table.state.fight, table.state.but(fight=None)
    ids = [table.add(f"{name}{' in hiding' if hidden else ''}".lower(), name=name, extra=True) for name in names]
    table.state = table.state.but(fight=fight)
    return table.send("join", actors=ids, side=FOES, squad=squad, hidden=hidden)


def names(table, *, hidden):
    places = table.state.fight.combatants
    return [(table[who].name, p.squad) for who, p in places.items() if table[who].extra and p.hidden == hidden]


def test_a_newcomer_takes_the_name_of_a_hidden_namesake(table):
    extras(table, "Sniper", hidden=True)
    table.start()
    assert extras(table, "Sniper 2").story[0].text == "Joining Foes: Sniper."
    assert (names(table, hidden=False), names(table, hidden=True)) == ([("Sniper", "")], [("Sniper 2", "")])


def test_so_does_a_squad(table):
    extras(table, "Thug 1", "Thug 2", squad="Thugs", hidden=True)
    extras(table, "Thug 3", "Thug 4", squad="Thugs 2")
    assert names(table, hidden=False) == [("Thug 1", "Thugs"), ("Thug 2", "Thugs")]
    assert names(table, hidden=True) == [("Thug 3", "Thugs 2"), ("Thug 4", "Thugs 2")]


def test_the_first_to_be_revealed_has_no_number(table):
    extras(table, "Sniper", hidden=True)
    extras(table, "Sniper 2", hidden=True)
    played = table.shoot("sniper 2 in hiding", vessa, rolls=1)
    assert played.story[0].text.startswith("Sniper misses Vessa")
    assert table.do("mark", "sniper in hiding", hidden=False).story[0].text == "Sniper 2: revealed."


def test_one_hidden_while_preparing_leaves_no_gap(table):
    extras(table, "Sniper")
    extras(table, "Sniper 2")
    table.send("mark", "sniper", hidden=True)
    table.start()
    assert names(table, hidden=False) == [("Sniper", "")]


def test_someone_who_hides_and_comes_back_keeps_their_number(table):
    extras(table, "Thug 1", "Thug 2", "Thug 3", squad="Thugs")
    for who, hidden in (("thug 1", True), ("thug 2", True), ("thug 2", False), ("thug 1", False)):
        table.do("mark", who, hidden=hidden)
    assert [table[f"thug {number}"].name for number in "123"] == ["Thug 1", "Thug 2", "Thug 3"]


def test_a_blast_s_real_dice_are_asked_for_only_those_in_sight(table):
    table.add("lurker", hidden=True)
    table.give(vessa, weapons=[kit.GRENADE], own_dice=True)
    table.put(vessa=(0, 0), droid=(15, 0), lurker=(14, 0))
    played, asked = table.shoot(vessa, "droid", None, by_gm=False), []
    while played.questions:
        asked.append(played.question.key)
        played = table.answer(played, "roll")
    assert len(played.rolls("damage")) == 2
    assert asked == ["vessa/attack/0", "vessa/damage/0"]
