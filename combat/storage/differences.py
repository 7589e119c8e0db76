"""What a command changed, field by field, so that it can be taken back or made again."""

from collections.abc import Iterator
from typing import Any

import msgspec

from combat.storage.rows import PLAYED
from rules.base.refusal import Refusal
from rules.base.values import decode, encode
from rules.state.table import Table

# A path into the table, the value before, and the value after. None stands for an absent key.
Change = list[Any]
BEFORE, AFTER = 1, 2


class EditedSince(Refusal):
    """Its text may name anyone, so it is for the GM alone."""


def differences(before: object, after: object, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if before is after or before == after:
        return
    if isinstance(before, msgspec.Struct) and type(before) is type(after):
        for field in before.__struct_fields__:
            yield from differences(getattr(before, field), getattr(after, field), (*path, field))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from differences(before.get(key), after.get(key), (*path, str(key)))
    else:
        yield [list(path), encode(before), encode(after)]


def taken_back(table: Table, changes: list[Change]) -> Table:
    return _swapped(table, changes, AFTER, BEFORE)


def made_again(table: Table, changes: list[Change]) -> Table:
    return _swapped(table, changes, BEFORE, AFTER)


def rewound(table: Table, changes: list[Change]) -> Table:
    """As it was before the changes of several steps, given oldest first. For reading only: nothing is checked."""
    return _with(table, changes[::-1], BEFORE)


def _swapped(table: Table, changes: list[Change], expected: int, wanted: int) -> Table:
    """Refuses to overwrite a value that something outside the log has changed since."""
    try:
        moved = next(differences(table, _with(table, changes, expected)), None)
        if not moved:
            return _with(table, changes, wanted)
    except (KeyError, msgspec.ValidationError):
        raise Refusal("What that step changed is no longer there.") from None
    path = moved[0]
    what = f"{table.actors[path[1]].name}'s {path[2].replace('_', ' ')}" if path[0] == "actors" else f"The {path[0]}"
    raise EditedSince(f"{what} changed outside the log after that step, and that edit would be overwritten.")


def _with(table: Table, changes: list[Change], side: int) -> Table:
    tree: dict[str, Any] = msgspec.structs.asdict(table)
    tree["actors"] = dict(table.actors)
    for root in {change[0][0] for change in changes} - {"actors"}:
        tree[root] = encode(tree[root])
    for who in {change[0][1] for change in changes if change[0][0] == "actors"}:
        actor = table.actors[who]
        tree["actors"][who] = msgspec.structs.asdict(actor) | {name: encode(getattr(actor, name)) for name in PLAYED}
    for change in changes:
        *parents, key = change[0]
        node = tree
        for parent in parents:
            node = node.setdefault(parent, {})
        if change[side] is None:
            node.pop(key, None)
        else:
            node[key] = change[side]
    return decode(tree, Table)
