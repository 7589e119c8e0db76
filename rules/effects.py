"""Named, timed dice effects that the GM puts on anyone."""

from typing import Annotated, Literal

import msgspec

from rules.clock import span
from rules.codes import ZERO, DieCode
from rules.condition import DAY, HOUR, MINUTE, ROUND, Effect
from rules.force_effects import add_effect
from rules.play import Action, Play
from rules.refusal import Refusal
from rules.roster import with_squad
from rules.skills import ATTRIBUTES, STANDARD_SKILLS
from rules.values import Name, listed

KINDS_OF_ROLL = ("attack", "defence", "damage", "resistance", "initiative")


class AddEffect(Action, frozen=True):
    kind = "effect"

    name: Name = ""
    code: DieCode = ZERO
    on: Name = ""
    amount: Annotated[int, msgspec.Meta(ge=1, le=9999)] = 1
    unit: Literal["rounds", "minutes", "hours", "days"] = "rounds"
    squad: bool = False

    def resolve(self, play: Play) -> None:
        actor = play.named(self.who)
        if not self.name.strip():
            raise Refusal("Give the effect a name.")
        seconds = self.amount * {"rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY}[self.unit]
        on = tuple(filter(None, (word.strip().replace("defense", "defence") for word in self.on.lower().split(","))))
        known = {*KINDS_OF_ROLL, *ATTRIBUTES, *STANDARD_SKILLS, *(skill.name for skill in actor.sheet.skills)}
        if unknown := next((word for word in on if word not in known), ""):
            raise Refusal(f"“{unknown}” is no skill, attribute or kind of roll that {actor.name} makes.")
        for who in with_squad(play, self.who, self.squad):
            add_effect(play, who, Effect(self.name.strip(), code=self.code, on=on, until=play.clock + seconds))
        scope = f" on {listed(list(on))}" if on else ""
        play.tell(f"{actor.name}: {self.name} {self.code.signed}{scope}, for {span(seconds)}.", about=[self.who])


class EndEffect(Action, frozen=True):
    kind = "end-effect"

    name: Name = ""

    def resolve(self, play: Play) -> None:
        actor = play.named(self.who)
        left = tuple(effect for effect in actor.condition.effects if effect.name != self.name)
        if left == actor.condition.effects:
            raise Refusal(f"{actor.name} is under no such effect.")
        play.set_condition(self.who, effects=left)
        play.tell(f"{actor.name}: {self.name} ends.", about=[self.who])
