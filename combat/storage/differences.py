"""What a command changed, field by field, so that it can be taken back or made again."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from campaign.db.sheet_writer import Typed
from rules.base.refusal import Refusal
from rules.base.values import decode, encode
from rules.state.rule import Rule
from rules.state.table import Table

# A path of stored names into the table, the value before, and the value after. None stands for an absent key.
Change = list[Any]
BEFORE, AFTER = 1, 2

# A sheet's lists and the house rules are compared item by item, each under this key, so that an edit or an import of
# one item does not bar undo of another.
_RULES = "house_rules"
_KEYS = {"skills": "title", "powers": "id", "weapons": "id", "armour": "id", "items": "id", _RULES: "key"}
# Some are also in an order that the GM chose. It is kept under a key that no item can have.
_ORDERS = {"weapons": "order", "armour": "order", "items": "order", _RULES: "in order"}
# The root of the changes that say how a sheet's rows were typed. They are no part of the table.
_TYPED = "typed"
MAPS = "maps"  # nor are the changes to the campaign's maps, under this root


class EditedSince(Refusal):
    """Its text may name anyone, so it is for the GM alone."""


def stored_fields(value: msgspec.Struct) -> dict[str, Any]:
    """By the names that they are stored under, which a field keeps when it is renamed in Python."""
    return dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))


def differences(before: object, after: object, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if before is after or before == after:
        return
    if isinstance(before, msgspec.Struct) and type(before) is type(after):
        for field, stored in zip(before.__struct_fields__, before.__struct_encode_fields__, strict=True):
            old, new = getattr(before, field), getattr(after, field)
            if old is not new:
                yield from differences(old, new, (*path, stored))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from differences(before.get(key), after.get(key), (*path, str(key)))
    elif _is_a_list(path):
        yield from differences(_by_key(before, path[-1]), _by_key(after, path[-1]), path)
    else:
        yield [list(path), encode(before), encode(after)]


def retyped(before: Typed, after: Typed) -> list[Change]:
    """Of a row that stayed, only the columns that changed."""
    changes: list[Change] = []
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old and new:
            names = [name for name in old if old[name] != new[name]]
            old, new = {name: old[name] for name in names}, {name: new[name] for name in names}
        if old or new:
            changes.append([[_TYPED, key], old, new])
    return changes


def of_typing(changes: list[Change]) -> list[Change]:
    return [change for change in changes if change[0][0] == _TYPED]


def as_typed(changes: list[Change], side: int) -> Typed:
    """How rows were typed before or after these changes, given oldest first."""
    typed: dict[str, dict[str, Any]] = {}
    for change in reversed(of_typing(changes)) if side == BEFORE else of_typing(changes):
        typed.setdefault(change[0][1], {}).update(change[side] or {})
    return typed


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
    raise EditedSince(
        f"{_named(table, moved[0])} changed outside the log after that step, and that edit would be overwritten."
    )


def _named(table: Table, path: list[str]) -> str:
    if path[0] != "actors":
        return f"The {path[0].replace('_', ' ')}"
    part = path[3] if path[2] == "sheet" else path[2]
    return f"{table.actors[path[1]].name}'s {part.replace('_', ' ')}"


class _Opened(dict[str, Any]):
    """A copy of one level of the table, which may be written to."""


def _with(table: Table, changes: list[Change], side: int) -> Table:
    tree = _opened(table, ())
    lists: list[tuple[_Opened, str]] = []
    for change in _rule_by_rule(changes):
        *parents, key = change[0]
        if parents[:1] in ([_TYPED], [MAPS]):
            continue
        node = tree
        for depth, parent in enumerate(parents, 1):
            if not isinstance(node.get(parent), _Opened):
                node[parent] = _opened(node.get(parent) or {}, parents[:depth])
                if _is_a_list(parents[:depth]):
                    lists.append((node, parent))
            node = node[parent]
        if change[side] is None:
            node.pop(key, None)
        else:
            node[key] = change[side]
    for owner, name in lists:
        items = owner[name]
        order = items.pop(_ORDERS[name], ()) if name in _ORDERS else ()
        owner[name] = [*(items.pop(key) for key in order), *items.values()]
    if tree.get("walls") and tree["walls"] is table.walls:
        # All that is worked out from walls is kept by their identity, and decoding would copy them.
        return decode(tree | {"walls": {}}, Table).but(walls=table.walls)
    return decode(tree, Table)


def _rule_by_rule(changes: list[Change]) -> Iterator[Change]:
    """Entries from before release 0.2.0 have the house rules as one value."""
    for change in changes:
        if change[0] == [_RULES]:
            before, after = (decode(change[side], tuple[Rule, ...]) for side in (BEFORE, AFTER))
            yield from differences(before, after, (_RULES,))
        else:
            yield change


def _opened(value: Any, path: Sequence[str]) -> _Opened:
    if isinstance(value, msgspec.Struct):
        return _Opened(stored_fields(value))
    if _is_a_list(path):
        return _Opened(_by_key(value, path[-1]))
    return _Opened({str(key): item for key, item in value.items()})


def _is_a_list(path: Sequence[str]) -> bool:
    if len(path) == 1:
        return path[0] == _RULES
    return len(path) == 4 and path[0] == "actors" and path[2] == "sheet" and path[3] in _KEYS


def _by_key(items: Any, name: str) -> dict[str, Any]:
    keyed = {getattr(item, _KEYS[name]): item for item in items}
    return keyed | {_ORDERS[name]: list(keyed)} if name in _ORDERS else keyed
