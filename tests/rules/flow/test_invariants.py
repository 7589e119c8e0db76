"""No state outlives its cause. `Tabletop` also checks every invariant after every step of every other test."""

import pytest

from rules.state.story import headline
from tests.rules import kit
from tests.rules.tabletop import FOES, HEROES, droid, refused, vessa


def into_bacta(table):
    table.no_fight()
    table.send("override", vessa, wound=1)
    table.send("pass-time", amount=0, care={vessa: "bacta"})
    assert table.state.helpless(vessa) == "in bacta"


def test_whoever_is_healed_in_bacta_leaves_it(table):
    table.give(droid, medpacs=1)
    into_bacta(table)
    played = table.send("treat", droid, target=vessa, rolls={"first aid": 20})
    assert (played.story[-1].text, table.state.helpless(vessa)) == ("Vessa leaves the bacta tank.", "")


def test_bacta_ends_when_the_clock_is_set_past_it(table):
    into_bacta(table)
    table.send("clock", day=9)
    assert (table.wound(vessa), table.condition(vessa).bacta_until) == ("healthy", None)


def test_an_extra_who_is_brought_back_is_not_asleep_for_ever(table):
    table.harm(droid, 20, stun=True)
    table.do("override", droid, wound=1, out_at=1)
    table.send("clock", day=2)
    table.do("override", droid, out_at=0)
    assert table.condition(droid).wakes_at is None


@pytest.fixture
def friend(table):
    """Vessa keeps their pain controlled, by the book."""
    table.rules("book")
    table.give(vessa, powers=[kit.ANOTHERS_PAIN], control="6D", alter="6D")
    friend = table.add("friend", HEROES)
    table.do("override", friend, wound=1)
    table.act("power", vessa, power="another", target=friend)
    table.next_round()
    assert table.pool(friend, "search") == "3D"
    return friend


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("override", {"wound": 5}),
        ("override", {"unconscious_rounds": 9}),
        ("mark", {"out": "down"}),
        ("mark", {"out": "fled"}),
        ("remove", {}),
        ("rules", {"preset": "house"}),
        ("clock", {"day": 8}),
    ],
)
def test_a_power_kept_up_ends_with_its_cause(table, friend, kind, fields):
    played = table.send(kind, "" if kind in ("rules", "clock") else vessa, **fields)
    assert (table.effects(vessa), table.effects(friend), table.pool(friend, "search")) == ([], [], "2D")
    assert any("Control Another's Pain" in beat.text for beat in played.story)


def test_a_power_ends_when_it_is_taken_off_the_sheet(table, friend):
    table.give(vessa, powers=[])
    table.send("settle")
    assert table.effects(friend) == []


def test_lightsaber_combat_costs_nothing_once_it_is_always_on(table):
    table.rules("book")
    table.give(vessa, powers=[kit.SABER_COMBAT], control="6D", sense="6D")
    table.act("power", vessa, power="saber")
    table.next_round()
    table.rules("house")
    assert table.pool(vessa, "search") == "3D"


@pytest.mark.parametrize(("unit", "kept"), [("minutes", ["Telekinesis"]), ("days", [])])
def test_no_power_is_kept_up_through_a_long_downtime(table, unit, kept):
    table.no_fight()
    table.give(vessa, powers=[kit.TELEKINESIS], alter="4D")
    table.send("power", vessa, power="lift")
    table.send("pass-time", amount=7, unit=unit)
    assert table.effects(vessa) == kept


def test_a_force_point_spent_outside_a_fight_waits_for_its_roll(table):
    table.no_fight()
    table.give(vessa, force_points=1)
    table.send("force-point", vessa)
    table.send("pass-time", amount=1, unit="days")
    assert [table.send("roll", vessa, skill="con").dice("con") for _ in range(2)] == ["6D", "3D"]


@pytest.fixture
def gunship(table):
    gunship = table.add_craft("gunship", FOES)
    table.send("board", droid, craft=gunship, station="pilot", free=True)
    return gunship


@pytest.mark.parametrize(("kind", "fields"), [("mark", {"out": "fled"}), ("override", {"wound": 5})])
def test_whoever_is_gone_holds_no_station(table, gunship, kind, fields):
    assert not table.state.takes_turns(gunship)
    table.do(kind, droid, **fields)
    assert (table.place(droid).station, table.state.takes_turns(gunship)) == ("passenger", True)


