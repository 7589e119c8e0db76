"""One roll against someone else: a con, a threat, a bargain, an order, or any skill against any other."""

from typing import Annotated, Literal

import msgspec

from rules.base.codes import ONE_DIE, DieCode
from rules.base.levels import Level, level_name
from rules.base.refusal import Refusal
from rules.base.values import Count, Name
from rules.core.commanding import commanded_bonus, joining_in, led
from rules.core.opposed import Contender, Opposed, chance_to_win, oppose, resisting, throw
from rules.core.turns import Actions, able, may_act
from rules.dice.pools import Pool
from rules.engine.action import Action
from rules.engine.amounts import with_shifts
from rules.engine.modifiers import chances_of
from rules.engine.resolution import Resolution
from rules.engine.ticking import Ticked
from rules.flow.ambush import can_be_surprised
from rules.flow.interactions import (
    LEVEL_WHEN_OPPOSED,
    UPPER_HANDS,
    Circumstance,
    Interaction,
    Tip,
    interaction,
    price_in_per_cent,
)
from rules.flow.rollers import as_code, bare_pool, check_known, pay_for_a_check, roller
from rules.state.results import FAILURE, SUCCESS, Code, Result
from rules.state.skills import split_skill


class Oppose(Action, frozen=True):
    """Against `target`, a template or a bare code, who roll too; or against a `level` of the skill's ladder."""

    kind = "oppose"
    correctable = ("actions", "target", "level", "resist", "target_dice", "favour", "options")
    takes_force_point = True
    for_players = True
    may_be_secret = True
    gm_fields = ("favour", "stand_in", "dice", "target_stand_in")

    skill: Name = ""
    target: str = ""
    level: Level | None = None
    resist: Name = ""  # the other's skill, if it is not the usual one
    # With no `who`, or no `target`: the name of a template, and its dice or a bare code.
    stand_in: Name = ""
    dice: DieCode | None = None
    target_stand_in: Name = ""
    target_dice: DieCode | None = None
    favour: Annotated[int, msgspec.Meta(ge=-99, le=99)] = 0  # to the starter; below 0, to the other
    circumstances: Annotated[tuple[Circumstance, ...], msgspec.Meta(max_length=9)] = ()
    upper_hand: Literal[-15, -10, -5, 0, 5, 10, 15] = 0  # in intimidation; below 0 it is the other's
    selling: bool = False
    price: Annotated[int, msgspec.Meta(ge=0, le=10**12)] = 0
    followers: Count = 0  # who combine under a command
    joining: bool = False  # the leader is one of them
    as_action: bool = False
    actions: Actions = 1
    options: Ticked = {}

    @property
    def used(self) -> str:
        return split_skill(self.skill)[0]

    @property
    def how(self) -> Interaction:
        return interaction(self.used)

    @property
    def resisted_by(self) -> tuple[str, ...]:
        return (split_skill(self.resist)[0],) if self.resist.strip() else self.how.resisted_by

    def check(self, step: Resolution) -> None:
        if self.who or not step.inputs.by_gm:
            (may_act if self.as_action else able)(step, self.who)
        if self.target and step.named(self.target).id == self.who:
            raise Refusal("Choose someone else to roll against.")

    def chance(self, step: Resolution) -> float:
        """The starter's. It spends the action, if it is one, so it is for a trial."""
        self._pay(step)
        ours = self.starter(step).pool
        if self.level is not None:
            return min(chances_of(step.table, ours).at_least(self.needed(step, ours)[0]), 1.0)
        return chance_to_win(step.table, ours, self.other(step).pool, loses_ties=self.how.loses_ties)

    def starter(self, step: Resolution) -> Contender:
        starter = roller(step, self.who, self.skill, self.stand_in, self.dice)
        pool = joining_in(step.switches, starter.pool) if self.used == "command" and self.joining else starter.pool
        for tip in self._tips():
            pool = pool.plus_flat(tip.label, tip.for_starter)
        return starter.but(pool=self._favoured(pool, 1)).rollable(step)

    def other(self, step: Resolution) -> Contender:
        other = self._other_on_paper(step)
        pool = other.pool
        for tip in self._tips():
            pool = pool.plus_flat(tip.label, tip.for_them + tip.levels * LEVEL_WHEN_OPPOSED)
        return other.but(pool=self._favoured(pool, -1))

    def needed(self, step: Resolution, ours: Pool) -> tuple[int, str]:
        """The ladder's number, and its reasons."""
        assert self.level is not None
        level = max(self.level + sum(tip.levels for tip in self._tips()), 0)
        named = ", ".join((level_name(level), *(tip.label for tip in self._tips() if tip.levels)))
        pool = Pool()
        for tip in self._tips():
            pool = pool.plus_flat(tip.label, tip.for_them)
        added, number = self._favoured(pool, -1), step.switches.difficulty(level)
        number, reasons = with_shifts(step.switches, ours, number, f"{named} {number}")
        return number + added.flat, " · ".join((reasons, *(f"{part.reason} +{part.pips}" for part in added.parts)))

    def resolve(self, step: Resolution) -> None:
        self._pay(step)
        starter = self.starter(step)
        if self.level is None:
            self._against_a_roll(step, starter)
            return
        needed, reasons = self.needed(step, starter.pool)
        total = throw(step, starter, needed, reasons)
        rung = self.how.ladder[self.level] if self.how.ladder else ""
        whom = step.actor(self.target).name if self.target else self.target_stand_in or rung
        text = f"{starter.called(step)} tries {starter.subject}{f' on {whom}' if whom else ''}"
        self._tell(step, f"{text}: {total} against {needed}.", SUCCESS if total >= needed else FAILURE, total - needed)

    def _against_a_roll(self, step: Resolution, starter: Contender) -> None:
        other = self.other(step)
        opposed = oppose(step, starter, other, loses_ties=self.how.loses_ties)
        theirs = other.called(step) if other.who or other.name else ""
        whose = f"{theirs}'s {other.subject}" if theirs else other.subject
        winner = starter.called(step) if opposed.won else theirs or other.subject
        margin = f"by {opposed.margin}" if opposed.margin else "the tie"
        text = f"{starter.called(step)} rolls {starter.subject} against {whose}: {opposed.starter} to {opposed.other}."
        result = Result.of(Code.SUCCESS if opposed.won else Code.FAILURE, "Won" if opposed.won else "Lost")
        if self.used == "bargain":
            step.note(self._bargain(opposed))
        self._surprise(step, opposed)
        self._tell(step, f"{text} {winner} wins {margin}.", result, opposed.starter - opposed.other)

    def _tell(self, step: Resolution, text: str, result: Result, over: int) -> None:
        if self.used == "command" and self.followers:
            step.note(self._bonus(step, max(-over, 0)))
        both = [who for who in (self.who, self.target) if who]
        step.tell(text, result, about=both, aloud=both)

    def _pay(self, step: Resolution) -> None:
        pay_for_a_check(step, self.who, self.skill, self.options, self.actions if self.as_action else None)

    def _tips(self) -> list[Tip]:
        return [tip for circumstance, tip in self.how.tips.items() if circumstance in self.circumstances]

    def _favoured(self, pool: Pool, side: Literal[1, -1]) -> Pool:
        """`side` is 1 for the starter."""
        hand = self.upper_hand * side
        if self.used == "intimidation" and hand > 0:
            pool = pool.plus_flat(UPPER_HANDS[hand], hand)
        return pool.plus_flat("favoured", max(self.favour * side, 0))

    def _other_on_paper(self, step: Resolution) -> Contender:
        if self.target:
            if as_code(self.resisted_by[0], step.actor(self.target)):
                return roller(step, self.target, self.resisted_by[0])
            check_known(step.actor(self.target), self.resisted_by[0])
            return resisting(step.table, self.target, *self.resisted_by)
        if self.target_dice is None:
            raise Refusal("Choose who rolls against it, or give their dice.")
        if not self.target_stand_in and self.target_dice < ONE_DIE:
            raise Refusal("Give them at least 1D.")
        why = self.resisted_by[0] if self.target_stand_in and not as_code(self.resisted_by[0]) else "dice"
        return Contender("", why, bare_pool(step.table, why, self.target_dice), self.target_stand_in)

    def _bargain(self, opposed: Opposed) -> str:
        share = price_in_per_cent(opposed.margin, seller_won=opposed.won == self.selling)
        if share == 100:
            return "the price stands"
        if not self.price:
            return f"the price is {share}% of what was asked"
        return f"{self.price:,} credits becomes {(self.price * share + 50) // 100:,} ({share}%)"

    def _bonus(self, step: Resolution, missed: int) -> str:
        command = step.actor(self.who).sheet.skill("command").code if self.who else self.dice or ONE_DIE
        number = led(step.switches, command, self.followers)
        bonus = commanded_bonus(step.switches, number, missed)
        return f"{number} combine, for {bonus.signed}" if bonus else "no bonus for working together"

    def _surprise(self, step: Resolution, opposed: Opposed) -> None:
        """A player in plain sight could otherwise take anyone's dodge away with a free roll."""
        if (self.used, self.resisted_by) == ("sneak", ("search",)) and opposed.won:
            sneak, searcher = self.who, self.target
        elif (self.used, self.resisted_by) == ("search", ("sneak",)) and not opposed.won:
            sneak, searcher = self.target, self.who
        else:
            return
        allowed = step.inputs.by_gm or (sneak == self.who and step.table.hidden(sneak))
        if allowed and can_be_surprised(step.table, searcher):
            step.set_combatant(searcher, surprised=True)
            step.note(f"{step.actor(searcher).name} is surprised")
