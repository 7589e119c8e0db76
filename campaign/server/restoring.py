"""Putting a backup in the place of everything, while a game may be running."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction

from campaign.models import Campaign
from campaign.server.backups import automatic_backup
from campaign.server.databases import applied_migrations, attached, copy_rows, copy_sqlite, migrate, models_at
from campaign.server.disks import FULL, disk_trouble
from campaign.server.scratch import scratch_folder
from campaign.server.upgrade import upgrade


def restore(path: Path, *, called: str = "") -> Path | None:
    """Returns where the data that it replaced was kept, if there was any."""
    called = called or str(path)
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    # Twice, since the disk is no longer full once the scratch folder has gone.
    with _naming_disk_trouble(), scratch_folder(settings.DATA_DIR) as folder, _naming_disk_trouble():
        copy = folder / "copy"
        try:
            copy_sqlite(path, copy)
        except sqlite3.Error as error:
            if disk_trouble(error) == FULL:
                raise
            copy.unlink(missing_ok=True)
        if not _sound(copy):
            raise CommandError(
                f"{called} is damaged, or is not a backup. "
                "A campaign's JSON file, compressed or not, goes to Restore a campaign, under the list of campaigns."
            )
        with attached(copy) as file:
            if not any(app == "campaign" for app, _ in applied_migrations(file, called=called)):
                raise CommandError(f"{called} is a database, but not Wild Die's.")
            migrate(file)
            # Open pages would otherwise drop the restored state as older than theirs.
            for campaign in Campaign.objects.using(file).all():
                campaign.epoch, campaign.sheets_stamp = uuid.uuid4(), uuid.uuid4()
                campaign.save(update_fields=["epoch", "sheets_stamp"])
            if connection.vendor == "postgresql":
                return _load_postgresql(file)
        return _load_sqlite(copy)


@contextmanager
def _naming_disk_trouble() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        if trouble := disk_trouble(error):
            raise CommandError(f"{trouble} Nothing was restored.") from None
        raise


def _load_sqlite(copy: Path) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    kept = None
    if live.exists():
        kept = automatic_backup("before-restore") if _sound(live) else _set_aside(live)
    copy_sqlite(copy, live)
    return kept


def _load_postgresql(file: str) -> Path:
    upgrade()
    kept = automatic_backup("before-restore")
    models = models_at(applied_migrations("default", called="This database"))
    with transaction.atomic(), connection.cursor() as cursor:
        # Campaigns first, as every command locks its campaign first: it waits here, and cannot deadlock.
        tables = dict.fromkeys([Campaign._meta.db_table, *(model._meta.db_table for model in models)])
        cursor.execute(f"LOCK {', '.join(map(connection.ops.quote_name, tables))} IN EXCLUSIVE MODE")
        copy_rows(models, source=file, target="default")
    return kept


def _sound(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=20)) as file:
            return bool(file.execute("PRAGMA integrity_check").fetchall() == [("ok",)])
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError) and "locked" in str(error):
            raise CommandError(f"Another program holds {path}. Close it, and try again.") from None
        # Even reading takes a little room, and a sound database must not be set aside for the lack of it.
        if disk_trouble(error) == FULL:
            raise
        return False


def _set_aside(live: Path) -> Path:
    """A damaged database can be neither copied nor overwritten, and someone may yet read rows out of it."""
    connection.close()
    kept = live.with_name(f"damaged-{datetime.now(UTC):%Y-%m-%d_%H%M%S}.sqlite3")
    for ending in "", "-wal", "-shm":
        if (part := Path(f"{live}{ending}")).exists():
            part.replace(f"{kept}{ending}")
    return kept
