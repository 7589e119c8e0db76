"""Each kind of effect, as an ability on a sheet."""

import pytest

from rules.dice.throws import Faces
from rules.state.powers import Special
from rules.state.sheet import FISTS
from tests.rules.kit import BLADE, NUDGE, PLATE, PUSH, RIFLE
from tests.rules.tabletop import HEROES, droid, refused, vessa


def able_to(table, who=vessa, carried=None, **rule):
    key = f"own-{len(table.state.house_rules)}"
    before = table.state.house_rules
    table.house_rules({"key": key, "name": "Knack", "carried": {"kind": "ability"} | (carried or {}), **rule})
    table.state = table.state.but(house_rules=before + table.state.house_rules)
    table.send("give-ability", who, ability=key)
    return key


def on_skill(skill, dice):
    return {"when": {"roll": ["skill"], "skill": [skill]}, "add": {"dice": dice}}


def test_fx_skill(table):
    able_to(table, **on_skill("swimming", "1D"))
    assert [table.pool(who, skill) for who, skill in ((vessa, "swimming"), (vessa, "dodge"), (droid, "swimming"))] == [
        "4D",
        "3D",
        "3D",
    ]


def test_fx_when(table):
    able_to(table, when={"roll": ["skill"], "skill": ["sneak"], "ticked": "In forest"}, add={"dice": "2D"})
    forest = {"skill": "sneak", "options": {"In forest": 1}, "by_gm": False}
    assert table.do("roll", vessa, **forest).dice("sneak") == "5D"
    assert table.do("oppose", vessa, target=droid, **forest).dice("sneak") == "5D"
    assert table.do("roll", vessa, skill="sneak").dice("sneak") == "3D"
    with refused("has no option called"):
        table.do("roll", droid, **forest)


def test_fx_fly(table):
    able_to(table, move=16)
    table.send("terrain", level=0)
    table.do("motion", vessa, speed="cruising")
    table.act("travel", vessa, speed="high")
    assert table.place(vessa).motion.covered == 32


def test_fx_attribute(table):
    table.give(vessa, dodge="4D")
    able_to(table, when={"attribute": ["dexterity"]}, add={"dice": "-1D"})
    assert table.pool(vessa, "dodge") == "3D"


def test_fx_roll(table):
    able_to(table, when={"roll": ["initiative"]}, add={"dice": "1D"})
    assert {roll.who: roll.pool.size for roll in table.start().rolls("initiative")} == {vessa: "4D", droid: "3D"}


def test_fx_flat(table):
    table.give(vessa, con="3D+2")
    able_to(table, when={"roll": ["skill"]}, add={"points": 2})
    roll = table.do("roll", vessa, skill="con", faces={"vessa/con/0": Faces((3, 3), (3,))}).roll("con")
    assert (roll.total, roll.pool.code.dice) == (13, 3)


def test_fx_level(table):
    able_to(table, when={"roll": ["check"], "skill": ["security"]}, add={"levels": -1, "to": "difficulty"})
    assert table.do("roll", vessa, skill="security", against=20).roll("security").against == 15


def test_fx_double(table):
    table.give(vessa, alter="3D", powers=[NUDGE.but(checks=(NUDGE.checks[0].but(levels=(), opposed="perception"),))])
    able_to(table, droid, when={"roll": ["opposing"]}, multiply=2)
    played = table.act("power", vessa, power="nudge", target=droid)
    assert [roll.pool.size for beat in played.story for roll in beat.rolls if roll.who == droid] == ["6D"]


def test_fx_claws(table):
    able_to(table, when={"roll": ["damage"], "weapon": ["unarmed"]}, add={"dice": "1D"}, ignore=["blunt"])
    played = table.strike(vessa, droid, 5, weapon=FISTS, damage=15, resists=10)
    assert (played.dice("damage"), played.result) == ("4D", "Wounded")


