"""Putting a condition, a hazard or an ability on someone."""

from rules.base.codes import ZERO, DieCode
from rules.base.refusal import Refusal
from rules.core.effects import add_effect
from rules.engine.facts import Facts
from rules.engine.resolution import Resolution
from rules.engine.triggers import Firing, fitting
from rules.state.actor import Actor
from rules.state.blocks.carried import Carried
from rules.state.blocks.trigger import DIFFICULTIES, Difficulty
from rules.state.carrying import MOST_ON_A_SHEET, find_carried
from rules.state.effect import Course, Effect
from rules.state.rule import Rule
from rules.state.table import Table


def condition_called(table: Table, wanted: str) -> Rule:
    rule = find_carried(table.house_rules, wanted)
    if not rule:
        raise Refusal(f"This table has no condition called “{wanted[:40]}”. Choose one from the list.")
    return rule


def terms_of(rule: Rule) -> Carried:
    return rule.carried or Carried()


def check_damage(damage: DieCode) -> None:
    """The GM's, in place of a condition's own."""
    if not ZERO <= damage <= DieCode(30):
        raise Refusal("Its damage runs from 0D to 30D.")


def figure_given(terms: Carried, figure: int | None) -> int:
    return terms.usual if figure is None or not terms.asks else figure


def as_effect(table: Table, rule: Rule, *, seconds: int = 0) -> Effect:
    """It lasts its usual time, unless another is given."""
    terms = terms_of(rule)
    seconds = seconds or terms.seconds
    until = table.clock + seconds if seconds else None
    return Effect(
        rule.name, starts=table.clock, until=until, id=rule.key, own_rules=(rule,), course=Course(terms.usual)
    )


def put_on(step: Resolution, who: str, effect: Effect) -> None:
    """What it does at once waits for `fire_triggers`, so the caller can tell its own beat first."""
    if len(step.actor(who).condition.effects) >= MOST_ON_A_SHEET and not under(step.actor(who), effect.source):
        raise Refusal(f"{step.actor(who).name} is under {MOST_ON_A_SHEET} effects already. End some first.")
    add_effect(step, who, effect)
    facts = Facts(roller=step.actor(who))
    rules = (*fitting(step.table, "being put on", facts), *fitting(step.table, "each round", facts))
    step.firings += [Firing(rule, who) for rule in rules if rule in effect.rules]


def under(actor: Actor, source: str) -> Effect | None:
    return next((effect for effect in actor.condition.effects if effect.source == source and not effect.upkeep), None)


def take_off(step: Resolution, who: str, source: str) -> None:
    effects = step.actor(who).condition.effects
    step.set_condition(who, effects=tuple(effect for effect in effects if effect.source != source or effect.upkeep))


def needed(table: Table, difficulty: Difficulty | None, figure: int, *, harder: int = 0) -> int:
    """A level's number, or else the figure; and then so many levels up."""
    if difficulty:
        return table.switches.difficulty(DIFFICULTIES.index(difficulty) + harder)
    level = next((level for level in range(len(DIFFICULTIES)) if table.switches.difficulty(level) >= figure), None)
    if level is None:
        return figure + 10 * harder
    return table.switches.difficulty(level + harder) if harder else figure
