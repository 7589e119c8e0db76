"""What fifty house rules add to an attack and to its preview, in CPU time."""

import json
import secrets
import time
from collections.abc import Iterator
from itertools import cycle, islice, product
from statistics import median
from typing import Any

from django.core.management import call_command
from django.test import Client

from bench.fights import WARM_UP
from bench.moves import Submission, next_move
from bench.report import Goal, Report, p95
from bench.staging import Browser, set_stage
from combat.projection.snapshot import current_snapshot
from combat.viewers import Viewer
from rules.base.values import encode
from rules.state.library import library

RULES = 50
# None of these takes a roll or a turn away, which would make the attack cheaper.
_FROM_THE_LIBRARY = (
    "aim-keeps-adding",
    "die-per-ten-over",
    "dodge-in-melee",
    "extra-wound-level",
    "gentler-chart",
    "half-stamina-resists",
    "half-strength-damage",
    "no-parry-skills",
    "parry-cuts-the-brawler",
    "plain-damage-dice",
)
_CIRCUMSTANCES: tuple[dict[str, object], ...] = (
    {"weapon": ["ranged"], "range_at_least": "medium"},
    {"weapon": ["melee"]},
    {"roller": ["a hero"]},
    {"roller": ["wounded"]},
    {"roller": ["aiming"]},
    {"target": ["prone"]},
    {"target": ["a droid"]},
    {"target": ["in armour"]},
    {"weapon_named": ["pistol"]},
    {"figures": [{"count": "reactions made", "at_least": 1}]},
)


def fifty_rules(quick: bool) -> Report:
    call_command("migrate", verbosity=0)
    plain, ruled = tables = _Table(), _Table()
    ruled.send(ruled.stage.gm, "house-rules", {"changes": json.dumps({"rules": dict(islice(_rules(), RULES))})})
    # The tables take turns, so that whatever else the machine does weighs on both alike.
    for table in islice(cycle(tables), 2 * (WARM_UP + (60 if quick else 200))):
        table.attack()
    none, fifty = (median(table.attacks[WARM_UP:]) for table in tables)
    previews = ruled.previews[WARM_UP:]
    figures = {
        "none_p50_ms": none,
        "50_p50_ms": fifty,
        "preview_none_p50_ms": median(plain.previews[WARM_UP:]),
        "preview_p50_ms": median(previews),
    }
    targets = [
        Goal("an attack, against one with no rules", fifty / none, 1.2, "times"),
        Goal("p95 of a preview", p95(previews), 50, "ms"),
    ]
    return Report("Fifty house rules, in CPU time", figures, targets)


def _rules() -> Iterator[tuple[str, dict[str, Any]]]:
    """After the library's, each is a modifier to one of an attack's four rolls."""
    for key in _FROM_THE_LIBRARY:
        yield key, encode(library()[key])
    for number, (when, roll) in enumerate(product(_CIRCUMSTANCES, ("attack", "defence", "damage", "resistance"))):
        yield f"rule-{number}", {"name": f"Rule {number}", "when": when | {"roll": [roll]}, "add": {"dice": "+1"}}


class _Table:
    """A GM and 7 phones, whose requests are answered in this process."""

    def __init__(self) -> None:
        self.stage = set_stage(phones=7)
        self.browsers = {browser.name: browser for browser in (self.stage.gm, *self.stage.phones)}
        self.client = Client()
        self.attacks: list[float] = []
        self.previews: list[float] = []

    def attack(self) -> None:
        while (move := self._next_move()).kind != "attack":
            self.send(self.browsers[move.by], move.kind, move.fields)
        self.previews.append(self._time("get", self.browsers[move.by], "preview", move.fields))
        self.attacks.append(self.send(self.browsers[move.by], move.kind, move.fields))

    def send(self, browser: Browser, kind: str, fields: dict[str, object]) -> float:
        return self._time("post", browser, f"do/{kind}", fields | {"key": secrets.token_hex(8)})

    def _next_move(self) -> Submission:
        snapshot = current_snapshot(self.stage.campaign.pk)
        assert snapshot
        regions = snapshot.seen_by(Viewer("gm", self.stage.campaign)) or {}
        return next_move(snapshot.version, regions, self.stage.seats)

    def _time(self, method: str, browser: Browser, path: str, fields: dict[str, object]) -> float:
        self.client.cookies.clear()
        self.client.cookies.load(browser.cookies)
        began = time.process_time()
        response = getattr(self.client, method)(browser.home + path, fields, HTTP_HOST="localhost")
        taken = (time.process_time() - began) * 1000
        if response.status_code != 200 or (path == "preview" and "%" not in response.text):
            raise RuntimeError(f"{path} answered {response.status_code}: {response.text[:300]}")
        return taken
