import pytest

from rules.core.craft import shields, shields_by_arc
from rules.state.sheet import Scale
from rules.vehicles.crew import wrecks
from tests.rules.kit import ION_CANNON, LASER, RIFLE
from tests.rules.tabletop import HEROES, droid, refused, vessa

fighter, freighter, kael = "fighter", "freighter", "kael"


@pytest.fixture(autouse=True)
def _under_way(table):
    """Vessa flies the freighter with Kael at its gun, against a fighter with a stock crew."""
    table.add_craft(fighter, weapons=[LASER, ION_CANNON])
    table.add_craft(freighter, HEROES, shields="2D", crew=False)
    table.add(kael, HEROES, starship_gunnery="4D")
    table.give(vessa, starfighter_piloting="4D")
    table.send("board", vessa, craft=freighter, station="pilot", free=True)
    table.send("board", kael, craft=freighter, station="gunner", free=True)


def arcs(table):
    return {arc: str(code) for arc, code in shields_by_arc(table[freighter], table.state.clock).items() if code}


def test_the_scales():
    assert [scale.code.dice for scale in Scale] == [0, 2, 4, 6, 12, 24]


def test_scale_up(table):
    table.add_craft("walker", HEROES, hull="3D", scale=Scale.WALKER)
    shot = table.shoot(droid, "walker", rolls=15)
    assert (shot.dice("attack"), shot.dice("damage"), shot.dice("resistance")) == ("7D", "5D", "7D")


@pytest.mark.parametrize(("dodge", "number"), [(None, 15 + 18), (9, 9 + 18)])
def test_a_larger_attacker_hits_less_often_and_harder(table, dodge, number):
    if dodge:
        table.dodge(droid, rolls=dodge)
    shot = table.shoot(kael, droid, rolls=number, weapon=LASER)
    assert (shot.target_number, shot.dice("damage"), shot.dice("resistance")) == (number, "10D", "3D")


def test_each_of_the_crew_rolls_with_the_craft_s_dice_and_their_own_penalties(table):
    assert table.shoot(kael, fighter, weapon=LASER, rolls=1, actions=2).dice("attack") == "5D"
    assert table.react(vessa, "evade", 21).dice("evade") == "6D"
    assert table.shoot(fighter, freighter).target_number == 21


def test_the_pilot_is_the_one_asked(table):
    table.give(vessa, standing_order="ask")
    question = table.shoot(fighter, freighter).question
    assert (question.who, question.options[0].label) == (vessa, "Evade with 6D")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"mounts": {"laser": "destroyed"}}, "Laser cannon is destroyed"),
        ({"mounts": {"laser": "disabled"}}, "Laser cannon is disabled"),
        ({"controls_dead": True}, "controls are dead"),
        ({"frozen": True}, "controls are frozen"),
    ],
)
def test_a_gun_that_cannot_fire_says_why(table, fault, reason):
    table.do("override-craft", freighter, **fault)
    with refused(reason):
        table.shoot(kael, fighter, weapon=LASER)


def test_each_station_has_its_own_work(table):
    with refused("from the gunner station; Vessa is at the pilot station"):
        table.shoot(vessa, fighter, weapon=LASER)
    with refused("from the pilot station"):
        table.react(kael, "evade")
    with refused("acts through its crew"):
        table.do("give-turn", freighter)


def test_dead_controls_allow_nothing(table):
    table.do("override-craft", freighter, controls_dead=True)
    for kind, fields in (("move", {}), ("react", {"defence": "evade"}), ("shields", {"back": "1D"})):
        with refused("controls are dead"):
            table.act(kind, vessa, **fields)


def test_a_hull_stands_between_its_crew_and_the_outside_until_it_is_destroyed(table):
    with refused("inside a craft"):
        table.shoot(droid, kael)
    with refused("only its own weapons"):
        table.shoot(kael, droid, weapon=RIFLE)
    table.harm(freighter, 40)
    assert table.shoot(droid, kael).target_number == 15


def test_taking_the_helm_swaps_stations_and_is_an_action(table):
    table.act("board", kael, craft=freighter, station="pilot")
    assert (table.place(vessa).station, table.state.turn(kael).taken) == ("gunner", 1)
    table.act("board", vessa)
    assert table.state.fight.crew(freighter) == [kael]


@pytest.mark.parametrize(("count", "number"), [(1, 10), (2, 15), (3, 20), (4, 30)])
def test_shields_are_harder_to_split_over_more_arcs(table, count, number):
    split = dict.fromkeys(("back", "left", "right", "front")[:count], "+1")
    table.act("shields", vessa, **split, actions=2, rolls={"shields": number - 1})
    assert arcs(table) == {"front": "2D"}
    table.act("shields", vessa, **split, rolls={"shields": number})
    assert arcs(table) == dict.fromkeys(split, "0D+1")


def test_only_the_shields_that_are_there_can_be_split(table):
    with refused("has 2D of shields to split; that is 3D"):
        table.act("shields", vessa, front="2D", back="1D")


