"""The end of training: the rise goes on the sheet."""

from rules.base.codes import ONE_DIE, ZERO, DieCode
from rules.base.words import counted
from rules.dice.pools import Pool
from rules.engine.hooks import Event, hook
from rules.engine.resolution import Resolution
from rules.flow.points import add_points
from rules.state.career import ANY_SKILL, Rise
from rules.state.growth import growth_under
from rules.state.results import Code, Result
from rules.state.sheet import Sheet, Skill
from rules.state.skills import FORCE_SKILLS, split_skill
from rules.state.species import HUMAN


@hook("as time passes")
def _finish_training(step: Resolution, event: Event) -> None:
    hero = step.actor(event.who)
    training = hero.career.training
    if training and training.until <= step.clock and not hero.finished:
        step.set_career(hero.id, training=None)
        gain(step, hero.id, training.rise, f"{hero.name} has finished training")


def gain(step: Resolution, who: str, rise: Rise, opening: str) -> None:
    """It is paid for. If the GM has put it on the sheet meanwhile, the points come back."""
    sheet = step.actor(who).sheet
    if rise.was and rise.to and (now := sheet.skill(*split_skill(rise.subject)).code) < rise.was:
        rise = rise.but(was=now, to=now + rise.to - rise.was)  # training does not bring back a die that was lost
    if _has_it(sheet, rise):
        add_points(step, who, "character_points", rise.cost)
        paid = counted(rise.cost, "Character Point")
        step.tell(f"{opening}, but has {rise.title} already, and gets {paid} back.", about=[who])
    elif rise.gain == "attribute" and not _within_their_reach(step, who, rise):
        back = (rise.cost - rise.hurry) // 2
        add_points(step, who, "character_points", back)
        result = Result.of(Code.FAILURE, f"{counted(back, 'Character Point')} back")
        step.tell(f"{opening}, but cannot reach {rise.title}.", result, about=[who])
    else:
        _write_down(step, who, rise)
        step.tell(f"{opening}: {rise.title}.", Result.of(Code.SUCCESS, "Gained"), about=[who])


def _has_it(sheet: Sheet, rise: Rise) -> bool:
    if rise.to:
        return sheet.skill(*split_skill(rise.subject)).code >= rise.to
    return sheet.move >= rise.number if rise.gain == "Move" else rise.gain == "sensitivity" and sheet.force_sensitive


def _within_their_reach(step: Resolution, who: str, rise: Rise) -> bool:
    species = step.actor(who).sheet.species or HUMAN
    most = step.roll("", "the species' maximum", Pool.of("the maximum", species.ranges[rise.subject].most))
    note = f"it rises on {most} or less"
    return step.roll(who, "the new attribute", Pool.of(rise.title, rise.to or ZERO), note=note) <= most


def _write_down(step: Resolution, who: str, rise: Rise) -> None:
    sheet = step.actor(who).sheet
    if rise.gain == "Move":
        step.set_sheet(who, move=rise.number)
    elif rise.gain == "picks":
        _add_picks(step, who, ANY_SKILL, rise.number)
    elif rise.gain == "sensitivity":
        step.set_sheet(who, force_sensitive=True)
        add_points(step, who, "force_points", 1)
        step.note("gains a Force Point")
    elif rise.gain == "attribute":
        step.set_actor(who, sheet=sheet.with_attribute(rise.subject, rise.to or ZERO))
    else:
        _set_skill(step, who, rise.subject, rise.to or ZERO)
    if rise.gain == "Force skill" and rise.to:
        _add_picks(step, who, rise.subject, (rise.to - rise.was).in_pips if rise.was else 1)
        if not rise.was and growth_under(step.table.house_rules, sheet).force_attribute:
            for skill in sheet.skills:
                if skill.name in FORCE_SKILLS:
                    _set_skill(step, who, skill.title, skill.code + ONE_DIE)


def _set_skill(step: Resolution, who: str, title: str, code: DieCode) -> None:
    skills = step.actor(who).sheet.skills
    if any(skill.title == title for skill in skills):
        step.set_sheet(who, skills=tuple(each.but(code=code) if each.title == title else each for each in skills))
    else:
        name, specialisation = split_skill(title)
        step.set_sheet(who, skills=(*skills, Skill(name, code, specialisation)))


def _add_picks(step: Resolution, who: str, skill: str, number: int) -> None:
    picks = step.actor(who).career.picks
    step.set_career(who, picks=picks | {skill: picks.get(skill, 0) + number})
    if skill != ANY_SKILL:
        step.note(f"earns {counted(number, 'pick')} towards a power that rolls {skill}")
