"""What a new character has to spend, and what a sheet has spent of it. All of it is read from the sheet."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from math import ceil

from rules.base.codes import ONE_DIE, ZERO, DieCode
from rules.base.switches import Switches
from rules.base.values import Value
from rules.state.growth import Growth, growth_under
from rules.state.powers import Power
from rules.state.rule import Rule
from rules.state.sheet import Sheet, Skill
from rules.state.skills import ATTRIBUTES, FORCE_SKILLS
from rules.state.species import HUMAN, Span, Species

CREDITS_A_POINT = {"poor": 100, "middling": 250, "rich": 400}  # of a roll of 2D
ATTACHMENT = "attachment"  # the note on a droid's gear that cost it a die
_DROID = HUMAN.but(name="Droid", ranges=dict.fromkeys(ATTRIBUTES, Span(ZERO, DieCode(13))))


class Terms(Value, frozen=True):
    """What a character is made under."""

    switches: Switches = Switches()
    house_rules: tuple[Rule, ...] = ()
    template: Sheet | None = None
    needs: dict[str, tuple[str, ...]] = {}  # by a power's name, those that come before it

    def growth(self, sheet: Sheet) -> Growth:
        return growth_under(self.house_rules, sheet)


class Share(Value, frozen=True):
    spent: DieCode
    given: DieCode

    @property
    def left(self) -> DieCode:
        return self.given - self.spent


def species_of(sheet: Sheet) -> Species:
    return _DROID if sheet.droid else sheet.species or HUMAN


def species_to_fit(terms: Terms, sheet: Sheet, name: str) -> Species:
    """For a species that is known only by name: one that allows what this sheet has, and a human's ranges too."""
    ranges = {
        attribute: Span(min(span.least, sheet.attributes[attribute]), max(span.most, sheet.attributes[attribute]))
        for attribute, span in HUMAN.ranges.items()
    }
    dice = shares(terms, sheet)["attributes"].spent - terms.growth(sheet).attribute_dice
    return Species("", name, dice, ranges, sheet.move, sheet.move)


def shares(terms: Terms, sheet: Sheet) -> dict[str, Share]:
    """The dice for "attributes" and for "skills"; or a droid's, which are one share for "everything"."""
    growth = terms.growth(sheet)
    attributes = _total(sheet.attributes.values()) + DieCode(len(force_skills(sheet)))
    skills = _total(spent_on(growth, sheet, skill) for skill in sheet.skills if not skill.specialisation)
    skills += DieCode(ceil(len(specialisations(sheet)) / growth.specialisations_a_die))
    if sheet.droid:
        attachments = DieCode(sum(item.quantity for item in sheet.items if item.notes == ATTACHMENT))
        return {"everything": Share(attributes + skills + attachments, growth.droid_dice)}
    return {
        "attributes": Share(attributes, species_of(sheet).dice + growth.attribute_dice),
        "skills": Share(skills, growth.skill_dice),
    }


def starts_from(growth: Growth, sheet: Sheet, skill: Skill) -> DieCode:
    """A skill's code before any skill dice. An advanced skill starts from nothing."""
    if skill.name in FORCE_SKILLS:
        return growth.force_skills_start_at(len(force_skills(sheet)))
    return sheet.attributes.get(sheet.attribute_of(skill.name) or skill.attribute, ZERO)


def spent_on(growth: Growth, sheet: Sheet, skill: Skill) -> DieCode:
    gained = max(skill.code - starts_from(growth, sheet, skill), ZERO)
    return DieCode(pips=ceil(gained.in_pips / growth.starting_dice_give(skill.name, DieCode(pips=1)).in_pips))


def most_on_a_skill(growth: Growth, sheet: Sheet) -> DieCode:
    return growth.droid_most_on_a_skill if sheet.droid else growth.most_on_a_skill


def specialisations(sheet: Sheet) -> list[Skill]:
    return [skill for skill in sheet.skills if skill.specialisation]


def force_skills(sheet: Sheet) -> list[Skill]:
    return [skill for skill in sheet.skills if skill.name in FORCE_SKILLS and not skill.specialisation]


def rolled_by(power: Power) -> set[str]:
    return {check.skill for check in power.checks}


def picks_left(sheet: Sheet, among: Iterable[str] = FORCE_SKILLS) -> int:
    """The picks that these skills give, less those of the powers that roll no other."""
    names = set(among)
    given = sum(picks for name, picks in _picks_given(sheet).items() if name in names)
    return given - sum(len(power.checks) for power in sheet.powers if rolled_by(power) <= names)


def picks_kept(sheet: Sheet) -> dict[str, int]:
    """By skill, those that are left for later. A power of several skills takes from whichever has the most."""
    left = Counter(_picks_given(sheet))
    for power in sorted(sheet.powers, key=lambda power: len(power.checks)):
        for _ in power.checks:
            left[max(sorted(rolled_by(power)), key=left.__getitem__)] -= 1
    while (+left).total() > max(picks_left(sheet), 0):
        left[left.most_common(1)[0][0]] -= 1
    return dict(+left)


def picks_short(sheet: Sheet) -> int:
    """A pick goes to a power that rolls its skill, so every group of the skills must pay for its own powers."""
    return max(-picks_left(sheet, group) for size in range(4) for group in combinations(FORCE_SKILLS, size))


def starting_points(terms: Terms, sheet: Sheet) -> tuple[int, int]:
    """Character Points and Force Points."""
    growth = terms.growth(sheet)
    return growth.character_points, growth.sensitive_force_points if sheet.force_sensitive else growth.force_points


def starting_credits(means: str, rolled: int) -> int:
    return CREDITS_A_POINT[means] * rolled


def attributes_are_fixed(terms: Terms, sheet: Sheet) -> bool:
    """A template's are, unless the species has changed or it leaves dice over for them."""
    template = terms.template
    if not template or species_of(sheet).id != species_of(template).id:
        return False
    return template.droid or shares(terms, template)["attributes"].left <= ZERO


def _picks_given(sheet: Sheet) -> dict[str, int]:
    return {skill.name: max((skill.code - ONE_DIE).in_pips, 0) + 1 for skill in force_skills(sheet)}


def _total(codes: Iterable[DieCode]) -> DieCode:
    return sum(codes, ZERO)
