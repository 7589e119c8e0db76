"""Learning a Force power, which takes one pick for each skill that it rolls."""

from collections import Counter

from rules.advancement.training import at_leisure
from rules.base.refusal import Refusal
from rules.base.words import counted, listed
from rules.engine.action import Action
from rules.engine.resolution import Resolution
from rules.state.actor import Actor
from rules.state.career import ANY_SKILL
from rules.state.powers import Power
from rules.state.results import Code, Result


def picks_for(hero: Actor, power: Power) -> Counter[str]:
    """Those that they would spend on it, which may be too few. A bought pick goes last, as it fits any power."""
    wanted, spent = len(power.checks), Counter[str]()
    for skill in (*(check.skill for check in power.checks), ANY_SKILL):
        spent[skill] = min(hero.career.picks.get(skill, 0), wanted - spent.total())
    return spent


def picks_lacking(hero: Actor, power: Power) -> int:
    return len(power.checks) - picks_for(hero, power).total()


def cannot_learn(hero: Actor, power: Power, needs: tuple[str, ...]) -> str:
    """Why not, whatever picks they hold; or ""."""
    if any(known.id == power.id for known in hero.sheet.powers):
        return f"{hero.name} knows {power.name} already."
    lacking = [check.skill for check in power.checks if not hero.sheet.skill(check.skill).code]
    return f"{power.name} takes {listed([*lacking, *needs])} first." if lacking or needs else ""


class Learn(Action, frozen=True):
    kind = "learn"
    for_players = True
    looked_up = ("figures", "needs")

    power: str = ""
    figures: Power | None = None
    needs: tuple[str, ...] = ()  # the powers that must come first, and that they lack

    def check(self, step: Resolution) -> None:
        hero = at_leisure(step, self.who)
        if not self.figures:
            raise Refusal("Choose one of the campaign's powers.")
        if reason := cannot_learn(hero, self.figures, self.needs):
            raise Refusal(reason)
        if lacking := picks_lacking(hero, self.figures):
            raise Refusal(f"{self.figures.name} takes {counted(lacking, 'more pick')}.")

    def resolve(self, step: Resolution) -> None:
        hero, power = step.actor(self.who), self.figures
        assert power
        step.set_career(self.who, picks=dict(Counter(hero.career.picks) - picks_for(hero, power)))
        step.set_sheet(self.who, powers=(*hero.sheet.powers, power))
        text = f"{hero.name} learns {power.name}, for {counted(len(power.checks), 'pick')}."
        step.tell(text, Result.of(Code.SUCCESS, "Gained"), about=[self.who])
