"""The steps by which a player makes a character. Each says what the sheet is to have, so a repeat changes nothing."""

from rules.base.codes import ONE_DIE, ZERO, DieCode
from rules.base.refusal import Refusal
from rules.making import budget
from rules.making.bounds import faults, worsened
from rules.making.budget import ATTACHMENT, Terms
from rules.state.powers import Power
from rules.state.sheet import Item, Sheet, Skill
from rules.state.skills import ATTRIBUTES, FORCE_SKILLS, STANDARD_SKILLS, split_skill
from rules.state.species import HUMAN, Species

LONGEST_NAME = 80


def from_scratch(species: Species | None) -> Sheet:
    ranges = (species or HUMAN).ranges
    return Sheet({name: ranges[name].least for name in ATTRIBUTES}, species=species, move=(species or HUMAN).move)


def new_droid() -> Sheet:
    return Sheet(dict.fromkeys(ATTRIBUTES, ONE_DIE), droid=True, kind="Droid")


def from_template(template: Sheet) -> Sheet:
    """A skill at its attribute's code is only on the template's list. The GM's notes stay with the template."""
    raised = (each for each in template.skills if each.code > _untrained(template, each.name))
    return template.but(skills=tuple(raised), notes="")


def change_species(terms: Terms, sheet: Sheet, species: Species) -> Sheet:
    """It is checked afresh and never refused, since the attributes can be put right only afterwards."""
    if sheet.droid:
        raise Refusal("A droid has no species.")
    if terms.template and budget.species_of(terms.template).id == species.id:
        for name, code in terms.template.attributes.items():
            sheet = sheet.with_attribute(name, code)
        return sheet.but(species=species, move=terms.template.move)
    return sheet.but(species=species, move=species.move)


def set_attribute(terms: Terms, sheet: Sheet, name: str, code: DieCode) -> Sheet:
    if name not in ATTRIBUTES or code < ZERO:
        raise Refusal("That is not one of the choices.")
    if budget.attributes_are_fixed(terms, sheet):
        raise Refusal("A stock model's attributes are fixed." if sheet.droid else "The template fixes the attributes.")
    return _checked(terms, sheet, sheet.with_attribute(name, code))


def set_skill(terms: Terms, sheet: Sheet, name: str, code: DieCode) -> Sheet:
    skill = skill_as_it_stands(terms, sheet, name)
    if name in FORCE_SKILLS and not any(each.name == name for each in budget.force_skills(sheet)):
        raise Refusal(f"Take {name} first, for a die of attributes.")
    start = budget.starts_from(terms.growth(sheet), sheet, skill)
    least = max(start, terms.template.skill(name).code) if terms.template and sheet.droid else start
    if code < min(least, skill.code):
        raise Refusal(f"{name.capitalize()} starts at {least}.")
    others = [each for each in sheet.skills if each.title != name]
    skills = [each.but(code=each.code + code - skill.code) if each.name == name else each for each in others]
    if code != start or name in FORCE_SKILLS:
        skills.append(skill.but(code=code))
    return _checked(terms, sheet, sheet.but(skills=tuple(skills)))


def specialise(terms: Terms, sheet: Sheet, title: str, wanted: bool = True) -> Sheet:
    name, specialisation = split_skill(title)
    others = tuple(each for each in sheet.skills if (each.name, each.specialisation) != (name, specialisation))
    if not specialisation:
        raise Refusal("Say what the specialisation is in, such as carbine.")
    if not wanted:
        return sheet.but(skills=others)
    skill = skill_as_it_stands(terms, sheet, name)
    new = skill.but(code=skill.code + ONE_DIE, specialisation=specialisation)
    if name in FORCE_SKILLS or not skill.code:
        raise Refusal(
            f"{name.capitalize()} can have no specialisation {'at all' if skill.code else 'until it has dice'}."
        )
    if len(new.title) > LONGEST_NAME:
        raise Refusal(f"A skill and its specialisation have at most {LONGEST_NAME} letters.")
    return _checked(terms, sheet, sheet.but(skills=(*others, new)))


def set_sensitive(terms: Terms, sheet: Sheet, wanted: bool) -> Sheet:
    if not wanted and terms.template and terms.template.force_sensitive:
        raise Refusal("This template is always Force-sensitive.")
    if not wanted and budget.force_skills(sheet):
        raise Refusal("Give up the Force skills first.")
    return _checked(terms, sheet, sheet.but(force_sensitive=wanted))


def set_force_skill(terms: Terms, sheet: Sheet, name: str, wanted: bool) -> Sheet:
    trained = budget.force_skills(sheet)
    if name not in FORCE_SKILLS:
        raise Refusal("That is not one of the choices.")
    if wanted == any(each.name == name for each in trained):
        return sheet
    if budget.attributes_are_fixed(terms, sheet):
        raise Refusal("A Force skill costs a die of attributes, and the template fixes those.")
    start_at = terms.growth(sheet).force_skills_start_at
    start = start_at(len(trained) + (1 if wanted else -1))
    shift = start - start_at(len(trained))
    skills = [
        each.but(code=each.code + shift) if each in trained else each for each in sheet.skills if each.name != name
    ]
    return _checked(terms, sheet, sheet.but(skills=(*skills, Skill(name, start)) if wanted else tuple(skills)))


def set_power(terms: Terms, sheet: Sheet, power: Power, wanted: bool) -> Sheet:
    others = tuple(each for each in sheet.powers if each.id != power.id)
    return _checked(terms, sheet, sheet.but(powers=(*others, power) if wanted else others))


def attach(terms: Terms, sheet: Sheet, part: Item, wanted: bool = True) -> Sheet:
    if not sheet.droid:
        raise Refusal("Only a droid has attachments.")
    if not 0 < len(part.name) <= LONGEST_NAME:
        raise Refusal("Name the attachment, such as arc welder.")
    if not wanted and terms.template and any(each.name == part.name for each in terms.template.items):
        raise Refusal(f"{part.name} is part of the stock model.")
    others = tuple(each for each in sheet.items if (each.name, each.notes) != (part.name, ATTACHMENT))
    return _checked(terms, sheet, sheet.but(items=(*others, part.but(notes=ATTACHMENT)) if wanted else others))


def _checked(terms: Terms, before: Sheet, after: Sheet) -> Sheet:
    """What the GM has put out of bounds may stay, but goes no further."""
    for fault in worsened(faults(terms, before), faults(terms, after)):
        if fault.kind != "leave":
            raise Refusal(fault.text[0].upper() + fault.text[1:])
    return after


def _untrained(sheet: Sheet, name: str) -> DieCode:
    return sheet.attributes.get(sheet.attribute_of(name), ZERO)


def skill_as_it_stands(terms: Terms, sheet: Sheet, name: str) -> Skill:
    """A custom skill brings its attribute from the sheet or the template."""
    listed = (*sheet.skills, *(terms.template.skills if terms.template else ()))
    named = next((each for each in listed if each.name == name), None)
    if not named and name not in STANDARD_SKILLS:
        raise Refusal("That is not one of the skills.")
    skill = named.but(specialisation="") if named else Skill(name, ZERO)
    own = next((each for each in sheet.skills if each.title == name), None)
    return own or skill.but(code=_untrained(sheet.but(skills=(skill,)), name))