def test_fx_hide(table):
    able_to(table, droid, when={"roll": ["resistance"], "unless": {"weapon": ["energy"]}}, add={"dice": "2D"})
    table.give(vessa, weapons=[RIFLE, BLADE])
    assert table.strike(vessa, droid, 30, weapon=BLADE, damage=1, actions=2).dice("resistance") == "5D"
    assert table.shoot(vessa, droid, rolls=30, damage=1).dice("resistance") == "3D"


@pytest.mark.parametrize(("hazard", "dice"), [("burning", "5D"), ("acid", "3D")])
def test_fx_resist(table, hazard, dice):
    able_to(table, when={"roll": ["resistance"], "cause": ["fire"]}, add={"dice": "2D"})
    assert table.do("afflict", vessa, condition=hazard).dice("resistance") == dice


def test_fx_immune(table):
    able_to(table, grant=["stun immunity"])
    assert (table.harm(vessa, 7).result, table.condition(vessa).stuns) == ("Stun resisted", ())


def test_fx_arms(table):
    table.give(vessa, blaster="5D")
    able_to(table, when={"roll": ["skill"]}, add={"dice": "1D", "per": "extra actions", "most_times": 1})
    assert table.shoot(vessa, droid, actions=3).dice("attack") == "4D"


def test_fx_rage(table):
    table.give(vessa, strength="4D", blaster="4D", abilities=["frenzy"])
    table.do("ability", vessa, ability="frenzy", by_gm=False)
    assert table.pool(vessa, "blaster") == "2D"
    assert table.strike(vessa, droid, 5, weapon=FISTS, damage=1).dice("damage") == "6D"
    with refused("cannot just be switched off"):
        table.do("ability", vessa, ability="frenzy", off=True)
    table.next_round()
    assert table.act("way-out", vessa, source="frenzy", rolls={"willpower": 15}).roll("willpower").against == 15
    assert table.pool(vessa, "blaster") == "4D"


def test_fx_venom(table):
    table.give(vessa, weapons=[RIFLE, BLADE.but(abilities=("venom",))])
    assert not table.shoot(vessa, droid, rolls=30, damage=1, actions=2).rolls("stamina")
    played = table.strike(vessa, droid, 30, weapon=BLADE, damage=1, also={"stamina": 14, "rounds": 2})
    assert played.story[-1].text == "Venom, for Droid: Paralysed, for 2 rounds."
    with refused("is paralysed"):
        table.shoot(droid, vessa)
    table.next_round(2)
    assert not table.condition(droid).effects


def test_fx_regrow(table):
    table.rules("book")
    table.no_fight()
    table.give(vessa, abilities=["regrowth"])
    table.send("pass-time", amount=20, unit="hours")
    table.harm(vessa, 15)
    table.harm(vessa, 15)
    table.send("pass-time", amount=23, unit="hours")
    assert table.wound(vessa) == "wounded twice"
    table.send("pass-time", amount=1, unit="hours")
    assert table.wound(vessa) == "wounded"


def test_fx_stim(table):
    table.give(vessa, abilities=["Combat stim"])
    table.harm(vessa, 15)
    table.do("ability", vessa, ability="combat-stim")
    table.next_round(2)
    assert table.pool(vessa, "search") == "3D"
    table.next_round()
    assert table.pool(vessa, "search") == "2D"
    with refused("no use left"):
        table.do("ability", vessa, ability="combat-stim")


def test_fx_aura(table):
    table.add("friend", HEROES)
    table.put(vessa=(0, 0), friend=(10, 0), droid=(1, 0))
    able_to(table, carried={"reaches": "allies", "metres": 10}, **on_skill("willpower", "1D"))
    assert [table.pool(who, "willpower") for who in ("friend", vessa, droid)] == ["4D", "3D", "3D"]
    table.put(friend=(11, 0))
    assert table.pool("friend", "willpower") == "3D"


def test_the_hidden_have_no_aura(table):
    able_to(table, droid, carried={"reaches": "foes"}, **on_skill("willpower", "-1D"))
    assert table.pool(vessa, "willpower") == "2D"
    table.do("mark", droid, hidden=True)
    assert not table.condition(vessa).effects


