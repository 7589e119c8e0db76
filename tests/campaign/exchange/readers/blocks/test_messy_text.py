"""Messy text is read right, or warned of. Every example is invented."""

import pytest

from tests.campaign.exchange.readers.blocks.test_forms import PERSON, SHIP, read

TROOPER = PERSON + "KNO 2D\n"


def warned(reading, words):
    return words in " ".join(reading.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Equipment: rope, riot armor*\n* Riot armor: +2D physical, +1D energy, -1D Dexterity.",
        "Equipment: rope, armor*\n* Riot armor: +2D physical, +1D energy.",
        "Equipment: Riot armour, rope.\nRiot Armor: +2D physical, +1D energy.",
        "Special Abilities:\nRiot plating: +2D physical, +1D energy.\nEquipment: riot plating, rope",
        "Special Abilities:\nRiot armor: +2D physical, +1D energy.\nEquipment: rope",
    ],
)
def test_armour_described_apart_is_worn_and_listed_once(text):
    reading = read(TROOPER + text)
    (piece,) = reading.armour
    assert (piece.physical, piece.energy, piece.hide, reading.gear) == ("2D", "1D", None, ["rope"])


@pytest.mark.parametrize("text", [PERSON + "Abilities:\nCrest armor", TROOPER + "Abilities:\nNatural armor"])
def test_a_hide_is_still_a_hide(text):
    assert read(f"{text}: +1D physical").armour[0].hide


def test_a_weapon_in_a_footnote_keeps_its_count():
    reading = read(PERSON + "Equipment: rope, 3 gas grenades*\n* Gas grenade: 4D stun damage.")
    assert ([(one.damage, one.ammunition) for one in reading.weapons], reading.gear) == ([("4D", 3)], ["rope"])


@pytest.mark.parametrize(
    ("figures", "physical", "energy", "words"),
    [
        ("+1D front, +1 energy", "1D", "0D+1", "is read as"),
        ("+1D, +2 energy", "1D", "0D+2", "is read as"),
        ("+2 physical, +1 to the torso", "0D+2", "0D+1", "is read as"),
        ("+1D front, +2 back", "1D", "1D", "0D+2 that was not understood"),
        ("+1D physical, +1 energy, +2 rear", "1D", "0D+1", "0D+2 that was not understood"),
        ("+1D ballistic, +1 energy", "", "0D+1", "1D that was not understood"),
    ],
)
def test_a_bonus_that_names_no_harm(figures, physical, energy, words):
    reading = read(f"{PERSON}Gear: vest ({figures})")
    assert (reading.armour[0].physical, reading.armour[0].energy) == (physical, energy)
    assert warned(reading, words)


def test_a_scanners_ones_and_noughts():
    reading = read(
        "Warden\nDEX 3D+l\nBlaster 4D+I, dodge 4D + l\nCharacter Points: 1O\nMove: l2\n"
        "Gear: pistol (4D+l damage), spear (STR+ID), vest (+lD physical, +l energy), comlink +ID card"
    )
    assert (reading.attributes, reading.skills) == ({"dexterity": "3D+1"}, {"blaster": "4D+1", "dodge": "4D+1"})
    assert (reading.character_points, reading.move, reading.gear) == (10, 12, ["comlink +ID card"])
    assert [weapon.damage for weapon in reading.weapons] == ["4D+1", "STR+1D"]
    assert (reading.armour[0].physical, reading.armour[0].energy) == ("1D", "0D+1")
    assert sum("is read as" in warning for warning in reading.warnings) == 9


@pytest.mark.parametrize("code", ["4D+\n1", "4 D + 1"])
def test_a_pip_that_has_come_apart(code):
    assert read(f"{PERSON}dodge {code}, con 3D").skills == {"dodge": "4D+1", "con": "3D"}


@pytest.mark.parametrize(
    ("entry", "ammunition"),
    [
        ("acid spit (4D damage for 2 rounds)", None),
        ("stun gun (4D stun, lasts 5 rounds)", None),
        ("venom (5D stun, 2 rounds)", None),
        ("dart gun (2D, 2 rounds after the hit)", None),
        ("repeater (5D, 3 shots per round)", None),
        ("slug rifle (4D, 6 rounds)", 6),
        ("repeater (5D, ammo 1,000)", 1000),
        ("pistol (3D+1 damage, 3-10/30/60, 50)", 50),
        ("lightsaber (5D + control dice)", None),
    ],
)
def test_rounds_of_time_are_no_ammunition(entry, ammunition):
    (weapon,) = read(f"{PERSON}Gear: {entry}").weapons
    assert weapon.ammunition == ammunition


@pytest.mark.parametrize(
    ("damage", "first", "twice"),
    [
        ("5D (stun), STR+1D+1 (physical)", "5D", True),
        ("STR+1D (blunt), 5D stun", "STR+1D", True),
        ("4D, or STR+2 as a club", "4D", True),
        ("5D/4D stun", "5D", True),
        ("5D\nStun Damage: 3D", "5D", True),
        ("5D (5D stun)", "5D", False),
        ("STR+1D (max. 6D)", "STR+1D", False),
    ],
)
def test_two_damages(damage, first, twice):
    reading = read(f"Pike\nModel: P-2\nDamage: {damage}")
    assert (reading.weapons[0].damage, warned(reading, "more than one damage")) == (first, twice)


@pytest.mark.parametrize(
    "text",
    [
        "Move: 1 2",
        "Gear: gun (4D/3D/2D by range)",
        "MEC 2D+12",
        "Gear: rifle (SD)",
        "Gear: gloves (+2D stun)",
        "Gear: gun (4D)*\n* Range: 7/25/50",
    ],
)
def test_what_cannot_be_mended_is_warned_of(text):
    assert read(PERSON + text).warnings


def test_a_craft_on_one_line():
    ship = read("2 Patrol Boats. Starfighter, maneuverability 1D, space 4, atmosphere 280; 800 kmh, hull 4D.")
    assert (ship.name, ship.speed, ship.ship, ship.hull, ship.unread) == ("Patrol Boats", "Space 4", True, "4D", [])
    assert read("Skiff. Speeder, body strength 2D, cover 1/2.").open_top


@pytest.mark.parametrize(("title", "name"), [("Three Cutters", "Cutters"), ("Seven Sisters", "Seven Sisters")])
def test_a_count_of_craft(title, name):
    assert read(SHIP.replace("Mule", title)).name == name


def test_what_else_armour_holds_is_kept():
    reading = read(
        f"{PERSON}Gear: suit (+2D physical, wrist laser 4D), helmet (+1 energy, comlink), vest (+1 physical)"
    )
    assert reading.notes == ["suit: +2D physical, wrist laser 4D", "helmet: +1 energy, comlink"]
    assert warned(reading, "“suit” is read as armour")


def test_ion_damage():
    assert read(f"{SHIP}Weapons:\nPulser\nDamage: 5D ion").weapons[0].ion


@pytest.mark.parametrize("who", ["one has", "two of them carry", "the leader also wields", "some are armed with"])
def test_who_carries_a_weapon_is_no_part_of_its_name(who):
    reading = read(f"Cutpurses. All stats 2D. Move 11. Each carries a knife (STR+1) and {who} a slugthrower (3D+1).")
    assert [weapon.name for weapon in reading.weapons] == ["knife", "slugthrower"]
