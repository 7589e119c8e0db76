from tests.rules.kit import PLATE
from tests.rules.tabletop import FOES, HEROES, droid, refused, vessa


def start(table, *rolls):
    return table.send("start", rolls={"initiative": list(rolls) or None})


def rollers(played):
    return [(roll.who, roll.pool.size) for roll in played.rolls("initiative")]


def test_init_last(table):
    table.give(vessa, perception="2D+1")
    table.give(droid, perception="1D")
    table.add("kael", HEROES, perception="4D")
    assert rollers(start(table, 15, 4)) == [("kael", "4D"), (droid, "1D")]
    with refused("for the winner of initiative"):
        table.send("choose-order", vessa, choice="first", by_gm=False)
    table.send("choose-order", "kael", choice="last", by_gm=False)
    assert table.state.fight.order == (droid, "kael", vessa)


def test_init_roller_down(table):
    table.give(vessa, perception="2D+1")
    table.add("kael", HEROES, perception="4D")
    table.send("override", "kael", unconscious_rounds=5)
    assert rollers(start(table, 15, 4))[0] == (vessa, "2D+1")


def test_nobody_acts_until_the_winner_has_chosen_and_the_choice_stands(table):
    start(table, 15, 4)
    with refused("choosing first or last"):
        table.send("other", vessa)
    table.send("choose-order")
    with refused("chosen already"):
        table.send("choose-order", choice="last")


def test_initiative_pays_for_wounds_stuns_and_armour_and_is_rolled_every_round(table):
    table.give(vessa, perception="5D", armour=[PLATE])
    table.do("declare", vessa, actions=3)
    table.do("override", vessa, wound=1, stuns=1)
    assert rollers(table.next_round())[0] == (vessa, "2D")


def test_initiative_below_one_die_counts_as_none(table):
    table.give(vessa, perception="1D", armour=[PLATE])
    assert rollers(start(table, 2)) == [(droid, "3D")]
    assert table.state.fight.initiative == {FOES: 2, HEROES: 0}


def test_ties_are_thrown_again_and_other_sides_go_by_their_rolls(table):
    table.add("rancor", "Beasts")
    start(table, 9, 9, 7, 3, 5)
    table.send("choose-order", choice="last")
    assert table.state.fight.order == (vessa, "rancor", droid)


def test_equal_perception_goes_by_dexterity_and_then_by_who_joined_first(table):
    table.add("late", HEROES)
    table.add("quick", HEROES, dexterity="3D+1")
    table.start()
    assert table.state.fight.order == ("quick", vessa, "late", droid)


def test_a_side_with_nobody_able_does_not_roll(table):
    table.add("rancor", "Beasts")
    table.send("mark", droid, out="fled")
    assert [who for who, _ in rollers(start(table, 9, 8))] == [vessa, "rancor"]


def test_a_newcomer_acts_last_on_their_side_until_the_next_round(table):
    table.start()
    table.add("kael", HEROES, perception="5D")
    assert table.state.fight.order == (vessa, "kael", droid)
    table.next_round()
    assert table.state.fight.order == ("kael", vessa, droid)


def test_a_newcomer_does_not_break_into_a_turn(table):
    table.do("end-turn", vessa)
    table.do("other", droid, actions=2)
    table.add("kael", HEROES)
    assert table.due == droid
    table.do("other", droid)
    assert table.due == "kael"


def test_the_hidden_are_not_in_the_order_until_they_attack(table):
    table.add("sniper", hidden=True, perception="6D")
    assert [who for who, _ in rollers(table.start())] == [vessa, droid]
    assert table.state.fight.order == (vessa, droid)
    shot = table.do("attack", "sniper", weapon="rifle", targets=[vessa], band="long", actions=2)
    assert (table.place("sniper").hidden, shot.story[0].secret, table.due) == (False, False, "sniper")
    table.do("end-turn", "sniper")
    assert table.due == vessa
