from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from campaign.server.restoring import restore


class Command(BaseCommand):
    help = "Replace the whole installation with a backup. What it replaces is saved first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        kept = restore(Path(options["file"]))
        self.stdout.write(f"Restored {options['file']}." + (f" What it replaced is in {kept}." if kept else ""))
