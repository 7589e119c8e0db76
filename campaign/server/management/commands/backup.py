import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from campaign.server.backups import backup
from campaign.server.databases import applied_migrations


class Command(BaseCommand):
    help = "Save the whole installation to one file, even while a game runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        if not applied_migrations("default", called="This database"):
            raise CommandError("There is nothing to back up yet. Are WILDDIE_DATA and DATABASE_URL as for `play`?")
        if path.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise CommandError(f"{path} is the live database. Name another file.")
        try:
            if path.exists():
                with path.open("rb") as old:
                    if old.read(15) not in (b"", b"SQLite format 3"):
                        raise CommandError(f"{path} exists and is not a backup. Name another file.")
            backup(path)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None
        self.stdout.write(f"Saved everything to {path}.")
