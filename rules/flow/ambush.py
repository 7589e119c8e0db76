"""An ambush: one side's sneak against everyone else's search, which settles who is surprised."""

import math

from rules.base.refusal import Refusal
from rules.base.values import Name
from rules.base.words import listed
from rules.core.opposed import Contender, resisting, throw
from rules.dice.distributions import Distribution
from rules.engine.action import Action
from rules.engine.changes import as_seen, names_of
from rules.engine.hooks import Event, hook
from rules.engine.modifiers import chances_of
from rules.engine.resolution import Resolution
from rules.state.results import Code, Result
from rules.state.table import Table

Group = tuple[str, ...]  # one combatant, or a squad, which rolls once


def can_be_surprised(table: Table, who: str) -> bool:
    fight = table.fight
    if not fight or fight.phase == "ended" or who not in fight.combatants or table.helpless(who):
        return False
    return not table.grants(table.actors[who], "alertness")


class Ambush(Action, frozen=True):
    kind = "ambush"
    moves_on = True

    side: Name = ""  # the one that lies in wait

    def check(self, step: Resolution) -> None:
        if step.fight.phase == "ended":
            raise Refusal("This fight is over.")
        if not self.ambushers(step.table):
            raise Refusal("Choose a side with someone who can lie in wait.")
        if not self.searchers(step.table):
            raise Refusal("There is nobody to ambush.")

    def ambushers(self, table: Table) -> dict[Group, Contender]:
        return _groups(table, "sneak", [self.side])

    def searchers(self, table: Table) -> dict[Group, Contender]:
        assert table.fight
        return _groups(table, "search", [side for side in table.fight.sides if side != self.side])

    def chances(self, table: Table) -> dict[Group, float]:
        """For each searcher, that of being surprised."""
        sneaks = [_spread(table, each) for each in self.ambushers(table).values()]

        def spots_nobody(searcher: Contender) -> float:
            totals = enumerate(_spread(table, searcher).chances)
            return sum(chance * math.prod(each.at_least(total + 1) for each in sneaks) for total, chance in totals)

        return {
            group: spots_nobody(searcher) if can_be_surprised(table, searcher.who) else 0.0
            for group, searcher in self.searchers(table).items()
        }

    def resolve(self, step: Resolution) -> None:
        ambushers, searchers = self.ambushers(step.table), self.searchers(step.table)
        sneaks: dict[Group, int] = {}
        step.tell("An ambush: sneak against search.", lead=True)

        def sneak(group: Group) -> None:
            sneaks[group] = throw(step, ambushers[group])
            step.tell(f"{names_of(step.table, group)}: sneak {sneaks[group]}.", about=group)

        step.together(ambushers, sneak)
        step.together(searchers, lambda group: _search(step, group, searchers[group], sneaks))


def _search(step: Resolution, group: Group, searcher: Contender, sneaks: dict[Group, int]) -> None:
    total = throw(step, searcher, min(sneaks.values()), "the worst sneak")
    spotted = [each for each, sneak in sneaks.items() if total >= sneak]
    caught = [] if spotted else [who for who in group if can_be_surprised(step.table, who)]
    places = step.fight.combatants
    marked = {who: places[who].but(surprised=who in caught, ambushed=who in caught) for who in group}
    step.set_fight(combatants=places | marked)
    if spotted:
        result = Result.of(Code.SUCCESS, "Alert")
    else:
        result = Result.of(Code.FAILURE, "Surprised") if caught else Result.of(Code.PARTIAL, "Senses danger")
    name = names_of(step.table, group)
    step.tell(f"{name}: search {total}.", result, about=group)
    if spotted:
        seen = as_seen(step.table, (who for each in spotted for who in each))
        whom = listed([names_of(step.table, each) for each in spotted if each[0] in seen])
        step.tell(f"{name}: spots {whom}.", about=(*group, *seen))


def _groups(table: Table, skill: str, sides: list[str]) -> dict[Group, Contender]:
    """The best of a squad rolls for it. Its hidden members are a group apart, so that the rest give nothing away."""
    assert table.fight
    places = table.fight.combatants
    members: dict[tuple[str, str, bool], list[str]] = {}
    for who in table.fight.as_joined():
        if places[who].side in sides and table.takes_turns(who):
            members.setdefault((places[who].side, places[who].squad or who, table.hidden(who)), []).append(who)
    return {
        tuple(group): max((resisting(table, who, skill) for who in group), key=lambda each: each.pool.code)
        for group in members.values()
    }


def _spread(table: Table, contender: Contender) -> Distribution:
    return chances_of(table, contender.pool) if contender.pool.code.dice else Distribution.certain(0)


@hook("after an action")
@hook("as a round ends")
def _recover(step: Resolution, event: Event) -> None:
    """The ambushed stay surprised through every attack, until they act themselves."""
    if (place := step.table.combatant(event.who)) and place.ambushed:
        step.set_combatant(event.who, surprised=False, ambushed=False)
