from campaign.admin.likely_mistakes import likely_mistakes
from rules.base.codes import DieCode
from rules.state.sheet import Sheet, Skill, Weapon, WeaponKind
from rules.state.skills import ATTRIBUTES


def warnings(**skills):
    known = tuple(Skill(name.replace("_", " "), DieCode.parse(code)) for name, code in skills.items())
    return list(likely_mistakes(Sheet(dict.fromkeys(ATTRIBUTES, DieCode(2)), known)))


def test_a_skill_below_its_attribute_is_questioned():
    assert warnings(first_aid="1D") == ["first aid 1D is below Technical 2D. If you meant that much more, write +1D."]


def test_a_near_miss_of_a_standard_skill_is_questioned():
    assert warnings(blastr="4D") == ["“blastr” is saved as a custom skill. Did you mean blaster?"]


def test_advanced_force_and_truly_custom_skills_are_not():
    assert warnings(medicine="1D", control="1D", juggling="3D", dodge="2D") == []


def test_a_blade_left_as_a_ranged_weapon_is_questioned_and_a_bow_is_not():
    shiv = Weapon("shiv", "Shiv", damage=DieCode(1), adds_strength=True)
    weapons = (shiv, shiv.but(name="Bow", ranges=(10, 30, 100)), shiv.but(name="Knife", kind=WeaponKind.MELEE))
    (warning,) = likely_mistakes(Sheet(dict.fromkeys(ATTRIBUTES, DieCode(2)), weapons=weapons))
    assert warning.startswith("Shiv adds Strength, but is saved as a ranged weapon.")
