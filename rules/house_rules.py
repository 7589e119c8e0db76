"""Changing a table's rules: a whole preset, or any switch alone."""

from typing import Any

from rules.play import Action, Play
from rules.refusal import Refusal
from rules.switches import PRESETS, Switches
from rules.typed import read_typed
from rules.values import Name, encode


class SetRules(Action, frozen=True):
    kind = "rules"

    preset: Name = ""
    switches: dict[str, Any] = {}

    def resolve(self, play: Play) -> None:
        if self.preset and self.preset not in PRESETS:
            raise Refusal(f"There is no preset called “{self.preset}”.")
        before = encode(play.switches)
        if unknown := self.switches.keys() - before.keys():
            raise Refusal(f"There is no switch called “{min(unknown)[:40]}”.")
        switches = read_typed((encode(PRESETS[self.preset]) if self.preset else before) | self.switches, Switches)
        changed = [name.replace("_", " ") for name, value in encode(switches).items() if value != before[name]]
        play.set_table(switches=switches)
        play.tell(
            f"The rules are now the {self.preset} preset."
            if self.preset
            else f"Rules changed: {', '.join(changed) or 'none'}."
        )