def test_fx_scaled(table):
    table.give(vessa, alter="8D")
    able_to(table, when={"roll": ["resistance"]}, add={"dice": "1D", "per": "dice", "of": ["alter"], "every": 3})
    assert table.harm(vessa, 1).dice("resistance") == "5D"


def test_fx_bound(table):
    able_to(table, forbid=["attack"])
    with refused("Vessa cannot attack: Knack"):
        table.shoot(vessa, droid)


def test_fx_note(table):
    able_to(table, about="Never lost.")
    assert table.do("roll", vessa, skill="survival").roll("survival").pool.reasons == "survival 3D"


def test_fx_stack(table):
    able_to(table, **on_skill("swimming", "1D"))
    fins = able_to(table, **on_skill("swimming", "1D"))
    assert table.pool(vessa, "swimming") == "5D"
    table.give(vessa, armour=[PLATE.but(penalty=PLATE.penalty * 0, abilities=(fins,))])
    assert table.pool(vessa, "swimming") == "5D"


def test_a_shield_is_switched_on_and_off_and_goes_with_its_gear(table):
    table.give(vessa, armour=[PLATE.but(energy=PLATE.energy * 0, abilities=("personal-shield",))])
    assert table.harm(vessa, 1, energy=True).dice("resistance") == "3D"
    table.do("ability", vessa, ability="personal-shield", by_gm=False)
    assert table.harm(vessa, 1, energy=True).dice("resistance") == "5D"
    with refused("on already"):
        table.do("ability", vessa, ability="personal-shield")
    table.do("ability", vessa, ability="personal-shield", off=True)
    assert not table.condition(vessa).effects
    table.do("ability", vessa, ability="personal-shield")
    table.give(vessa, armour=[])
    table.send("settle")
    assert not table.condition(vessa).effects


def test_nobody_switches_on_what_they_lack(table):
    with refused("no such ability"):
        table.do("ability", vessa, ability="frenzy", by_gm=False)
    with refused("Only the GM"):
        table.do("give-ability", vessa, ability="frenzy", by_gm=False)


def test_a_sheet_holds_fifty(table):
    table.give(vessa, abilities=[f"knack {number}" for number in range(50)])
    with refused("at most 50"):
        table.send("give-ability", vessa, ability="frenzy")


def test_a_power_does_all_that_its_condition_does_until_it_is_dropped(table):
    steps = [{"at_least": 0, "dice": "2D"}, {"at_least": 5, "dice": "6D"}]
    trigger = {"on": "each round", "damage": {"steps": steps}}
    table.house_rules({"key": "choked", "name": "Choked", "carried": {}, "forbid": ["move"], "trigger": trigger})
    table.give(vessa, alter="3D", powers=[NUDGE.but(puts_on="Choked", kept_up=True)])
    played = table.act("power", vessa, power="nudge", target=droid, rolls={"alter": 15, "damage": 1})
    assert played.dice("damage") == "6D"
    with refused("cannot move: Choked"):
        table.act("move", droid)
    assert table.next_round(damage=1).dice("damage") == "6D"
    table.harm(vessa, 15)
    assert not table.condition(droid).effects


def test_fx_swap(table):
    table.give(vessa, lifting="2D")
    able_to(table, when={"roll": ["skill"], "skill": ["lifting"]}, formula={"code": "6D"})
    assert table.pool(vessa, "lifting") == "6D"


def test_fx_dark(table):
    able_to(table, ignore=["poor light"])
    played = table.shoot(vessa, droid, light=2, cover=1)
    assert (len(played.rolls("poor light")), len(played.rolls("cover"))) == (0, 1)


def test_a_power_that_acts_at_once_also_puts_on_its_condition(table):
    table.give(vessa, alter="3D", powers=[PUSH.but(special=Special.FORCE_PUSH, puts_on="Blinded")])
    table.act("power", vessa, power=PUSH.id, target=droid, rolls={"alter": 20})
    assert table.place(droid).prone
    assert [effect.name for effect in table.condition(droid).effects] == ["Blinded"]
