import pytest

from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.base.switches import PRESETS
from rules.base.values import decode
from rules.core.skill_pools import skill_pool
from rules.making import budget, steps
from rules.making.bounds import faults, too_many_points, unspent
from rules.making.budget import Terms
from rules.state.actor import Actor
from rules.state.library import library
from rules.state.powers import Check, Power
from rules.state.rule import Rule
from rules.state.sheet import Item, Skill
from rules.state.skills import ATTRIBUTES
from rules.state.species import HUMAN, Span
from rules.state.table import Table

D = DieCode.parse
BOOK = Terms(PRESETS["book"])
ILSA = "3D+2 2D+1 4D 3D 2D+2 2D+1"
SLIGHT = HUMAN.but(id="slight", name="Slight", dice=D("11D"), ranges=HUMAN.ranges | {"mechanical": Span.parse("1D/3D")})


def made(codes=ILSA, terms=BOOK, sheet=None):
    sheet = sheet or steps.from_scratch(None)
    for name, code in zip(ATTRIBUTES, codes.split(), strict=True):
        sheet = steps.set_attribute(terms, sheet, name, D(code))
    return sheet


def add(sheet, terms=BOOK, **dice):
    for key, added in dice.items():
        name = key.replace("_", " ")
        sheet = steps.set_skill(terms, sheet, name, sheet.skill(name).code + D(added))
    return sheet


def codes(sheet):
    return {skill.title: str(skill.code) for skill in sheet.skills}


def left(sheet, terms=BOOK):
    return {name: str(share.left) for name, share in budget.shares(terms, sheet).items()}


def said(sheet, terms=BOOK):
    return [fault.text for fault in faults(terms, sheet)]


def power(name, *skills):
    return Power(name, name, tuple(Check(skill, (5,)) for skill in skills))


def jedi(terms=BOOK):
    sheet = steps.set_sensitive(terms, steps.from_scratch(None), True)
    return steps.set_force_skill(terms, steps.set_force_skill(terms, sheet, "control", True), "sense", True)


@pytest.fixture
def ilsa():
    return add(made(), blaster="2D", space_transports="2D", dodge="1D", con="1D")


def test_make_human():
    assert (left(made()), said(made())) == ({"attributes": "0D", "skills": "7D"}, [])
    with pytest.raises(Refusal, match="18D\\+1 on attributes is more than the 18D"):
        steps.set_attribute(BOOK, made(), "knowledge", D("2D+2"))


def test_make_range():
    sheet = steps.set_attribute(BOOK, made(), "knowledge", D("2D"))
    with pytest.raises(Refusal, match="Mechanical 4D\\+1 is outside the Human range, 2D to 4D"):
        steps.set_attribute(BOOK, sheet, "mechanical", D("4D+1"))
    with pytest.raises(Refusal, match="Knowledge 1D\\+2 is outside"):
        steps.set_attribute(BOOK, sheet, "knowledge", D("1D+2"))


def test_make_alien():
    assert budget.shares(BOOK, steps.from_scratch(SLIGHT))["attributes"].given == D("17D")


def test_make_skills(ilsa):
    assert codes(ilsa) == {"blaster": "5D+2", "space transports": "6D", "dodge": "4D+2", "con": "4D"}
    assert unspent(BOOK, ilsa) == ["1D is not yet spent on skills."]


def test_make_special(ilsa):
    wanted = {"blaster: carbine": "6D+2", "con: disguise": "5D", "streetwise: docks": "3D+1"}
    for title in (*wanted, "Con:  Disguise"):
        ilsa = steps.specialise(BOOK, ilsa, title)
    assert wanted.items() <= codes(ilsa).items()
    assert (len(ilsa.skills), left(ilsa)["skills"], said(ilsa)) == (7, "0D", [])


def test_only_one_die_goes_on_specialisations():
    sheet = made()
    for title in ("con: a", "con: b", "con: c"):
        sheet = steps.specialise(BOOK, sheet, title)
    with pytest.raises(Refusal, match="at most 3 specialisations"):
        steps.specialise(BOOK, sheet, "con: d")


@pytest.mark.parametrize("title", ["dodge: blasters", "con", "con: " + "x" * 80, "medicine: surgery", "nothing: x"])
def test_a_barred_or_malformed_specialisation_is_refused(title):
    with pytest.raises(Refusal):
        steps.specialise(Terms(PRESETS["house"]), made(), title)


def test_make_cap():
    with pytest.raises(Refusal, match="Blaster 6D\\+2 takes 3D, and the most on one skill is 2D"):
        add(made(), blaster="3D")


def test_no_more_than_seven_dice_go_on_skills_and_none_comes_from_lowering_one(ilsa):
    with pytest.raises(Refusal, match="7D\\+1 on skills"):
        add(ilsa, sneak="1D+1")
    with pytest.raises(Refusal, match="Sneak starts at 3D"):
        add(ilsa, sneak="-1")


def test_skills_follow_their_attribute_and_specialisations_their_skill(ilsa):
    sheet = steps.set_attribute(BOOK, steps.specialise(BOOK, ilsa, "blaster: carbine"), "dexterity", D("3D"))
    assert (codes(sheet)["blaster"], codes(sheet)["blaster: carbine"]) == ("5D", "6D")
    sheet = add(sheet, blaster="-2D")
    assert ("blaster" in codes(sheet), codes(sheet)["blaster: carbine"]) == (False, "4D")


