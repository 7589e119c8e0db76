"""One command for every action left in the turn."""

from rules.engine.inputs import Tweak
from rules.state.health import Wound
from tests.rules.kit import GRENADE, RIFLE
from tests.rules.tabletop import HEROES, droid, refused, vessa


def test_it_is_the_same_as_shooting_one_at_a_time(table):
    table.start()
    before = table.state
    table.shoot(vessa, droid, rolls=3, actions=3)
    table.shoot(vessa, droid, rolls=20, damage=11, resists=10)
    table.shoot(vessa, droid, rolls=4)
    one_at_a_time, table.state = table.state, before
    shots = table.shoot(vessa, droid, rolls=[3, 20, 4], damage=11, resists=10, actions=3, all_shots=True)
    assert table.state == one_at_a_time
    assert shots.result == "Wounded"
    assert [note for note in shots.notes if note.startswith("attack")] == [f"attack {n} of 3" for n in (1, 2, 3)]


def test_it_fires_only_what_is_left(table):
    table.shoot(vessa, droid, rolls=3, actions=3)
    assert len(table.shoot(vessa, droid, rolls=[3, 3], all_shots=True).rolls("attack")) == 2


def test_it_stops_when_the_target_falls(table):
    table.add("other")
    shots = table.shoot(vessa, droid, rolls=[3, 20], damage=20, resists=10, actions=3, all_shots=True)
    assert (len(shots.rolls("attack")), table.wound(droid), table.due) == (2, "incapacitated", vessa)
    table.shoot(vessa, "other", rolls=3)
    assert table.state.turn(vessa).ended


def test_it_stops_when_the_gun_is_empty(table):
    table.rules(count_ammunition=True)
    table.give(vessa, weapons=[RIFLE.but(ammunition=2)])
    assert len(table.shoot(vessa, droid, actions=3, all_shots=True).rolls("attack")) == 2
    assert (table.due, table.state.turn(vessa).taken) == (vessa, 2)


def test_it_throws_one_grenade(table):
    table.give(vessa, weapons=[GRENADE.but(ammunition=3)], grenade="6D")
    table.shoot(vessa, droid, "short", actions=2, all_shots=True, damage=5)
    assert table.state.turn(vessa).taken == 1


def test_a_squad_goes_on_at_those_who_stand(table):
    table.add("dex", HEROES, out_at=Wound.WOUNDED)
    first, _ = (table.add(f"trooper {number}", squad="Troopers") for number in (1, 2))
    order = {"mode": "squad", "actions": 2, "all_shots": True, "damage": 16, "resists": 10}
    volleys = table.shoot(first, ["dex", vessa], rolls=[20, 3, 3, 3], **order)
    assert "Vessa: 0 hits from 2 shots." in [beat.text for beat in volleys.story]
    assert all(table.state.turn(who).ended for who in table.state.fight.members("Troopers"))


def test_one_answer_holds_for_every_shot(table):
    table.give(vessa, standing_order="ask")
    parked = table.shoot(droid, vessa, actions=2, all_shots=True)
    shots = table.answer(parked, "dodge", rolls={"dodge": 18, "attack": [17, 16]})
    assert [roll.against for roll in shots.rolls("attack")] == [18, 18]


def test_someone_surprised_is_asked_between_the_shots(table):
    table.give(vessa, standing_order="ask")
    table.do("mark", vessa, surprised=True)
    parked = table.shoot(droid, vessa, rolls=7, actions=2, all_shots=True)
    shots = table.answer(parked, "dodge", rolls={"dodge": 18, "attack": 16})
    assert [(roll.total, roll.against) for roll in shots.rolls("attack")] == [(7, 15), (16, 18)]


def test_real_dice_are_asked_for_shot_by_shot(table):
    first = table.shoot(vessa, droid, actions=2, all_shots=True, real=True)
    second = table.answer(first, "roll")
    assert [each.question.key for each in (first, second)] == ["vessa/attack/0", "vessa/attack/1"]
    assert len(table.answer(second, "roll").rolls("attack")) == 2


def test_a_point_that_fells_the_target_gives_the_next_action_back(table):
    table.give(vessa, character_points=1)
    table.give(droid, out_at=Wound.WOUNDED)
    table.add("other")
    shots = table.shoot(vessa, droid, rolls=[14, 3], actions=2, all_shots=True)
    again = table.amend(shots, "attack", Tweak(points=1), rolls={"damage": 16, "resistance": 10})
    assert (len(again.rolls("attack")), table[droid].finished, table.due) == (1, True, vessa)


def test_it_is_refused_where_turns_go_in_passes(table):
    table.rules(turns="passes")
    with refused("one action at a time"):
        table.shoot(vessa, droid, actions=2, all_shots=True)
