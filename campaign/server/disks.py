"""A disk that is full or read-only, or a database that is away, said in words that tell the host what to do."""

import errno
import logging
import os
import sqlite3
import tempfile
import time
from functools import lru_cache

from django.conf import settings
from django.db import OperationalError, connection

FULL = "The disk that holds Wild Die's data is full. Free some space on it."
READ_ONLY = "Wild Die's data folder is read-only. Make it writable, or set WILDDIE_DATA to a copy that is."
AWAY = "The database does not answer."
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_POSTGRESQL_READ_ONLY = "PostgreSQL takes no changes: it is read-only, or a standby."
_POSTGRESQL = {
    "53100": "PostgreSQL's disk is full. Free some space there.",
    "25006": _POSTGRESQL_READ_ONLY,
}
# About what a few commands write.
_ROOM = 2**18


def disk_trouble(error: BaseException | None) -> str:
    """Empty unless the disk is to blame for this error, or for one that led to it."""
    while error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_FULL or (isinstance(error, OSError) and error.errno in _NO_ROOM):
            return FULL
        if code == sqlite3.SQLITE_READONLY or (isinstance(error, OSError) and error.errno == errno.EROFS):
            return READ_ONLY
        # These have many causes.
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) or isinstance(error, PermissionError):
            return folder_trouble()
        if trouble := _POSTGRESQL.get(getattr(error, "sqlstate", "")):
            return trouble
        error = error.__cause__ or error.__context__
    return ""


def database_is_away(error: BaseException | None) -> bool:
    """PostgreSQL gives a state with every error of its own, and SQLite a code."""
    cause = error.__cause__ if isinstance(error, OperationalError) else None
    return getattr(cause, "sqlstate", "") is None


def in_one_line(record: logging.LogRecord) -> bool:
    """A filter for the log. Every open page tries again and again, and each traceback would bury the reason."""
    error = record.exc_info[1] if record.exc_info else None
    if trouble := AWAY if database_is_away(error) else disk_trouble(error):
        record.msg, record.args, record.exc_info = f"{record.getMessage()}: {trouble}", (), None
    return True


def folder_trouble() -> str:
    """Empty if the data folder takes a write now."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(bytes(_ROOM))
    except OSError as error:
        if isinstance(error, PermissionError):
            return READ_ONLY
        return disk_trouble(error) or f"Wild Die's data folder cannot be written to ({error.strerror})."
    return ""


def recent_folder_trouble() -> str:
    """The folder is tried at most once a second."""
    return _folder_trouble_in(int(time.monotonic()))


@lru_cache(maxsize=1)
def _folder_trouble_in(second: int) -> str:
    return folder_trouble()


def database_trouble() -> str:
    """Empty if the database answers and would take a write, which is found out by reading alone."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SHOW transaction_read_only")
            return _POSTGRESQL_READ_ONLY if cursor.fetchone() == ("on",) else ""
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    return "" if os.access(connection.settings_dict["NAME"], os.W_OK) else READ_ONLY
