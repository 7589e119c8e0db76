"""Rows put into a table exactly as given, for restores."""

from collections.abc import Iterable, Sequence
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
