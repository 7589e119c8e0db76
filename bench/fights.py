"""A fight played through a real server, one timed attack after another."""

import asyncio
import gc
from collections.abc import Coroutine
from typing import Any, TypeVar

import uvloop

from bench.moves import next_move
from bench.room import Room, Timed
from bench.staging import Browser, Stage
from combat.projection.snapshot import current_snapshot
from combat.viewers import Viewer

T = TypeVar("T")

WARM_UP = 20  # attacks: a round, which compiles the templates and fills the log's page
_MOST_MOVES_BETWEEN_ATTACKS = 10


def run(work: Coroutine[Any, Any, T]) -> T:
    """A slow client would raise the floor, and flatter every ratio. Its own pauses are no part of what it times."""
    gc.disable()
    try:
        return uvloop.run(work)
    finally:
        gc.enable()


class Fight(Room):
    def __init__(self, port: int, stage: Stage, *, watching: list[Browser] | None = None) -> None:
        everyone = [stage.gm, *stage.phones]
        super().__init__(port, watching=watching or everyone, acting=everyone)
        self.stage = stage
        self.played: list[Timed] = []

    async def act(self) -> Timed:
        """An attack, or whatever must come before the next one, such as standing the fallen up."""
        move = await asyncio.to_thread(next_move, self.stage.campaign.pk)
        self.played.append(timed := await self.time(move))
        if move.kind == "attack" and not all('"log":' in text for text in timed.messages):
            raise RuntimeError("An attack did not reach every screen's log.")
        return timed

    async def attack(self) -> float:
        """Milliseconds."""
        for _ in range(_MOST_MOVES_BETWEEN_ATTACKS):
            if (timed := await self.act()).move.kind == "attack":
                return timed.milliseconds
        raise RuntimeError(f"The fight is stuck at {timed.move}.")

    async def attacks(self, count: int) -> list[float]:
        return [await self.attack() for _ in range(count)]

    def faults(self) -> int:
        """Acknowledged commands that the database lacks, and screens that differ from a freshly loaded page."""
        campaign = self.stage.campaign
        snapshot = current_snapshot(campaign.pk)
        assert snapshot
        faults = abs(campaign.counter + len(self.played) - snapshot.counter)
        for number, browser in enumerate(self.watching):
            kind = "gm" if browser is self.stage.gm else "screen" if browser is self.stage.screen else "seat"
            viewer = Viewer(kind, campaign, browser.name if kind == "seat" else "")
            faults += self.showing(number) != snapshot.seen_by(viewer)
        return faults
