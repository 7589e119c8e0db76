"""What `roll` and `odds` share: a die code, the rules to play by, and an answer for people or for programs."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from rules.base.codes import ONE_DIE, ZERO, DieCode
from rules.base.refusal import Refusal
from rules.base.switches import PRESETS, Switches
from rules.base.typed import typed_code
from rules.base.values import decode, encode
from rules.dice.pools import Pool
from rules.engine.facts import Facts
from rules.engine.modifiers import Draft, pool_for
from rules.gm.rule_changes import MOST_BYTES
from rules.guide.contradictions import contradictions
from rules.guide.mistakes import unknown
from rules.guide.rules_file import RulesFile, read_rules_file
from rules.state.library import library
from rules.state.presets import ALL_PRESETS
from rules.state.table import Table

Answer = tuple[Mapping[str, object], list[str]]  # as JSON, and as lines of text


class DiceCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("code", help="a die code, such as 4D+2")
        parser.add_argument(
            "--rules",
            default="house",
            metavar="PRESET|FILE",
            help=f"a rules file, or one of the presets {', '.join(ALL_PRESETS)} (default: house)",
        )
        parser.add_argument(
            "--with", action="append", default=[], metavar="NAME", help="add a rule from the library; may be repeated"
        )
        parser.add_argument("--json", action="store_true", help="print the answer as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            table = table_under(options["rules"], options["with"])
            data, lines = self.answer(read_code(options["code"]), table, options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        for contradiction in contradictions(table.house_rules):
            self.stderr.write(contradiction.text)
        self.stdout.write(json.dumps(data) if options["json"] else "\n".join(lines))

    def answer(self, code: DieCode, table: Table, options: dict[str, Any]) -> Answer:
        raise NotImplementedError


def table_under(preset_or_file: str, added: list[str]) -> Table:
    """A file that names no preset is played on top of the house preset."""
    if preset := ALL_PRESETS.get(preset_or_file):
        switches, rules = preset.applied_to(PRESETS["house"]), preset.rules
    else:
        found = _read_file(Path(preset_or_file))
        switches, rules = decode(encode(PRESETS["house"]) | found.switches, Switches), found.rules
    for key in added:
        if not (rule := library().get(key)):
            raise Refusal(unknown("library rule", key, (name for name, each in library().items() if not each.carried)))
        if rule.carried:
            raise Refusal(f"“{key}” is put on someone in play, and is no rule for the whole table.")
        rules = (*(each for each in rules if each.key != key), rule)
    return Table(switches, house_rules=rules)


def _read_file(path: Path) -> RulesFile:
    try:
        with path.open("rb") as file:
            return read_rules_file(file.read(MOST_BYTES + 1))
    except OSError as error:
        presets = ", ".join(ALL_PRESETS)
        raise Refusal(
            f"--rules: invalid choice. Give a preset ({presets}) or a file. {path}: {error.strerror}."
        ) from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def read_code(text: str) -> DieCode:
    code = typed_code(text)
    if code < ZERO:
        raise Refusal(f"{code} is less than no dice at all.")
    return code


def skill_of(table: Table, code: DieCode) -> Pool:
    if code < ONE_DIE:
        raise Refusal(f"A skill of less than 1D cannot be rolled, and this is {code}.")
    return pool_for(table, Draft(Facts("check", own=code), Pool.of("skill", code)))


def reasons(*pools: Pool) -> list[str]:
    """A line for each roll that a house rule has changed."""
    changed = (pool for pool in pools if len(pool.parts) > 1 or pool.policy.rules)
    return [f"  {pool.size}: {pool.reasons}" for pool in changed]
