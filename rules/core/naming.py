"""Numbering namesakes, so that no name that players read depends on anyone hidden."""

import re
from collections.abc import Collection, Iterable
from itertools import count

from rules.engine.resolution import Resolution

_NUMBERED = re.compile(r"(.+) (\d{1,6})")


def number_as_seen(step: Resolution, newcomers: Collection[str]) -> None:
    """Those who have just come into sight are numbered as if the hidden were not there, who give way to them."""
    table, places = step.table, step.fight.combatants
    ids = step.fight.as_joined()
    seen = tuple(dict.fromkeys((*step.fight.sides_seen, *table.sides_in_sight())))
    if seen != step.fight.sides_seen:
        step.set_fight(sides_seen=seen)
    # Players already know the name of someone whom they lost in the fog.
    if not (hidden := [who for who in ids if table.hidden(who) and not places[who].lost]):
        return
    come = [who for who in ids if who in newcomers and not places[who].lost]
    # Only extras are ever renamed: the cast's names are their own.
    names = {who: table.actors[who].name for who in ids}
    for who, name in _renumbered(names, [who for who in come if table.actors[who].extra], hidden).items():
        if table.actors[who].extra:
            step.set_actor(who, name=name)
    known = {places[who].squad for who in ids if who not in (*hidden, *come)}
    shown = [squad for who in come if (squad := places[who].squad) and squad not in known]
    unseen = [squad for who in hidden if (squad := places[who].squad) and squad not in (*known, *shown)]
    squads = _renumbered({place.squad: place.squad for place in places.values()}, shown, unseen, first_is_bare=True)
    for who in ids:
        if places[who].squad in squads:
            step.set_combatant(who, squad=squads[places[who].squad])


def _renumbered(
    names: dict[str, str], shown: list[str], hidden: list[str], *, first_is_bare: bool = False
) -> dict[str, str]:
    """The new name of each that must change. A number only ever falls, so whoever was seen before keeps theirs."""
    others = names.keys() - {*shown, *hidden}
    taken, coming, lurking = (_by_stem(names, group) for group in (others, shown, hidden))
    renamed = {}
    for stem in coming.keys() & lurking.keys():
        used = set(taken.get(stem, {}).values())
        bare = first_is_bare or len(coming[stem]) == 1
        for key, number in sorted(coming[stem].items(), key=lambda each: each[1]):
            lowest = max(used, default=0) + 1
            if lowest < number:
                renamed[key] = stem if lowest == 1 and bare else f"{stem} {lowest}"
            used.add(min(lowest, number))
        free = (number for number in count(max(used) + 1) if number not in lurking[stem].values())
        renamed |= {key: f"{stem} {next(free)}" for key, number in lurking[stem].items() if number in used}
    return renamed


def _by_stem(names: dict[str, str], group: Iterable[str]) -> dict[str, dict[str, int]]:
    """Their numbers, under the rest of the name. A name with no number is the first of its kind."""
    stems: dict[str, dict[str, int]] = {}
    for key in group:
        match = _NUMBERED.fullmatch(names[key])
        stems.setdefault(match[1] if match else names[key], {})[key] = int(match[2]) if match else 1
    return stems
