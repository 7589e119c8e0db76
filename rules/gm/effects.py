"""Named, timed dice effects that the GM puts on anyone."""

from typing import Annotated, Literal

import msgspec

from rules.base.codes import ZERO, DieCode
from rules.base.durations import DAY, HOUR, MINUTE, ROUND, span
from rules.base.refusal import Refusal
from rules.base.values import Name
from rules.base.words import listed
from rules.core.effects import add_effect
from rules.engine.action import Action
from rules.engine.resolution import Resolution
from rules.flow.roster import with_squad
from rules.state.health import Effect
from rules.state.skills import ATTRIBUTES, STANDARD_SKILLS

KINDS_OF_ROLL = ("attack", "defence", "damage", "resistance", "initiative")


class AddEffect(Action, frozen=True):
    kind = "effect"
    correctable = ("amount", "code")

    name: Name = ""
    code: DieCode = ZERO
    on: Name = ""
    amount: Annotated[int, msgspec.Meta(ge=1, le=9999)] = 1
    unit: Literal["rounds", "minutes", "hours", "days"] = "rounds"
    squad: bool = False

    def resolve(self, step: Resolution) -> None:
        actor = step.named(self.who)
        if not self.name.strip():
            raise Refusal("Give the effect a name.")
        seconds = self.amount * {"rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY}[self.unit]
        on = tuple(filter(None, (word.strip().replace("defense", "defence") for word in self.on.lower().split(","))))
        known = {*KINDS_OF_ROLL, *ATTRIBUTES, *STANDARD_SKILLS, *(skill.name for skill in actor.sheet.skills)}
        if unknown := next((word for word in on if word not in known), ""):
            raise Refusal(f"“{unknown}” is no skill, attribute or kind of roll that {actor.name} makes.")
        for who in with_squad(step, self.who, self.squad):
            add_effect(step, who, Effect(self.name.strip(), code=self.code, on=on, until=step.clock + seconds))
        scope = f" on {listed(list(on))}" if on else ""
        step.tell(f"{actor.name}: {self.name} {self.code.signed}{scope}, for {span(seconds)}.", about=[self.who])


class EndEffect(Action, frozen=True):
    kind = "end-effect"

    name: Name = ""

    def resolve(self, step: Resolution) -> None:
        actor = step.named(self.who)
        left = tuple(effect for effect in actor.condition.effects if effect.name != self.name)
        if left == actor.condition.effects:
            raise Refusal(f"{actor.name} is under no such effect.")
        step.set_condition(self.who, effects=left)
        step.tell(f"{actor.name}: {self.name} ends.", about=[self.who])
