"""Queries that are turned into SQL once.

Django takes ten times as long to build a small query as the database takes to answer it, and a command makes a dozen.
"""

from collections.abc import Callable
from functools import lru_cache, reduce, wraps
from itertools import count
from typing import Any, TypeVar, TypeVarTuple
from uuid import UUID

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, QuerySet, UUIDField

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")

_SINGLE = -1
_read_id = lru_cache(maxsize=4096)(UUID)


def prepared(build: Callable[[*Arguments], QuerySet[Any, Row]]) -> Callable[[*Arguments], list[Row]]:
    """Makes a function that returns a queryset into one that returns its rows: whole models, or `values_list` tuples.

    `build` is given stand-ins, which it can only filter by. An argument is a UUID, an int, a str, None, or a list of
    UUIDs; an id must come as a UUID, and not as its text.
    """

    @lru_cache(maxsize=128)
    def compiled(vendor: str, shape: tuple[int | None, ...]) -> _Statement:
        slots = map(_Slot, count())
        stand_ins: Any = (
            None if size is None else next(slots) if size == _SINGLE else [next(slots) for _ in range(size)]
            for size in shape
        )
        return _Statement(build(*stand_ins))

    @wraps(build)
    def rows(*arguments: *Arguments) -> list[Row]:
        shape = tuple(None if each is None else len(each) if isinstance(each, list) else _SINGLE for each in arguments)
        values = [v for each in arguments if each is not None for v in (each if isinstance(each, list) else [each])]
        connection = connections["default"]
        return compiled(connection.vendor, shape).run(connection, values)

    return rows


class _Slot(Expression):
    """A placeholder for an argument. Django's compiler lists it among the parameters, where the value goes."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler = queryset.query.get_compiler(queryset.db)
        self.sql, self.parameters = compiler.as_sql()
        columns: list[Any] = [column for column, _, _ in compiler.select]
        converters: Any = compiler.get_converters(columns)
        self.readers = [(at, _reader(column, steps, compiler.connection)) for at, (steps, column) in converters.items()]
        self.model = None if queryset.query.values_select else queryset.model
        self.names = [column.target.attname for column in columns] if self.model else []

    def run(self, connection: BaseDatabaseWrapper, values: list[Any]) -> list[Any]:
        if not connection.features.has_native_uuid_field:
            values = [value.hex if isinstance(value, UUID) else value for value in values]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [values[p.number] if isinstance(p, _Slot) else p for p in self.parameters])
            rows = list(map(list, cursor.fetchall()))
        for at, read in self.readers:
            for row in rows:
                if row[at] is not None:
                    row[at] = read(row[at])
        if self.model:
            return [self.model.from_db(connection.alias, self.names, row) for row in rows]
        return list(map(tuple, rows))


def _reader(column: Any, steps: list[Callable[..., Any]], connection: BaseDatabaseWrapper) -> Callable[[Any], Any]:
    """What turns a stored value into Python's. Each command reads much the same two hundred ids as the last."""
    if isinstance(column.output_field, UUIDField):
        return _read_id
    return lambda stored: reduce(lambda value, step: step(value, column, connection), steps, stored)
