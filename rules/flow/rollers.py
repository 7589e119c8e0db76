"""What is typed in the dice box, as dice: someone's skill, a template's, or a bare code."""

from collections.abc import Mapping

from rules.base.codes import ONE_DIE, DieCode
from rules.base.refusal import Refusal
from rules.base.typed import typed_code
from rules.core.opposed import Contender
from rules.core.piloting import piloting_pool, with_handling
from rules.core.skill_pools import skill_draft, ticked
from rules.core.turns import take_action
from rules.dice.pools import Pool
from rules.engine.facts import Facts
from rules.engine.modifiers import POINTS_ON_A_SKILL, Draft, multiplied, pool_for
from rules.engine.resolution import Resolution
from rules.engine.ticking import tick_options, tick_outside_a_turn
from rules.state.actor import Actor
from rules.state.skills import ATTRIBUTES, STANDARD_SKILLS, barred, split_skill
from rules.state.table import Table


def as_code(text: str, actor: Actor | None = None) -> DieCode | None:
    """None if it is meant as the name of a skill."""
    own = {skill.name for skill in actor.sheet.skills} if actor else set()
    if not text.strip().lstrip("+-")[:1].isdigit() or split_skill(text)[0] in own:
        return None
    code = typed_code(text)
    if code < ONE_DIE:
        raise Refusal("Roll at least 1D.")
    return code


def bare_pool(table: Table, reason: str, code: DieCode) -> Pool:
    """It is thrown as a skill is, but no rule changes its size: the code is all that was asked for."""
    seed = Pool.of(reason, code)
    return pool_for(table, Draft(Facts("check"), seed)).but(parts=seed.parts, shifts=())


def roller(
    step: Resolution, who: str, text: str, stand_in: str = "", dice: DieCode | None = None, *, in_armour: bool = False
) -> Contender:
    """With no `who` the dice are nobody's, or those of the template that `stand_in` names."""
    table, actor = step.table, step.actor(who) if who else None
    skill, specialisation = split_skill(text)
    if not skill:
        raise Refusal("Choose a skill, or give a die code such as 3D+1.")
    if code := as_code(text, actor):
        pool = bare_pool(table, "dice", code)
        if not actor:
            return Contender("", "dice", pool, stand_in)
        # Points work on it as on a skill, or a Force Point that waits for the next roll would go for nothing.
        pool = pool.plus("Force Point", multiplied(table, Facts("check", actor, own=code)) - code)
        return Contender(who, "dice", pool.but(point_limit=POINTS_ON_A_SKILL))
    if not actor:
        if dice is None:
            raise Refusal(f"Choose who rolls {skill}, or give a die code such as 3D+1.")
        return Contender("", skill, bare_pool(table, skill, dice), stand_in)
    check_known(actor, skill)
    if reason := barred(step.switches, skill, specialisation):
        raise Refusal(reason)
    craft, place = table.craft_of(who), table.combatant(who)
    at_helm = craft is actor or (place and place.station == "pilot")
    if craft and craft.sheet.craft and craft.sheet.craft.piloting == skill and at_helm:
        return Contender(who, skill, with_handling(table, craft, piloting_pool(table, who)))
    draft = skill_draft(table, who, skill, specialisation)
    return Contender(who, skill, pool_for(table, draft.given(ticked=ticked(in_armour=in_armour))))


def pay_for_a_check(step: Resolution, who: str, skill: str, options: Mapping[str, int], actions: int | None) -> None:
    """For its options; and for its action, if it is one of so many `actions`."""
    if not who:
        return
    facts = skill_draft(step.table, who, *split_skill(skill)).facts
    if any(options.values()) and as_code(skill, facts.roller):
        raise Refusal("Options go with a skill or an attribute, and not with a bare die code.")
    if actions is None:
        tick_outside_a_turn(step, facts, options)
    else:
        take_action(step, who, actions, cost=1 + tick_options(step, facts, options).actions)


def check_known(actor: Actor, skill: str) -> None:
    if skill not in {*ATTRIBUTES, *STANDARD_SKILLS, *(own.name for own in actor.sheet.skills)}:
        raise Refusal(f"“{skill}” is no standard skill, and is not on {actor.name}'s sheet. Roll its attribute.")
