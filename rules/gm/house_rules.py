"""Changing a table's rules: a whole preset, or any switch alone."""

from typing import Any

from rules.base.refusal import Refusal
from rules.base.switches import PRESETS, Switches
from rules.base.typed import read_typed
from rules.base.values import Name, encode
from rules.engine.action import Action
from rules.engine.resolution import Resolution


class SetRules(Action, frozen=True):
    kind = "rules"

    preset: Name = ""
    switches: dict[str, Any] = {}

    def resolve(self, step: Resolution) -> None:
        if self.preset and self.preset not in PRESETS:
            raise Refusal(f"There is no preset called “{self.preset}”.")
        before = encode(step.switches)
        if unknown := self.switches.keys() - before.keys():
            raise Refusal(f"There is no switch called “{min(unknown)[:40]}”.")
        switches = read_typed((encode(PRESETS[self.preset]) if self.preset else before) | self.switches, Switches)
        changed = [name.replace("_", " ") for name, value in encode(switches).items() if value != before[name]]
        step.set_table(switches=switches)
        step.tell(
            f"The rules are now the {self.preset} preset."
            if self.preset
            else f"Rules changed: {', '.join(changed) or 'none'}."
        )
