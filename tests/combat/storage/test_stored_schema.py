"""Nothing that a release stored is renamed, narrowed or dropped."""

from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
import pytest
from django.db.models import JSONField

from combat.models import AMEND
from combat.storage.campaign_file import TABLES
from combat.storage.differences import MAPS, of_typing
from rules.base.switches import APART_FROM_PRESETS, FIRST_SWITCHES, IN_PRESETS, Switches
from rules.base.values import decode, encode
from rules.engine.action import ACTIONS
from rules.engine.inputs import Inputs
from rules.state.table import Table
from tests.combat.stored_schema import ROOTS, as_released, broken_promises, describe, read_schema, schema_now
from tests.releases import EVERY_RELEASE, RELEASES, saved_tables

each_release = pytest.mark.parametrize("release", EVERY_RELEASE, ids=lambda path: path.name)


@each_release
def test_whatever_it_stored_or_took_is_still_read_the_same(release):
    assert list(broken_promises(read_schema(release), schema_now())) == []


def test_every_switch_is_either_in_the_presets_or_apart_from_them():
    assert sorted([*IN_PRESETS, *APART_FROM_PRESETS]) == sorted(Switches.__struct_encode_fields__)


def test_the_first_switches_are_those_of_the_first_release():
    released = read_schema(RELEASES / "0.1.0")
    assert {f"preset/house/{name}" for name in FIRST_SWITCHES} == {key for key in released if "preset/house/" in key}


def up_to(most):
    return Annotated[int, msgspec.Meta(le=most)]


@pytest.mark.parametrize(
    ("fields", "broken"),
    [
        ({"new": (int, 0)}, None),
        ({"mode": (Literal["a", "b", "c"], "a")}, None),
        ({"mode": (str, "a")}, None),
        ({"count": (up_to(10) | None, 0)}, None),
        ({"count": None, "tally": (up_to(9), msgspec.field(default=0, name="count"))}, None),
        ({"count": None, "tally": (up_to(9), 0)}, "it.count is gone"),
        ({"count": (up_to(9), 1)}, "it.count has another default"),
        ({"count": (up_to(9),)}, "it.count has another default"),
        ({"count": (up_to(8), 0)}, "it.count takes less"),
        ({"mode": (Literal["a", "c"], "a")}, "it.mode takes less"),
        ({"ends": (tuple[int, ...], ())}, "it.ends[] takes less"),
        ({"new": (int,)}, "it.new is new, and has no default"),
    ],
)
def test_what_counts_as_a_broken_promise(fields, broken):
    def schema(fields):
        kind = msgspec.defstruct("It", [(name, *rest) for name, rest in fields.items() if rest], kw_only=True)
        return describe(kind, "it")

    was = {"count": (up_to(9), 0), "mode": (Literal["a", "b"], "a"), "ends": (tuple[int | None, ...], ())}
    assert list(broken_promises(schema(was), schema(was | fields))) == ([broken] if broken else [])


@each_release
def test_decoding_drops_nothing_that_it_stored(release):
    schema = schema_now()
    for table, rows in saved_tables(release).items():
        columns = [field.name for field in TABLES[table][0]._meta.fields if isinstance(field, JSONField)]
        for row in rows:
            for column in row.keys() & columns:
                for data, place, kind in values_in(column, row[column]):
                    assert list(lost(data, as_released(decode(data, kind), place, schema), place)) == []


def values_in(column, data):
    """Each stored value, with its place in the schema and its type."""
    if column == "revisions":
        for version in data.values():
            for name in ("inputs", "story", "changes"):
                yield from values_in(name, version[name])
    elif column == "changes":
        for path, *sides in (change for change in data if change not in of_typing(data) and change[0][0] != MAPS):
            found = follow(path)
            yield from ((side, *found) for side in sides if side is not None)
    elif column == "inputs":
        if data:
            yield data, "inputs", Inputs
        if data and data["kind"] != AMEND:
            # Fields are stored as they were posted, and an action refuses any that it does not know.
            decode(data.get("fields", {}), ACTIONS[data["kind"]])
    elif column in ROOTS:
        yield data, column, ROOTS[column]
    else:
        yield data, *follow(["actors", "anyone", column] if column in ("condition", "habits", "career") else [column])


def follow(path):
    place, kind = "table", Table
    for key in path:
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        if get_origin(kind) is dict:
            place, kind = f"{place}{{}}", get_args(kind)[1]
        elif get_origin(kind) is tuple:  # the house rules, or one of a sheet's lists
            place, kind = f"{place}[]", Any if key in ("order", "in order") else get_args(kind)[0]
        else:
            place, kind = f"{place}.{key}", {f.encode_name: f.type for f in msgspec.structs.fields(kind)}[key]
    return place, kind


def lost(stored, read, place):
    if isinstance(stored, dict) and isinstance(read, dict):
        for key, item in stored.items():
            yield from lost(item, read[key], f"{place}.{key}") if key in read else [f"{place}.{key}"]
    elif isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        for item, again in zip(stored, read, strict=True):
            yield from lost(item, again, f"{place}[]")
    elif stored != encode(read):
        yield place
