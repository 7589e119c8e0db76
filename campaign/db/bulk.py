"""Rows put into a table exactly as given, and many at a time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model


def columns_of(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.fields if field.concrete]


def insert_rows(model: type[Model], rows: Iterable[Sequence[Any]], *, using: str = "default") -> None:
    """Each row holds a value for each of `columns_of(model)`. `bulk_create` would reset every `created` to now."""
    connection, fields = connections[using], columns_of(model)
    statement = _statement(connection, "insert", model, [str(field.column) for field in fields])
    prepared = ([f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)] for row in rows)
    with connection.cursor() as cursor:
        while batch := list(islice(prepared, 500)):
            cursor.executemany(statement, batch)


class Writes:
    """Inserts, updates and deletions, prepared first and run together. docs/performance.md compares it with Django.

    Rows that change the same columns share a statement, as a squad's do.
    """

    def __init__(self) -> None:
        self._database = connections["default"]
        self._values: dict[tuple[str, type[Model], tuple[str, ...]], list[list[Any]]] = defaultdict(list)

    def insert(self, row: Model) -> None:
        fields = (field for field in columns_of(type(row)) if field is not row._meta.auto_field)
        self._add("insert", type(row), {field.attname: getattr(row, field.attname) for field in fields})

    def update(self, model: type[Model], pk: object, values: Mapping[str, Any]) -> None:
        self._add("update", model, {**values, "id": pk})

    def delete(self, row: Model) -> None:
        self._add("delete", type(row), {"id": row.pk})

    def run(self) -> None:
        # A new row may take an old one's id, so deletions go first. Links are checked at the commit.
        for verb, model, names in sorted(self._values, key=lambda key: key[0] != "delete"):
            statement, rows = _statement(self._database, verb, model, names), self._values[verb, model, names]
            with self._database.cursor() as cursor:
                # For one row, psycopg's pipeline costs a second round trip and saves none.
                if len(rows) == 1:
                    cursor.execute(statement, rows[0])
                else:
                    cursor.executemany(statement, rows)

    def _add(self, verb: str, model: type[Model], values: Mapping[str, Any]) -> None:
        field: Any = model._meta.get_field
        ready = [field(name).get_db_prep_save(value, self._database) for name, value in values.items()]
        self._values[verb, model, tuple(values)].append(ready)


def insert(row: Model) -> None:
    """Quicker than `save`, for a new row that has every value already."""
    writes = Writes()
    writes.insert(row)
    writes.run()
    row._state.adding, row._state.db = False, "default"


def _statement(database: BaseDatabaseWrapper, verb: str, model: type[Model], names: Sequence[str]) -> str:
    """The SQL for these columns. For an update, the last of `names` is the id."""
    quote = database.ops.quote_name
    table, columns = quote(model._meta.db_table), [quote(name) for name in names]
    return {
        "delete": f"DELETE FROM {table} WHERE id = %s",
        "insert": f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})",
        "update": f"UPDATE {table} SET {', '.join(f'{each} = %s' for each in columns[:-1])} WHERE id = %s",
    }[verb]