def test_make_medic():
    medic = add(made("3D 3D 3D 3D 3D 3D"), first_aid="2D", medicine="1D")
    assert (codes(medic), left(medic)["skills"]) == ({"first aid": "5D", "medicine": "1D"}, "4D")
    with pytest.raises(Refusal, match="Medicine needs first aid 5D"):
        add(made("3D 3D 3D 3D 3D+1 2D+2"), first_aid="2D", medicine="1D")
    with pytest.raises(Refusal, match="Medicine needs first aid 5D"):
        steps.set_attribute(BOOK, medic, "technical", D("2D+2"))


def test_make_credits():
    assert budget.starting_credits("middling", 7) == 1750


def test_the_sensitive_start_with_two_force_points():
    assert (budget.starting_points(BOOK, made()), budget.starting_points(BOOK, jedi())) == ((5, 1), (5, 2))
    assert [fault.text for fault in too_many_points(BOOK, made(), 5, 2)] == [
        "2 Force Points, where a new character has 1."
    ]


def test_make_jedi():
    sheet = add(made("3D 3D 3D 3D 2D 2D", sheet=jedi()), control="1D")
    assert (left(sheet), budget.picks_left(sheet)) == ({"attributes": "0D", "skills": "6D"}, 5)
    assert said(sheet) == ["Force skills, by the GM's leave: sense and control."]


def test_a_pick_goes_to_a_power_that_rolls_its_skill():
    sheet = steps.set_power(BOOK, add(jedi(), control="1D"), power("Seeing", "sense"), True)
    with pytest.raises(Refusal, match="1 pick more"):
        steps.set_power(BOOK, sheet, power("Hearing", "sense"), True)
    with pytest.raises(Refusal, match="needs the skill alter"):
        steps.set_power(BOOK, sheet, power("Lifting", "alter"), True)
    assert budget.picks_left(steps.set_power(BOOK, sheet, power("Fencing", "control", "sense"), True)) == 2


def test_a_power_waits_for_its_prerequisite():
    terms = BOOK.but(needs={"Hearing": ("Calm",)})
    with pytest.raises(Refusal, match="Hearing needs Calm first"):
        steps.set_power(terms, jedi(), power("Hearing", "sense"), True)


def test_force_skills_need_sensitivity_which_no_droid_has():
    with pytest.raises(Refusal, match="need Force sensitivity"):
        steps.set_force_skill(BOOK, steps.from_scratch(None), "sense", True)
    with pytest.raises(Refusal, match="No droid"):
        steps.set_sensitive(BOOK, steps.new_droid(), True)


def test_make_droid():
    model = made("2D 3D 3D 2D 3D 3D", sheet=steps.new_droid()).but(skills=(Skill("security", D("6D")),))
    terms, sheet = BOOK.but(template=model), steps.from_template(model)
    assert left(sheet, terms) == {"everything": "6D"}
    sheet = add(sheet, terms, security="1D")
    with pytest.raises(Refusal, match="the most on one skill is 4D"):
        add(sheet, terms, security="+1")
    with pytest.raises(Refusal, match="Security starts at 6D"):
        add(sheet, terms, security="-2D")
    with pytest.raises(Refusal, match="stock model's attributes are fixed"):
        steps.set_attribute(terms, sheet, "strength", D("4D"))
    assert left(steps.attach(terms, sheet, Item("1", "Welder")), terms) == {"everything": "4D"}


def test_a_template_fixes_attributes_until_the_species_changes():
    listed = (Skill("blaster", D("3D+2")), Skill("juggling", D("3D+2"), attribute="dexterity"))
    terms = BOOK.but(template=made().but(skills=listed, species=HUMAN.but(id="human")))
    sheet = add(steps.from_template(terms.template), terms, blaster="1D", sneak="1D")
    sheet = steps.set_skill(terms, sheet, "juggling", D("4D+2"))
    assert left(sheet, terms)["skills"] == "4D"
    assert said(sheet, terms) == ["Skills that are not on the template, by the GM's leave: sneak."]
    with pytest.raises(Refusal, match="template fixes"):
        steps.set_attribute(terms, sheet, "mechanical", D("3D"))
    changed = steps.change_species(terms, sheet, SLIGHT)
    assert len(said(changed, terms)) == 3
    changed = steps.set_attribute(terms, changed, "mechanical", D("3D"))
    assert said(changed, terms) == said(sheet, terms)
    assert steps.change_species(terms, changed, terms.template.species) == sheet


def test_what_the_gm_has_allowed_stays_but_goes_no_further():
    strong = made().but(attributes=made().attributes | {"strength": D("9D")})
    assert codes(add(strong, brawling="1D")) == {"brawling": "10D"}
    assert steps.set_attribute(BOOK, strong, "strength", D("8D")).attributes["strength"] == D("8D")
    with pytest.raises(Refusal):
        steps.set_attribute(BOOK, strong, "strength", D("9D+1"))


def test_house_rules_give_the_dice():
    gifted = decode({"name": "Gifted", "advancement": {"talents": [{"skill": "repair"}]}}, Rule)
    terms = BOOK.but(house_rules=(library()["more-starting-dice"], library()["force-attribute"], gifted))
    assert left(add(made(), terms, droid_repair="4D"), terms)["skills"] == "12D"
    assert (codes(jedi(terms)), left(jedi(terms), terms)["skills"]) == ({"control": "2D", "sense": "2D"}, "14D")


@pytest.mark.parametrize(("switch", "first_aid"), [(True, "6D"), (False, "5D")])
def test_make_medic_adds_medicine_to_first_aid(switch, first_aid):
    medic = Actor("medic", "Medic", add(made("3D 3D 3D 3D 3D 3D"), first_aid="2D", medicine="1D"))
    table = Table(PRESETS["book"].but(medicine_adds=switch), {"medic": medic})
    assert [str(skill_pool(table, "medic", skill).code) for skill in ("first aid", "medicine")] == [first_aid, "1D"]
