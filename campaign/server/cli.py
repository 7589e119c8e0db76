"""The `wilddie` command: Django's management commands, with refusals of one line."""

import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, get_commands, load_command_class
from django.db import OperationalError, connections

from campaign.server.environment import make_data_folder

_NO_DATA = {"roll", "odds", "check"}
# These must see the database as it is, or bring it up to date themselves.
_NOT_MIGRATED_FIRST = {"play", "backup", "restore", "makemigrations", "showmigrations", "sqlmigrate"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.server.settings"
    try:
        django.setup()
        _run(sys.argv[1:])
    except (CommandError, ImproperlyConfigured) as refusal:
        sys.exit("wilddie: " + " ".join(str(refusal).removeprefix("Error: ").split()))
    except OperationalError as error:
        fix = "Check DATABASE_URL" if os.environ.get("DATABASE_URL") else f"Check {settings.DATA_DIR}"
        sys.exit(f"wilddie: The database failed ({' '.join(str(error).split())}). {fix}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(words: list[str]) -> None:
    if words in (["help"], ["--help"], ["-h"]):
        print(_overview())
        return
    if words[:1] == ["help"]:
        words = [words[1], "--help"]
    name, *arguments = words if words and not words[0].startswith("-") else ["play", *words]
    if name not in get_commands():
        raise CommandError(f"There is no command “{name}”. `wilddie help` lists them.")
    command = load_command_class(get_commands()[name], name)
    options = vars(command.create_parser("wilddie", name).parse_args(arguments))
    only_reads_a_file = name == "import" and options.get("dry_run") and not options.get("campaign")
    try:
        if name not in _NO_DATA and not only_reads_a_file:
            make_data_folder(settings.DATA_DIR)
            if name not in _NOT_MIGRATED_FIRST:
                from campaign.server.upgrade import upgrade

                upgrade()
        command.execute(*options.pop("args", ()), **options)
    finally:
        connections.close_all()


def _overview() -> str:
    ours = {name: app for name, app in get_commands().items() if not app.startswith("django")}
    lines = [f"  {name:9}{load_command_class(app, name).help}" for name, app in sorted(ours.items())]
    return "\n".join(
        ["usage: wilddie [COMMAND] [--help]", "", *lines, "", "With no command, it plays. Django's commands work too."]
    )
