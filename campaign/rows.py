"""Rows put into a table exactly as given, and many at a time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from django.db import connections
from django.db.models import Field, Model


def columns_of(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.fields if field.concrete]


def insert_rows(model: type[Model], rows: Iterable[Sequence[Any]], *, using: str = "default") -> None:
    """Each row holds a value for each of `columns_of(model)`. `bulk_create` would reset every `created` to now."""
    connection, fields = connections[using], columns_of(model)
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    prepared = ([f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)] for row in rows)
    with connection.cursor() as cursor:
        while batch := list(islice(prepared, 500)):
            cursor.executemany(statement, batch)


def update_rows(model: type[Model], changes: Mapping[str, Mapping[str, Any]]) -> None:
    """New values by id and column. Rows that change the same columns share a statement, as a squad's do."""
    connection, fields = connections["default"], {field.name: field for field in columns_of(model)}
    quote = connection.ops.quote_name
    alike: dict[tuple[str, ...], list[list[Any]]] = defaultdict(list)
    for pk, values in changes.items():
        row = {**values, "id": pk}
        alike[tuple(values)].append([fields[name].get_db_prep_save(value, connection) for name, value in row.items()])
    for names, rows in alike.items():
        columns = ", ".join(f"{quote(str(fields[name].column))} = %s" for name in names)
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {quote(model._meta.db_table)} SET {columns} WHERE id = %s", rows)
