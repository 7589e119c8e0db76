"""Backups of the whole installation. Whichever database runs the game, a backup is one SQLite file."""

import logging
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction

from campaign.db.snapshots import snapshot
from campaign.server.databases import applied_migrations, attached, copy_rows, copy_sqlite, migrate, models_at
from campaign.server.disks import disk_trouble
from campaign.server.scratch import put_in_place, scratch_folder

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_COPIES = 600
RECENT_COPIES = 12
DAILY_COPIES = 30
BY_HAND = "by-hand"


def backup(path: Path) -> None:
    """Safe while a game runs. The file appears whole or not at all."""
    with scratch_folder(path.parent) as folder:
        draft = folder / "draft"
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            copy_sqlite(connection.settings_dict["NAME"], draft)
            with closing(sqlite3.connect(draft)) as file:
                file.execute("PRAGMA journal_mode=DELETE")
        else:
            _copy_postgresql(draft)
        put_in_place(draft, path)


def backups_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    return folder


def dated_backup(reason: str) -> Path:
    path = backups_folder() / f"{reason}-{datetime.now(UTC):%Y-%m-%d_%H%M%S.%f}.sqlite3"
    try:
        path.parent.mkdir(exist_ok=True)
        backup(path)
    except OSError as error:
        unknown = f"Cannot make a safety copy in {path.parent}: {error.strerror}."
        raise CommandError(disk_trouble(error) or unknown) from None
    return path


def automatic_backup(reason: str) -> Path:
    """For each reason, the newest copies and the last of each day are kept."""
    path = dated_backup(reason)
    copies = sorted(path.parent.glob(f"{reason}-????-??-??_*.sqlite3"))
    last_of_day = {copy.name.partition("_")[0]: copy for copy in copies}
    for old in set(copies[:-RECENT_COPIES]) - set(list(last_of_day.values())[-DAILY_COPIES:]) - {path}:
        # Windows keeps a file that another program has open. It goes next time.
        with suppress(OSError):
            old.unlink()
    return path


def keep_rolling_copies(stop: threading.Event, *, seconds: float = SECONDS_BETWEEN_COPIES) -> None:
    """Copy a SQLite database now, and again whenever it has changed, until told to stop."""
    copied = None
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as watcher:
        while True:
            try:
                (version,) = watcher.execute("PRAGMA data_version").fetchone()
                if version != copied and watcher.execute("SELECT 1 FROM campaign_campaign LIMIT 1").fetchall():
                    automatic_backup("rolling")
                    copied = version
            except (CommandError, sqlite3.Error) as error:
                logger.warning("The automatic backup failed: %s", error)
            if stop.wait(seconds):
                return


def _copy_postgresql(path: Path) -> None:
    # The schema as it stands, which before an upgrade is older than the models.
    migrations = applied_migrations("default", called="This database")
    with attached(path) as file:
        migrate(file, migrations)
        with snapshot(), transaction.atomic(file):
            copy_rows(models_at(migrations), source="default", target=file)