@pytest.mark.parametrize(
    ("weapon", "arc", "dice"), [(LASER, "front", "6D"), (LASER, "back", "4D"), (ION_CANNON, "front", "4D")]
)
def test_shields_guard_their_arc_but_not_from_ion_fire(table, weapon, arc, dice):
    assert table.shoot(fighter, freighter, rolls=15, weapon=weapon, arc=arc).dice("resistance") == dice


def test_shields_blown(table):
    table.add_craft("scout", shields="1D")
    assert (table.harm("scout", 5).result, str(shields(table["scout"]))) == ("Shields blown", "0D")
    assert table.harm("scout", 5).result == "1D ionization"


def test_ion_hit(table):
    played = table.shoot(fighter, freighter, rolls=15, weapon=ION_CANNON, damage=13, resists=12)
    assert played.result == "2D ionization: controls frozen"
    for _ in range(2):
        table.next_round()
        with refused("frozen"):
            table.react(vessa, "evade")
    table.next_round()
    assert table.react(vessa, "evade").dice("evade") == "6D"


@pytest.mark.parametrize(("maneuver", "frozen"), [("0D", True), ("1D+2", True), ("2D", False)])
def test_one_ionization_freezes_a_craft_of_no_more_whole_dice(table, maneuver, frozen):
    table.harm(table.add_craft("barge", maneuver=maneuver), 5, ion=True)
    assert bool(table.hull("barge").frozen_until) is frozen


def test_ionization_costs_dice_this_round_and_the_next(table):
    table.harm(freighter, 5, ion=True)
    for expected in [("5D", "3D", "5D", "1D")] * 2 + [("6D", "4D", "6D", "2D")]:
        shot = table.shoot(kael, fighter, weapon=LASER, rolls=15, damage=0)
        evade = table.react(vessa, "evade").dice("evade")
        assert (shot.dice("attack"), shot.dice("damage"), evade, arcs(table)["front"]) == expected
        table.next_round()


@pytest.mark.parametrize(("damage", "dice"), [(5, None), (10, "1D"), (20, "3D"), (30, "6D"), (40, "12D")])
def test_those_aboard_are_harmed_if_the_gm_says_so(table, damage, dice):
    shot = table.shoot(fighter, freighter, rolls=15, damage=damage, resists=10, reaches_crew=True)
    assert [roll.pool.size for roll in shot.rolls("damage")[1:]] == ([dice] * 2 if dice else [])


def test_otherwise_they_are_harmed_only_on_the_gm_s_later_word(table):
    assert len(table.shoot(fighter, freighter, rolls=15, damage=20, resists=10).rolls("resistance")) == 1
    assert [roll.who for roll in table.do("harm-aboard", freighter, wear=2).rolls("resistance")] == [vessa, kael]


@pytest.mark.parametrize(
    ("part", "damage", "ion", "number"),
    [
        ("shields", 5, False, 10),
        ("hull", 10, False, 10),
        ("hull", 20, False, 15),
        ("hull", 30, False, 20),
        ("controls", 40, True, 15),
    ],
)
def test_repairs(table, part, damage, ion, number):
    sound = table.hull(freighter)
    table.harm(freighter, damage, ion=ion, also={"damage table": 4 if part == "hull" else None})
    played = table.act("repair", kael, target=freighter, part=part, rolls={"starfighter repair": number})
    assert (played.roll("starfighter repair").against, table.hull(freighter)) == (number, sound)


def test_a_droid_that_is_shut_down_needs_a_repair(table):
    table.give(droid, droid=True)
    table.harm(droid, 40, ion=True)
    table.act("repair", kael, target=droid, part="droid", rolls={"droid repair": 15})
    assert not table.state.helpless(droid)


def test_a_volleys_ionization_is_summed(table):
    wing = [table.add_craft(name, squad="Wing", weapons=[ION_CANNON]) for name in ("one", "two")]
    volley = table.shoot(wing[0], freighter, rolls=[15, 15], damage=[13, 7], resists=[12, 12], mode="squad")
    assert table.hull(freighter).ionization(table.state.clock) == 3
    assert [beat.result.text for beat in volley.story if not beat.folded][1] == "3D ionization: controls frozen"


@pytest.mark.parametrize("harmed", [True, False])
def test_the_gm_settles_the_fate_of_those_aboard_a_wreck(table, harmed):
    table.put(freighter=(0, 0))
    with refused("no wreck"):
        table.do("abandon", freighter)
    table.do("override-craft", freighter, wear=4)
    assert wrecks(table.state) == [table[freighter]]
    played = table.do("abandon", freighter, harmed=harmed)
    assert [roll.pool.size for roll in played.rolls("damage")] == ["12D", "12D"] * harmed
    assert not wrecks(table.state)
    assert len({table.state.position(who) for who in (freighter, vessa, kael)}) == 3


def test_in_a_fight_nobody_works_on_what_is_not_in_it(table):
    table.add_craft("walker", HEROES)
    table.do("override-craft", "walker", wear=1)
    table.do("override", kael, wound=1)
    table.give(vessa, medpacs=1)
    for kind, target in ("repair", "walker"), ("treat", kael):
        table.do("remove", target)
        with refused("not in this encounter"):
            table.act(kind, vessa, target=target, **{"part": "hull"} if kind == "repair" else {})
