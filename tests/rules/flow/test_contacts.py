import pytest

from tests.rules.tabletop import HEROES, refused, vessa

kael, dex = "kael", "dex"


@pytest.fixture(autouse=True)
def _in_town(table):
    table.no_fight()
    table.add(kael, HEROES)
    table.add(dex, archived=True)


def propose(table, who):
    table.do("know-a-guy", who, name="Dex", history="An old cellmate", reason="He owes me", by_gm=False)


def test_guy_once(table):
    propose(table, vessa)
    table.do("rule-on-contact", number=0, actor=dex)
    assert not table[dex].archived
    with refused("once an adventure, and Vessa knew Dex"):
        propose(table, kael)
    table.do("new-adventure")
    propose(table, kael)
    assert [len(adventure.contacts) for adventure in table.state.adventures] == [1, 1]


def test_an_npc_cannot_use_up_the_partys_guy(table):
    with refused("for the players' characters"):
        table.do("know-a-guy", dex, name="Bo")


def test_guy_declined(table):
    propose(table, vessa)
    with refused("yet to rule"):
        propose(table, vessa)
    table.do("rule-on-contact", number=0)
    propose(table, vessa)
    assert [contact.status for contact in table.state.adventure.contacts] == ["declined", "asked"]


def test_guy_race(table):
    propose(table, vessa)
    propose(table, kael)
    table.do("rule-on-contact", number=1, actor=dex)
    with refused("once an adventure"):
        table.do("rule-on-contact", number=0, actor=dex)
    with refused("ruled on already"):
        table.do("rule-on-contact", number=1)


def test_only_the_gm_records_one_said_aloud(table):
    with refused("Only the GM"):
        table.do("know-a-guy", vessa, name="Dex", actor=dex, by_gm=False)
    table.do("know-a-guy", vessa, name="Dex", actor=dex)
    assert table.state.adventure.contacts[0].status == "accepted"


def test_one_for_each_player_is_not_one_for_each_character(table):
    table.rules(know_a_guy="player")
    table.give(vessa, seat="first")
    table.add("astromech", HEROES, seat="first")
    table.do("know-a-guy", vessa, name="Dex", actor=dex)
    propose(table, kael)
    with refused("once an adventure"):
        propose(table, "astromech")
