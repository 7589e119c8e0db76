import pytest

from rules.core.linking import combined_bonus, linked_figures
from tests.rules.kit import LASER, D
from tests.rules.tabletop import HEROES, droid, refused, vessa


def troopers(table, count):
    squad = [table.add(f"trooper {number}", squad="Troopers", blaster="4D") for number in range(count)]
    return squad[0]


def test_combined_eight(table):
    shot = table.shoot(troopers(table, 8), vessa, rolls=40, mode="combined")
    assert (shot.dice("attack"), shot.dice("damage")) == ("7D", "8D")
    assert all(table.state.turn(who).ended for who in table.state.fight.members("Troopers"))


def test_the_combined_actions_table():
    rows = (2, 3, 4, 5, 6, 10, 15, 25, 40, 60, 100, 150, 250, 400, 600, 1000, 1500)
    bonuses = ["1D", "1D+2", "2D", "2D+2", *(f"{dice}D" for dice in range(3, 16))]
    assert [str(combined_bonus(row)) for row in rows] == bonuses
    assert [str(combined_bonus(row - 1)) for row in rows] == ["0D", *bonuses[:-1]]


@pytest.mark.parametrize(("pips", "attack", "damage"), [(None, "5D", "5D+2"), (0, "5D+2", "5D"), (5, "4D", "6D+2")])
def test_the_book_splits_a_pip_for_each(table, pips, attack, damage):
    table.rules("book")
    shot = table.shoot(troopers(table, 5), vessa, rolls=15, mode="combined", damage_pips=pips)
    assert (shot.dice("attack"), shot.dice("damage")) == (attack, damage)


def test_the_best_of_those_picked_rolls(table):
    table.add("ace", blaster="6D")
    with refused("at least two"):
        table.shoot(droid, vessa, mode="combined")
    attack = table.shoot(droid, vessa, mode="combined", members=["ace"]).roll("attack")
    assert (attack.who, attack.pool.size) == ("ace", "7D")


@pytest.mark.parametrize(("command", "attack", "damage"), [(10, "6D", "7D"), (9, "4D", "5D")])
def test_a_failed_command_roll_loses_the_bonus(table, command, attack, damage):
    leader = troopers(table, 4)
    shot = table.shoot(leader, vessa, rolls=15, mode="combined", command_difficulty=10, also={"command": command})
    assert (shot.dice("attack"), shot.dice("damage")) == (attack, damage)


@pytest.mark.parametrize(
    ("guns", "control", "damage"),
    [pytest.param(3, "2D+2", "5D+2", id="linked-three"), pytest.param(5, "3D+1", "6D+2", id="linked-five")],
)
@pytest.mark.parametrize("preset", ["house", "book"])
def test_linked_guns(table, preset, guns, control, damage):
    table.rules(preset)
    mount = LASER.but(linked=guns)
    table.give(vessa, weapons=[mount])
    shot = table.shoot(vessa, droid, rolls=15)
    assert linked_figures(mount) == (D(control), D(damage))
    assert (shot.dice("attack"), shot.dice("damage")) == (str(D("3D") + D(control)), damage)


def test_a_volley_is_spread_and_asks_each_defender_once_and_all_together(table):
    table.give(vessa, standing_order="ask")
    table.add("kael", HEROES, standing_order="ask")
    leader = troopers(table, 4)
    table.do("override", "trooper 3", wound=1)
    parked = table.shoot(leader, [vessa, "kael"], mode="squad")
    assert [question.who for question in parked.questions] == [vessa, "kael"]
    volley = table.answer(parked, "dodge", "stand", rolls={"dodge": 20})
    rolls = [(roll.pool.size, roll.against) for roll in volley.rolls("attack")]
    assert rolls == [("4D", 20), ("4D", 15), ("4D", 20), ("3D", 15)]


def test_the_surprised_may_react_after_a_volley_s_first_shot(table):
    table.give(vessa, standing_order="always")
    table.do("mark", vessa, surprised=True)
    volley = table.shoot(troopers(table, 3), vessa, mode="squad", also={"dodge": 20})
    assert [roll.against for roll in volley.rolls("attack")] == [15, 20, 20]


def test_a_member_who_cannot_fire_holds_and_shots_at_the_dead_are_wasted(table):
    leader = troopers(table, 4)
    table.give("trooper 1", blaster="+2")
    volley = table.shoot(leader, vessa, rolls=[1, 15], damage=99, mode="squad")
    assert [roll.who for roll in volley.rolls("attack")] == ["trooper 0", "trooper 2"]
    assert (volley.notes, table.state.turn("trooper 3").ended) == (["1 could not fire"], True)


def test_a_flight_fires_though_its_leader_cannot(table):
    for name in ("one", "two"):
        table.add_craft(name, squad="Fighters")
    table.do("override-craft", "one", controls_dead=True)
    assert table.shoot("one", vessa, mode="squad").roll("attack").who == "two"


def test_only_the_gm_orders_fire_by_several(table):
    with refused("The GM orders"):
        table.shoot(vessa, droid, mode="squad", by_gm=False)


def test_a_squad_moves_as_one_and_leaves_the_prone_behind(table):
    leader = troopers(table, 4)
    table.do("mark", "trooper 2", prone=True)
    table.do("mark", leader, cover=2, squad=True)
    moved = table.act("move", leader, squad=True)
    assert [beat.text for beat in moved.story if not beat.folded] == ["Troopers (3): each moves 10 m."]
    assert [table.place(f"trooper {number}").cover for number in range(4)] == [0, 0, 2, 0]
    assert [table.state.turn(f"trooper {number}").taken for number in range(4)] == [1, 1, 0, 1]


@pytest.mark.parametrize("turns", ["whole", "passes"])
def test_only_the_prone_spend_an_action_when_a_squad_stands_up(table, turns):
    table.rules(turns=turns)
    leader = troopers(table, 4)
    table.do("stance", leader, stance="prone", squad=True)
    table.do("mark", leader, prone=False)
    table.act("stance", leader, squad=True, actions=2)
    assert not any(table.place(f"trooper {number}").prone for number in range(4))
    assert [table.state.turn(f"trooper {number}").taken for number in range(4)] == [0, 1, 1, 1]


def test_a_squad_does_not_move_out_of_turn(table):
    leader = troopers(table, 3)
    for kind in ("move", "stance"):
        with refused("It is Vessa's turn"):
            table.do(kind, leader, squad=True)


def test_an_extra_marked_down_stays_down_after_the_fight_and_a_hero_gets_up(table):
    table.give(droid, extra=True)
    for who in (droid, vessa):
        table.do("mark", who, out="down")
    table.do("end-fight")
    assert (table.state.helpless(droid), table.state.helpless(vessa)) == ("down", "")