def test_the_crew_of_a_craft_that_flees_go_with_it_and_come_back_with_it(table, gunship):
    table.do("mark", gunship, out="fled")
    with refused("out of the fight"):
        table.shoot(droid, vessa, weapon=kit.LASER)
    table.do("mark", gunship, out="no")
    assert (table.state.helpless(droid), table.place(droid).station) == ("", "pilot")


def test_the_crew_of_a_craft_marked_down_cannot_fire_it_and_can_be_shot(table, gunship):
    table.send("board", droid, craft=gunship, station="gunner", free=True)
    table.do("mark", gunship, out="down")
    assert table.shoot(vessa, droid, rolls=1).result == "Miss"
    with refused("Gunship is down"):
        table.shoot(droid, vessa, weapon=kit.LASER)


def test_the_crew_of_a_removed_craft_stand_apart(table, gunship):
    table.send("board", table.add("gunner"), craft=gunship, free=True)
    table.put(gunship=(50, 50))
    table.send("remove", gunship)
    assert [table.place(who).position for who in (droid, "gunner")] == [(50, 53), (53, 53)]


@pytest.mark.parametrize(("to", "cover"), [((17, 0), 0), ((1, 0), 99)])
def test_cover_stays_where_it_was(table, to, cover):
    table.put(droid=(0, 0))
    table.do("mark", droid, cover=99)
    table.put(droid=to)
    assert table.place(droid).cover == cover


def test_dragging_a_squad_leaves_the_fallen(table):
    first, fallen = (table.add(who, squad="Droids", at=(x, 0)) for who, x in (("first", 1), ("fallen", 2)))
    table.do("override", fallen, wound=5)
    table.do("place", first, x=11, y=0, squad=True)
    assert [table.place(who).position for who in (first, fallen)] == [(11, 0), (2, 0)]


def test_extras_come_back_as_they_were_prepared(table):
    table.give(droid, extra=True, force_points=1, character_points=2)
    table.send("override", droid, wound=1)
    prepared = table[droid]
    table.do("force-point", droid)
    table.do("override", droid, character_points=0, wound=5)
    table.send("reset")
    assert table[droid] == prepared


def test_the_archived_leave_the_fight(table):
    table.start()
    table.give(vessa, archived=True)
    assert headline(table.send("settle").story).text == "Vessa leaves the encounter."
    assert table.state.fight.order == (droid,)


def test_a_second_of_one_name_is_numbered_apart(table):
    table.give(droid, extra=True, name="Droid 6")
    table.add("seventh", extra=True, name="Droid 2")
    table.add("other", extra=True, name="Droid 6")
    assert [table[who].name for who in (droid, "other")] == ["Droid 6", "Droid 3"]


def test_of_two_namesakes_it_is_the_hidden_one_who_is_numbered(table):
    table.add("lurker", hidden=True, extra=True, name="Sniper")
    table.add("seen", extra=True, name="Sniper")
    assert [table[who].name for who in ("lurker", "seen")] == ["Sniper 2", "Sniper"]


def test_two_of_the_cast_with_one_name_do_not_share_a_fight(table):
    with refused("Another Vessa is in this encounter"):
        table.add("twin", HEROES, name="Vessa")


@pytest.mark.parametrize(("second", "phase", "chooser"), [(True, "choosing", "second"), (False, "acting", "")])
def test_the_choice_of_first_or_last_passes_on(table, second, phase, chooser):
    if second:
        table.add("second", HEROES)
    table.send("start", rolls={"initiative": [20, 3]})
    table.send("remove", vessa)
    assert (table.state.fight.phase, table.state.fight.chooser) == (phase, chooser)


def test_haste_ends_with_its_switch(table):
    table.rules(haste=True)
    table.do("haste", vessa, levels=2)
    table.rules(haste=False)
    assert table.pool(vessa, "search") == "3D"


def test_a_contact_who_waits_is_carried_into_the_next_adventure(table):
    table.send("know-a-guy", vessa, name="Old Teek")
    table.send("new-adventure")
    assert [[contact.name for contact in each.contacts] for each in table.state.adventures] == [[], ["Old Teek"]]


def test_a_pilot_in_hiding_does_not_keep_a_craft_in_plain_sight_from_acting(table, gunship):
    table.do("mark", droid, hidden=True)
    assert table.state.takes_turns(gunship)
