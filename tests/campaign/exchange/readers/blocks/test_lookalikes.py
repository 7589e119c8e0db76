"""Text that looks like one thing and is another, and blocks that run into each other. Every example is invented."""

from itertools import pairwise
from pathlib import Path

import pytest

from campaign.exchange.readers.blocks.reader import read_blocks
from tests.campaign.exchange.readers.blocks.test_forms import PERSON, SHIP, read

SAMPLES = sorted((Path(__file__).parents[4] / "samples").glob("*.txt"))
BEAST = "DEXTERITY 2D PERCEPTION 1D STRENGTH 4D"


def damages(reading):
    return {weapon.name: weapon.damage for weapon in reading.weapons}


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("survival: desert, jungle 4D, con 3D", {"survival: desert, jungle": "4D", "con": "3D"}),
        ("con 3D, value: Guild of\nSalt and\nSpice 5D", {"con": "3D", "value: guild of salt and spice": "5D"}),
        ("con 3D, thrown\nweapon: flare 4D", {"con": "3D", "thrown weapons: flare": "4D"}),
        ("hide 4 D, con 3 D+1", {"hide": "4D", "con": "3D+1"}),
        ("Blaster\n(S) Zip Gun 5D", {"blaster: zip gun": "5D"}),
        ("Gambling 3D\nSpec: Dice 5D", {"gambling": "3D", "gambling: dice": "5D"}),
        ("walker operation: AT-AT 5D", {"walker operation: at-at": "5D"}),
        ("melee combat: axe 7D (6D)", {"melee combat: axe": "7D"}),
        ("Scholar (fossils) 5D (4D)", {"scholar: fossils": "5D"}),
        ("Skills: Con 3D, Alien Species: Hutts 5D", {"con": "3D", "alien species: hutts": "5D"}),
        ("con 3D, energy weapons 5D*", {"con": "3D", "energy weapons": "5D"}),
        ("Demolitions: structural damage 5D", {"demolitions: structural damage": "5D"}),
        ("bowcaster repair 4D, blastr repair 3D", {"bowcaster repair": "4D", "blaster repair": "3D"}),
        ("Night vision +2D", {}),
        ("Special Abilities:\nFlight: glides at Move 20.", {}),
        ("Special Abilities:\nSwimming: They start with a skill of 4D", {}),
    ],
)
def test_skills(text, skills):
    reading = read(PERSON + text)
    assert (reading.skills, reading.weapons) == (skills, [])


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("dodge 3D · Bite 5D", {"Bite": "5D"}),
        ("Special Abilities: Claws: STR+1 damge Tail: STR+2D damage", {"Claws": "STR+1", "Tail": "STR+2D"}),
        ("Special Abilities: Claws: STR+1\ndamge Tail: STR+2D damage", {"Claws": "STR+1", "Tail": "STR+2D"}),
        ("Special Abilities: claws STR+2D, leap STR+3D", {"claws": "STR+2D", "leap": "STR+3D"}),
        ("Special Abilities:\nClaws: STR +2", {"Claws": "STR+2"}),
        ("Gear: zapper (4D energy), flak cannon (5D)", {"zapper": "4D", "flak cannon": "5D"}),
        ("Gear: .48 Slugger (4D)", {".48 Slugger": "4D"}),
        ("Special Abilities:\nSwarm: For every ten, add 1D to damage", {}),
        ("Special Abilities:\nProof: Immune to attacks under 3D damage", {}),
        ("Gear: welder (1D to 5D, as needed)", {"welder": "1D"}),
        ("Gear: speargun (bolt 5D, spear 4D)", {"speargun": "5D"}),
        ("Gear: launcher (blast 5D/4D/3D, gas 2D stun)", {"launcher": "5D/4D/3D"}),
        ("Special Skills:\nGliding. Time to use: one round. Starts at 1D.", {}),
    ],
)
def test_weapons(text, weapons):
    reading = read(PERSON + text)
    assert (damages(reading), reading.attributes["strength"]) == (weapons, "2D")


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("Gear: plating adds 1D to STR for damage purposes", [("1D", "1D", "")]),
        ("Gear: vest (+1D/+2 physical/energy)", [("1D", "0D+2", "")]),
        ("Gear: vest (STR+1D physical, STR+2 energy)", [("1D", "0D+2", "")]),
        ("Gear: poncho (+1D physical damage, +2 energy damage)", [("1D", "0D+2", "")]),
        ("Special Abilities:\nCalm: +2D to resist Force powers", []),
        ("Armored hide +2", [("0D+2", "0D+2", "")]),
        ("Gear: vest (+2 to STR for damage)", [("0D+2", "0D+2", "")]),
        ("Gear: vest (against physical attacks it gives +2D, against energy attacks +1D)", [("2D", "1D", "")]),
        ("Gear: vest (+1D versus blasters, +2D versus melee)", [("2D", "1D", "")]),
        ("Gear: vest (+1D physical; dexterity 2D and its skills reduced by 1D)", [("1D", "", "1D")]),
        ("Special Abilities:\nTinder: takes +2D damage from energy weapons", []),
        ("Gear: exo-frame (+1D physical damage)", []),
    ],
)
def test_armour(text, pieces):
    assert [(piece.physical, piece.energy, piece.penalty) for piece in read(PERSON + text).armour] == pieces


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (PERSON + "Gear: cloak (5D stun, +1D physical)", "The damage that it does"),
        (PERSON + "Gear: sting (2D + 4D stun)", "more than one die code"),
        (PERSON + "Gear: gizmo (3D or so of something odd, 4D), widget (2D wide)", "kept as plain gear"),
        ("Oba Tel\nDEX 3D\nPER 2D\nSTR 4D / 6D / 8D (by size)", "The first, 4D, is kept"),
        (f"Type: Pack beast\n{BEAST}", "No name was found"),
        (PERSON + "Keeps one old dented grey lamp 3D", "is taken for a weapon"),
        ("Gloves\nModel: K-2\nDamage: +2D to brawling damage", "read as STR+2D"),
    ],
)
def test_doubts_are_warned_of(text, warning):
    assert warning in " ".join(read(text).warnings)


