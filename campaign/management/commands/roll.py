import secrets
from typing import Any

from django.core.management import CommandParser

from campaign.management.dice_command import Answer, DiceCommand, skill_of
from rules.base.codes import DieCode
from rules.base.switches import Switches
from rules.dice.real import read_faces
from rules.dice.throws import Dice, Faces, Throw, throw_pool


class Command(DiceCommand):
    help = "Roll a skill with its wild die, or add up real dice."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--faces", help="what the plain dice showed, such as 3,4,2")
        parser.add_argument("--wild", help="every throw of the wild die, such as 6,6,2, or 1,4 for a 1 and its check")

    def answer(self, code: DieCode, switches: Switches, options: dict[str, Any]) -> Answer:
        pool, faces = skill_of(code), Faces()
        if options["faces"] is not None or options["wild"] is not None:
            faces = read_faces(pool, switches.wild_one, plain=options["faces"] or "", wild=options["wild"] or "")
        thrown = throw_pool(pool, faces, Dice(lambda: secrets.randbelow(6) + 1), switches.wild_one)[0]
        data = {"total": thrown.total, "complication": thrown.complication}
        return data, [f"{code}: {thrown.total}", *(f"  {line}" for line in _explain(thrown))]


def _explain(thrown: Throw) -> list[str]:
    plain = [f"dice {' '.join(map(str, thrown.plain))}"] if thrown.plain else []
    pips = [f"pips +{thrown.pips}"] if thrown.pips else []
    lines = [", ".join([*plain, f"wild die {' then '.join(map(str, thrown.wild))}", *pips])]
    if thrown.dropped:
        highest = f", and takes the {max(thrown.plain)} with it" if thrown.plain else ""
        lines.append(f"The wild 1 is dropped{highest}. Thrown again, it shows {thrown.check}.")
    if thrown.complication != "none":
        lines.append(f"A {thrown.complication} complication.")
    return lines
