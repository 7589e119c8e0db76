"""What is chosen for one use of a power, and whether it can be used on them."""

from typing import Annotated

import msgspec

from rules.base.refusal import Refusal
from rules.base.values import Count, Name
from rules.core.reach import check_open_ground, check_reach
from rules.core.turns import TurnAction
from rules.engine.action import Many
from rules.engine.resolution import Resolution
from rules.engine.ticking import Ticked
from rules.state.actor import Actor
from rules.state.health import Wound
from rules.state.powers import Check, Power
from rules.state.skills import ATTRIBUTES
from rules.state.workings import working

RELATIONSHIPS = {
    0: "close kin",
    2: "close friends",
    5: "friends",
    7: "acquaintances",
    10: "slight acquaintances",
    12: "met once",
    15: "known by repute",
    20: "strangers",
    30: "strangers of another species",
}
PROXIMITIES = {
    0: "touching",
    2: "in sight",
    5: "unseen, within 100 m",
    7: "within 10 km",
    10: "within 1,000 km",
    15: "on the planet",
    20: "in the system",
    30: "beyond the system",
}


class Attempt(TurnAction, frozen=True):
    power: str = ""
    target: str = ""  # may be blank for someone with no sheet
    grade: Count = 0
    steps: Annotated[int, msgspec.Meta(ge=0, le=99)] = 0
    relationship: Count = 0
    proximity: Count = 0
    attribute: Name = "strength"
    waive_relationship: bool = False
    target_number: Count | None = None
    stranger: Name = ""  # tells apart targets who have no sheet
    others: Many = ()  # further targets, for a power that takes several
    resisted: bool = False  # for a power that its target may allow
    gently: bool = False  # only to stun, and to protect someone
    foe_attribute: Name = "dexterity"
    unhurried: bool = False  # one skill in each round, with no penalty
    options: Ticked = {}

    def known(self, user: Actor) -> Power:
        power = next((power for power in user.sheet.powers if power.id == self.power), None)
        if not power:
            raise Refusal(f"{user.name} does not know that power.")
        return power

    def is_opposed(self, check: Check) -> bool:
        return bool(check.opposed) and (self.resisted or not check.levels)

    def subjects(self, step: Resolution) -> list[Actor]:
        """The user, or their targets. It is empty for someone with no sheet."""
        user = step.actor(self.who)
        power = self.known(user)
        found = self._named(step, user, power)
        if self.relationship not in RELATIONSHIPS or self.proximity not in PROXIMITIES:
            raise Refusal("Choose a relationship and a proximity from the lists.")
        if self.attribute not in ATTRIBUTES or self.foe_attribute not in ATTRIBUTES:
            raise Refusal("Choose one of the six attributes.")
        for subject in found:
            self._check_subject(step, power, subject)
        return found

    def tried_on(self, subject: Actor | None) -> str:
        """Who a failure counts against, or "" for the user themselves."""
        if subject:
            return "" if subject.id == self.who else subject.id
        return f"no sheet: {self.stranger.strip().casefold()}"

    def _named(self, step: Resolution, user: Actor, power: Power) -> list[Actor]:
        how = working(step.switches, power)
        if not (power.on_others or how.by_sensitivity):
            return [user]
        if self.target:
            targets = dict.fromkeys((self.target, *self.others) if how.several else (self.target,))
            if self.who in targets:
                raise Refusal(f"{power.name} is used on someone else.")
            return [step.named(who) for who in targets]
        opposed = self.target_number is None and any(map(self.is_opposed, power.checks))
        if opposed or power.by_wound or how.attacks or how.only_on:
            raise Refusal(f"Choose who {power.name} is used on.")
        return []

    def _check_subject(self, step: Resolution, power: Power, subject: Actor) -> None:
        how, condition = working(step.switches, power), subject.condition
        dead = condition.wound is Wound.KILLED and not how.undoes_a_wound
        lifeless = subject.sheet.craft or (subject.sheet.is_object and not (how.damage or how.redirects))
        if dead or (lifeless and power.special):
            raise Refusal(f"{power.name} cannot be used on {subject.name}.")
        if power.by_wound or how.touch:
            check_reach(step, self.who, subject.id, "a touch")
        elif (how.attacks or how.shoves) and not how.contest:
            check_open_ground(step, self.who, subject.id, power.name)
        if power.by_wound and not (
            condition.wound or step.table.stuns_counted(subject) or condition.wakes_at is not None
        ):
            raise Refusal(f"{power.name} is for the stunned or wounded, and {subject.name} is neither.")
        if how.only_on == "the dying" and not subject.dying:
            raise Refusal(f"{power.name} is for the dying, and {subject.name} is not.")
        if how.only_on == "the unconscious" and (subject.finished or not step.table.helpless(subject.id)):
            raise Refusal(f"{power.name} is for the unconscious, and {subject.name} is not.")
