"""When each thing that a tap may depend on last changed, as the campaign's counter of that time.

Counters only rise, so a turn that was undone and has come round again is not taken for the first.
"""

from collections.abc import Iterator

from rules.state.fight import Fight, Turn
from rules.state.table import Table

ADVENTURE, FIGHT, ROUND, CHOICE, PASS = "adventure", "fight", "round", "choice", "pass"
QUESTION, LOG = "question", "log"
_TURN = "turn "


def turn_of(who: str) -> str:
    return _TURN + who


def marked(moments: dict[str, int], changed: set[str], counter: int) -> dict[str, int]:
    """A new round outdates every turn, so theirs need not be kept."""
    moments = moments | dict.fromkeys(changed, counter)
    if ROUND in changed:
        return {name: at for name, at in moments.items() if not name.startswith(_TURN)}
    return moments


def changed_by(before: Table, after: Table) -> Iterator[str]:
    yield LOG
    if len(before.adventures) != len(after.adventures):
        yield ADVENTURE
    old, new = _in_play(before), _in_play(after)
    if (before.encounter, _stage(old)) != (after.encounter, _stage(new)):
        yield from (FIGHT, ROUND)
    if (before.clock, old.round) != (after.clock, new.round):
        yield ROUND
    if (old.phase, old.chooser) != (new.phase, new.chooser):
        yield CHOICE
    if old.pass_number != new.pass_number:
        yield PASS
    for who, place in new.combatants.items():
        was = old.combatants.get(who)
        if was and was is not place and _progress(was.turn) != _progress(place.turn):
            yield turn_of(who)


def _in_play(table: Table) -> Fight:
    """What is done in an encounter that is not on the table outdates nobody's tap."""
    return table.fight if table.fight and table.fight.id == table.encounter else Fight()


def _stage(fight: Fight) -> str:
    return "running" if fight.running else fight.phase


def _progress(turn: Turn) -> tuple[int, int, bool]:
    return turn.declared, turn.taken, turn.ended
