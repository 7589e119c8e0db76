"""The shape of all that is stored or posted, by stored names alone, so that a release's can be compared with today's.

A schema maps each place to what it takes. `a.b` is a field, `a[]` a list's items, and `a{}` a mapping's values.
"""

import ast
import json

import msgspec
from django.apps import apps
from msgspec import inspect as types

from campaign.db.making import Approval, Brought
from campaign.exchange.model.luggage import Luggage
from combat.commands import FOR_ANYONE, FOR_THE_GM
from rules.base.switches import PRESETS
from rules.base.values import encode
from rules.engine.action import ACTIONS
from rules.engine.inputs import Inputs
from rules.gm.rule_changes import RuleChanges
from rules.state.questions import Question
from rules.state.story import Story
from rules.state.table import Table
from rules.state.walls import Wall
from tests.services import ROOT

# The table holds whatever is in a JSON column of a campaign, actor or encounter, and in the log's changes.
ROOTS = {
    "table": Table,
    "inputs": Inputs,
    "story": Story,
    "questions": tuple[Question, ...],
    "rule changes": RuleChanges,
    "walls": tuple[Wall, ...],
    "starter_seen": list[str],
    "bought": dict[str, list[int]],
    "brought": Brought,
    "approval": Approval,
    "character file": Luggage,
}
_LEAST = ("ge", "gt", "min_length")
_MOST = ("le", "lt", "max_length")
_EXACTLY = ("pattern", "multiple_of")
_PLAIN = {
    types.AnyType: "any",
    types.NoneType: "null",
    types.BoolType: "bool",
    types.IntType: "int",
    types.FloatType: "float",
    types.StrType: "str",
    types.BytesType: "bytes",
    types.CustomType: "die code",
}


def schema_now():
    schema = {}
    for name, kind in (ROOTS | {f"do/{kind}": action for kind, action in ACTIONS.items()}).items():
        schema |= describe(kind, name)
    schema |= {f"do/{kind}": {} for kind in FOR_ANYONE | FOR_THE_GM}
    schema |= {f"posted/{name}": {} for name in _read_from_forms()}
    for preset, switches in PRESETS.items():
        schema |= {f"preset/{preset}/{name}": {"default": value} for name, value in encode(switches).items()}
    for app in ("campaign", "combat"):
        for model in apps.get_app_config(app).get_models():
            for column in model._meta.fields:
                if column.choices:
                    values = [value for value, _ in column.choices]
                    schema[f"column/{model._meta.db_table}/{column.column}"] = {"values": values}
    return schema


def describe(kind, place):
    schema = {}
    _describe(types.type_info(kind), place, schema, {})
    return schema


def write_schema(folder, schema):
    lines = (f"{json.dumps(place)}: {json.dumps(schema[place])}" for place in sorted(schema))
    (folder / "schema.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def read_schema(folder):
    return json.loads((folder / "schema.json").read_text())


def broken_promises(released, now):
    """Whatever would now refuse or misread something that was stored or posted under the released schema."""
    for place, was in released.items():
        if place not in now:
            yield f"{place} is gone"
        elif "default" in was and now[place].get("default", msgspec.NODEFAULT) != was["default"]:
            yield f"{place} has another default"
        elif not _takes_as_much(now[place], was):
            yield f"{place} takes less"
    for place in now.keys() - released.keys():
        if now[place].get("required") and "object" in released.get(place.rpartition(".")[0], {}).get("types", {}):
            yield f"{place} is new, and has no default"


def as_released(value, place, schema):
    """Plain data with the defaults spelled out, and without the fields that this schema does not have."""
    if isinstance(value, msgspec.Struct):
        place = schema.get(place, {}).get("like", place)
        fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        return {
            name: as_released(item, f"{place}.{name}", schema) for name, item in fields if f"{place}.{name}" in schema
        }
    if isinstance(value, dict):
        return {str(key): as_released(item, f"{place}{{}}", schema) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [
            as_released(item, f"{place}[{at}]" if f"{place}[{at}]" in schema else f"{place}[]", schema)
            for at, item in enumerate(value)
        ]
    return value if value is None or type(value) in (str, int, bool, float) else encode(value)


def _describe(kind, place, schema, within):
    here = schema.setdefault(place, {})
    if isinstance(kind, types.Metadata):
        _describe(kind.type, place, schema, within)
    elif isinstance(kind, types.UnionType):
        for each in kind.types:
            _describe(each, place, schema, within)
    elif isinstance(kind, types.LiteralType):
        here.setdefault("values", []).extend(kind.values)
    elif isinstance(kind, types.EnumType):
        here.setdefault("values", []).extend(member.value for member in kind.cls)
    else:
        limits = {name: getattr(kind, name, None) for name in (*_LEAST, *_MOST, *_EXACTLY)}
        name = _PLAIN.get(type(kind)) or _describe_parts(kind, place, schema, within)
        here.setdefault("types", {})[name] = {name: limit for name, limit in limits.items() if limit is not None}


def _describe_parts(kind, place, schema, within):
    """Returns the name of the whole."""
    if isinstance(kind, types.DictType):
        _describe(kind.key_type, f"{place}{{key}}", schema, within)
        _describe(kind.value_type, f"{place}{{}}", schema, within)
        return "mapping"
    if isinstance(kind, types.TupleType):
        for at, item in enumerate(kind.item_types):
            _describe(item, f"{place}[{at}]", schema, within)
        return f"list of {len(kind.item_types)}"
    if isinstance(kind, types.CollectionType):
        _describe(kind.item_type, f"{place}[]", schema, within)
        return "list"
    # A value that holds its own kind has been described further up.
    if kind.cls in within:
        schema[place]["like"] = within[kind.cls]
    else:
        for field in kind.fields:
            _describe(field.type, f"{place}.{field.encode_name}", schema, within | {kind.cls: place})
            schema[f"{place}.{field.encode_name}"] |= _default(field)
    return "fields in a list" if kind.array_like else "object"


def _default(field):
    if field.required:
        return {"required": True}
    return {"default": encode(field.default_factory() if field.default is msgspec.NODEFAULT else field.default)}


def _takes_as_much(now, was):
    kinds = now.get("types", {})
    return "any" in kinds or (
        all(value in now.get("values", []) or kinds.get(type(value).__name__) == {} for value in was.get("values", []))
        and all(name in kinds and _as_loose(kinds[name], limits) for name, limits in was.get("types", {}).items())
    )


def _as_loose(now, was):
    return (
        now.keys() <= was.keys()
        and all(now[name] <= was[name] for name in _LEAST if name in now)
        and all(now[name] >= was[name] for name in _MOST if name in now)
        and all(now[name] == was[name] for name in _EXACTLY if name in now)
    )


def _read_from_forms():
    """The commands that are not actions declare no fields, so these are the names in calls like `form.text("x")`."""
    for path in (ROOT / "combat/commands").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(ast.Attribute(ast.Name("form"), _), [ast.Constant(str(name)), *_]):
                    yield name
