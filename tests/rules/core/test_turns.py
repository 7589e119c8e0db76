import pytest

from rules.flow.rounds import round_rolls_on
from rules.state.sheet import FISTS
from tests.rules.kit import PISTOL, PLATE, RIFLE
from tests.rules.tabletop import HEROES, droid, refused, vessa


def play_out(table, **actions):
    """Who acts, in order, if everyone takes this many actions."""
    order = []
    while who := table.due:
        order.append(who)
        table.do("other", who, actions=actions.get(who, 1))
    return order


def test_three_shots(table):
    table.give(vessa, blaster="6D")
    assert [table.shoot(vessa, droid, actions=3).dice("attack") for _ in range(3)] == ["4D"] * 3
    with refused("no action left"):
        table.shoot(vessa, droid)


def test_damage_and_resistance_never_pay_for_actions_wounds_or_stuns(table):
    table.give(vessa, blaster="9D")
    table.do("override", vessa, wound=2, stuns=1)
    shot = table.shoot(vessa, droid, rolls=15, actions=3)
    assert (shot.dice("attack"), shot.dice("damage"), table.harm(vessa, 1).dice("resistance")) == ("4D", "5D", "3D")


def test_actions_are_declared_once(table):
    table.do("declare", vessa, actions=2)
    with refused("only reactions can be added"):
        table.do("declare", vessa, actions=3)
    assert table.shoot(vessa, droid, actions=1).dice("attack") == "2D"


@pytest.mark.parametrize(
    ("turns", "order"), [("whole", [vessa, vessa, vessa, droid, droid]), ("passes", [vessa, droid] * 2 + [vessa])]
)
def test_turns_are_whole_or_in_passes(table, turns, order):
    table.rules(turns=turns)
    table.start()
    assert play_out(table, vessa=3, droid=2) == order


def test_nobody_acts_out_of_turn_or_when_down(table):
    with refused("It is Vessa's turn"):
        table.do("other", droid)
    table.harm(vessa, 20)
    with refused("Vessa is incapacitated"):
        table.do("other", vessa)
    assert table.due == droid


def test_a_round_is_five_seconds_and_rolls_on_once_all_have_acted(table):
    table.start()
    assert not round_rolls_on(table.state)
    play_out(table)
    assert round_rolls_on(table.state)
    table.next_round()
    assert (table.state.clock, table.state.fight.round, table.due) == (5, 2, vessa)


def test_a_skill_roll_pays_the_penalty_but_spends_an_action_only_if_asked(table):
    table.do("declare", vessa, actions=2)
    assert table.do("roll", vessa, skill="search").dice("search") == "2D"
    table.do("roll", vessa, skill="search", as_action=True)
    assert table.state.turn(vessa).taken == 1


def test_everyone_rolls_who_can(table):
    table.add("kael", HEROES, search="5D")
    table.add("sleeper", HEROES)
    table.do("override", "sleeper", unconscious_rounds=9)
    rolls = table.do("group-roll", skill="search", against=10).rolls("search")
    assert [(roll.who, roll.total) for roll in rolls] == [("kael", 15), (vessa, 9)]


def test_haste_acts_first_on_any_side_and_costs_dice(table):
    table.rules(haste=True)
    table.do("haste", droid, levels=1)
    assert (table.pool(droid, "blaster"), play_out(table)) == ("2D", [droid, vessa])


def test_haste_orders_each_pass(table):
    table.rules(haste=True, turns="passes")
    table.do("haste", droid, levels=1)
    assert play_out(table, vessa=2, droid=2) == [droid, vessa, droid, vessa]


def test_haste_armour(table):
    table.rules(haste=True)
    table.give(droid, armour=[PLATE], blaster="6D")
    table.add("kael", HEROES)
    table.do("haste", droid, levels=2)
    table.do("haste", "kael", levels=1)
    assert (table.pool(droid, "blaster"), play_out(table)) == ("4D", ["kael", droid, vessa])


def test_haste_is_declared_as_the_round_starts_at_a_table_that_has_it(table):
    with refused("does not play with haste"):
        table.do("haste", vessa)
    table.rules(haste=True)
    table.do("other", vessa)
    with refused("as the round starts"):
        table.do("haste", droid)


@pytest.mark.parametrize(("metres", "taken"), [(5, 0), (5.5, 1), (40, 1)])
def test_more_than_half_a_move_is_an_action(table, metres, taken):
    table.do("move", vessa, metres=metres)
    assert table.state.turn(vessa).taken == taken


def test_free_moves_add_up_and_one_action_goes_only_so_far(table):
    with refused("at most 4 × Move, 40 m; this is 41 m"):
        table.do("move", vessa, metres=41)
    table.put(vessa=(0, 0))
    table.do("move", vessa, x=3, y=0)
    table.do("move", vessa, x=6, y=0)
    assert (table.state.turn(vessa).taken, table.place(vessa).position) == (1, (6, 0))


def test_dropping_and_bracing_are_free_and_standing_is_not(table):
    table.do("stance", vessa, stance="prone")
    table.do("stance", vessa, stance="brace")
    with refused("prone, and must stand up"):
        table.do("move", vessa, metres=1)
    assert table.shoot(droid, vessa).target_number == 15
    assert table.state.turn(vessa).taken == 0
    table.do("stance", vessa, stance="stand")
    assert (table.state.turn(vessa).taken, table.place(vessa).prone, table.place(vessa).braced) == (1, False, False)


def test_drawing_is_an_action_that_an_attack_does_not_insist_on(table):
    table.give(vessa, weapons=[RIFLE, PISTOL])
    table.do("draw", vessa, weapon="pistol", actions=2)
    assert table[vessa].habits.weapon == "pistol"
    assert table.shoot(vessa, droid, weapon=RIFLE).dice("attack") == "2D"


def test_a_reset_heals_the_extras_but_not_the_cast(table):
    table.give(droid, extra=True)
    table.harm(vessa, 10)
    table.harm(droid, 40)
    table.do("end-fight")
    table.do("reset")
    assert (table.state.fight.phase, table.wound(vessa), table.wound(droid)) == ("prepared", "wounded", "healthy")
    assert not table.place(vessa).prone


@pytest.mark.parametrize(("weapon", "kept"), [(FISTS, ""), (RIFLE, RIFLE.id)])
def test_only_a_weapon_in_hand_follows_someone_into_the_next_fight(table, weapon, kept):
    table.shoot(vessa, droid, rolls=3, weapon=weapon, actions=2)
    assert starts_from(table) == (2, weapon.id)
    table.do("reset")
    table.start()
    assert starts_from(table) == (1, kept)


def test_someone_who_joins_a_fight_under_way_starts_from_one_action(table):
    table.shoot(vessa, droid, rolls=3, weapon=RIFLE, actions=2)
    table.do("remove", vessa)
    table.do("join", actors=[vessa], side=HEROES)
    assert starts_from(table) == (1, RIFLE.id)


def starts_from(table):
    habits = table.state.habits(vessa)
    return habits.actions, habits.weapon


def test_cover_is_remembered_within_a_fight_and_not_into_the_next(table):
    table.shoot(vessa, droid, rolls=3, cover=1)
    assert table[vessa].habits.cover == 1
    table.do("reset")
    table.start()
    assert table[vessa].habits.cover == 0