@pytest.mark.parametrize(
    "text", ["Mite\nDEX 4D · PER 1D · STR +2", "| Name | DEX / PER / STR |\n|--|--|\n| Mite | 4D / 1D / +2 |"]
)
def test_an_attribute_of_pips_alone(text):
    assert read(text).attributes == {"dexterity": "4D", "perception": "1D", "strength": "0D+2"}


def test_gear_after_move_needs_no_label():
    reading = read("Thug. All stats 2D. Move: 10. Club, medpac.\nLikes gulls and 3D chess")
    assert (reading.gear, reading.medpacs, reading.skills) == (["Club"], 1, {})
    assert (reading.weapons, reading.unread) == ([], ["Likes gulls and 3D chess"])


def test_a_crew_s_shields_are_not_the_ship_s():
    craft = read(SHIP + "Crew Skill:\n-Gunnery 4D\n-Shields: 3D\nDefenses:\n-Shields: 1D")
    assert (craft.shields, craft.crew, craft.warnings) == ("1D", {"gunnery": "4D", "shields": "3D"}, [])


@pytest.mark.parametrize("count", ["1,200", "Twenty", "*4x"])
def test_a_mount_s_count_is_not_its_name(count):
    assert damages(read(f"{SHIP}Weapons:\n{count} Lasers\nDamage: 5D")) == {"Lasers": "5D"}


def test_an_anti_armour_rifle_is_a_weapon():
    reading = read("Long Tom\nType: Anti-armor rifle\nDamage: 6D\nGame Notes: Ignores +1D of physical armor. Move 2.")
    assert (reading.kind, damages(reading), reading.move) == ("weapon", {"Long Tom": "6D"}, None)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"Hide this banner. Join today\nR9 Tinker\n{BEAST}", ["R9 Tinker"]),
        ("Prof. Ull. All stats 2D.", ["Prof. Ull"]),
        ("Name: Mk. II Skiff\nHull: 2D", ["Mk. II Skiff"]),
        (f"3D-7Q Clerk\nType: Droid\n{BEAST}", ["3D-7Q Clerk"]),
        ("Five Thugs. All stats 2D.", ["Thugs"]),
        ("| Gear | DEX | STR | Template |\n| rope | 2D | 3D | Tout |", ["Tout"]),
        ("Control Room Guards. All stats 2D.", ["Control Room Guards"]),
        (f"Loper ----- Type: Mount {BEAST} Size: 2 m long Pale Vorl ---- {BEAST}", ["Loper", "Pale Vorl"]),
        (
            f"**Eel.** Shy.\n{BEAST}\n→ *Use:* a pet; harmless.\n\n**Brack** *(rare).* A brute.\n{BEAST}",
            ["Eel", "Brack"],
        ),
        (f"Eel\n{BEAST}\nWings: Used only to glide.\n\nZIP GUN\n\nModel: K-2\nDamage: 3D", ["Eel", "ZIP GUN"]),
        (f"Eel\n{BEAST}\nGear:\n-Collar\nMove: 8\n\nCraft: Orso Skiff\nBody: 2D", ["Eel", "Orso Skiff"]),
        (f"Eel\n{BEAST}\n\nUlb\nAttribute Dice: 12D\nDEXTERITY 1D/3D\nAverage Ulb. Dexterity 2D.", ["Eel", "Ulb"]),
        (f"Boss. Same as\nThug except: con 4D.\n\nEel\n{BEAST}", ["Boss", "Eel"]),
        ("Thug. All stats are 2D.\nLookout. All stats are\n1D except: search 4D.", ["Thug", "Lookout"]),
        ("Weapon Name: ZIP Scale:CHARACTER Damage: 3D Ammo: 6 Weapon Name: ZAP Damage: 4D", ["ZIP", "ZAP"]),
        (SHIP + "\n### Skiff\nScale: Speeder\nBody: 2D", ["Mule", "Skiff"]),
    ],
)
def test_where_blocks_begin(text, names):
    assert [reading.name for reading in read_blocks(text)] == names


def test_wrapped_paragraphs_of_craft():
    bike, dart = read_blocks(
        "Bike. Speeder, repulsorlift\noperation 4D, maneuverability 3D,\nbody strength 2D.\n"
        "Dart. Starfighter, piloting 4D,\ngunnery 3D, maneuverability 2D,\nhull 1D."
    )
    assert (bike.scale, bike.hull, dart.name, dart.scale, dart.hull) == ("speeder", "2D", "Dart", "starfighter", "1D")


def test_the_samples_read_the_same_side_by_side():
    def figures(text):
        return [(found.name, found.attributes, found.skills, damages(found)) for found in read_blocks(text)]

    texts = [path.read_text(encoding="utf-8") for path in SAMPLES]
    assert len(texts) > 20
    for first, second in (*pairwise(texts), *pairwise(reversed(texts))):
        assert figures(f"{first}\n\n{second}") == figures(first) + figures(second)
