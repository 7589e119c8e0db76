"""What `roll` and `odds` share: a die code, a preset, and an answer for people or for programs."""

import json
from collections.abc import Mapping
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from rules.base.codes import ONE_DIE, ZERO, DieCode
from rules.base.refusal import Refusal
from rules.base.switches import PRESETS, Switches
from rules.dice.pools import Pool

Answer = tuple[Mapping[str, object], list[str]]  # as JSON, and as lines of text


class DiceCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("code", help="a die code, such as 4D+2")
        parser.add_argument("--rules", choices=PRESETS, default="house", help="the preset to play by (default: house)")
        parser.add_argument("--json", action="store_true", help="print the answer as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            data, lines = self.answer(read_code(options["code"]), PRESETS[options["rules"]], options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(json.dumps(data) if options["json"] else "\n".join(lines))

    def answer(self, code: DieCode, switches: Switches, options: dict[str, Any]) -> Answer:
        raise NotImplementedError


def read_code(text: str) -> DieCode:
    try:
        code = DieCode.parse(text)
    except ValueError as error:
        raise Refusal(str(error)) from None
    if code < ZERO:
        raise Refusal(f"{code} is less than no dice at all.")
    return code


def skill_of(code: DieCode) -> Pool:
    if code < ONE_DIE:
        raise Refusal(f"A skill of less than 1D cannot be rolled, and this is {code}.")
    return Pool.of("skill", code, wild=True)
