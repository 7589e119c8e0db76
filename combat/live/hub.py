"""One worker's sockets, by campaign.

The hub listens to the channel layer once for each campaign, however many sockets watch it. Every second it asks the
database for the true versions, which heals any lost push. While that works, each socket is told that it is current.
"""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol
from uuid import UUID
from weakref import WeakKeyDictionary

import msgspec
from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.utils import timezone

from campaign.models import Campaign, Seat
from combat.live.logins import Login, ended
from combat.projection.snapshot import Snapshot, current_snapshot, version_of
from combat.seats import SEEN_EVERY

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1
_RETRY_SECONDS = 2

# The campaigns that this process has sockets for, none of them a table screen's. Commands read it from their threads.
without_a_screen: set[UUID] = set()


class Watcher(Protocol):
    seat: str
    is_screen: bool
    login: Login | None
    heard_at: float

    def nudge(self) -> None: ...

    def dismiss(self) -> None: ...


def group_of(campaign_id: UUID) -> str:
    return f"campaign.{campaign_id.hex}"


class Watch:
    """The newest snapshot of one campaign, and who is waiting for the next."""

    def __init__(self, campaign_id: UUID) -> None:
        self.campaign_id = campaign_id
        self.watchers: set[Watcher] = set()
        self.snapshot: Snapshot | None = None
        self.messages: dict[tuple[str, ...], str] = {}  # by region names: what is the same for many sockets
        self._refreshing = asyncio.Lock()
        self._checked_at = 0.0
        self._tasks = asyncio.create_task(self._listen()), asyncio.create_task(self._beat())

    def end(self) -> None:
        for task in self._tasks:
            task.cancel()

    def offer(self, snapshot: Snapshot) -> None:
        """A push may be late, and after a restore only the database can say which epoch is the present one."""
        if self.snapshot and snapshot.is_past(self.snapshot):
            self._show(snapshot)

    async def catch_up(self, version: str | None) -> None:
        """`version` is the database's as of a moment ago; None if the campaign is gone."""
        async with self._refreshing:
            if self.is_behind(version):
                snapshot = await database_sync_to_async(current_snapshot)(self.campaign_id)
                if not (snapshot and self.snapshot and self.snapshot.has_reached(snapshot.version)):
                    self._show(snapshot)
            self._checked_at = time.monotonic()

    def is_behind(self, version: str | None) -> bool:
        return not (self.snapshot and version and self.snapshot.has_reached(version))

    async def draw_for(self, watcher: Watcher) -> None:
        """A snapshot that was taken before the first table screen came has nothing for it."""
        while watcher.is_screen and self._lacks_the_screen():
            async with self._refreshing:
                if self._lacks_the_screen():
                    snapshot = await database_sync_to_async(current_snapshot)(self.campaign_id)
                    if not (snapshot and self.snapshot and self.snapshot.is_past(snapshot)):
                        self._show(snapshot)

    def note_screens(self) -> None:
        if self.watchers and not any(watcher.is_screen for watcher in self.watchers):
            without_a_screen.add(self.campaign_id)
        else:
            without_a_screen.discard(self.campaign_id)

    def _lacks_the_screen(self) -> bool:
        return bool(self.snapshot and "screen" not in self.snapshot.private)

    def _show(self, snapshot: Snapshot | None) -> None:
        self.snapshot, self.messages = snapshot, {}
        self._nudge()

    def _nudge(self) -> None:
        # The GM's page has the most to redraw, so it starts first.
        for watcher in sorted(self.watchers, key=lambda each: not each.login):
            watcher.nudge()

    async def _beat(self) -> None:
        """Each campaign has its own timer, since writing to a whole club's sockets at once would hold up commands."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            if time.monotonic() - self._checked_at < 2 * BEAT_SECONDS:
                self._nudge()

    async def _listen(self) -> None:
        layer, group = get_channel_layer(), group_of(self.campaign_id)
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(group, channel)
                try:
                    while True:
                        message = await layer.receive(channel)
                        if self.snapshot and not self.snapshot.has_reached(message["version"]):
                            self.offer(msgspec.msgpack.decode(message["body"], type=Snapshot))
                        del message  # or each table would keep a second copy of its screens while it waits
                finally:
                    await layer.group_discard(group, channel)
            except Exception as error:  # any fault of the layer's; the heartbeat serves until it is back
                logger.warning("The channel layer is out of reach: %r", error)
                await asyncio.sleep(_RETRY_SECONDS)


class Hub:
    def __init__(self) -> None:
        self._watches: dict[UUID, Watch] = {}
        self._checking: asyncio.Task[None] | None = None
        self._seen_at = 0.0

    def join(self, campaign_id: UUID, watcher: Watcher) -> Watch:
        watch = self._watches.get(campaign_id) or self._watches.setdefault(campaign_id, Watch(campaign_id))
        watch.watchers.add(watcher)
        watch.note_screens()
        if not self._checking or self._checking.done():
            self._checking = asyncio.create_task(self._check())
        if watcher.seat:
            self._seen_at = 0.0
        return watch

    def leave(self, watch: Watch, watcher: Watcher) -> None:
        watch.watchers.discard(watcher)
        watch.note_screens()
        if not watch.watchers and self._watches.get(watch.campaign_id) is watch:
            del self._watches[watch.campaign_id]
            watch.end()
        if not self._watches and self._checking:
            self._checking.cancel()
            self._checking = None

    def offer(self, campaign_id: UUID, snapshot: Snapshot) -> None:
        if watch := self._watches.get(campaign_id):
            watch.offer(snapshot)

    async def _check(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with _missed_beat():
                watches = list(self._watches.values())
                versions = await database_sync_to_async(_versions)([watch.campaign_id for watch in watches])
                if any(watch.is_behind(versions.get(watch.campaign_id)) for watch in watches):
                    await asyncio.sleep(BEAT_SECONDS / 10)  # its push is most likely on the way, and saves drawing it
                for watch in watches:
                    with _missed_beat():  # one table's fault must not silence the rest
                        await watch.catch_up(versions.get(watch.campaign_id))
                if time.monotonic() - self._seen_at >= SEEN_EVERY:
                    await self._check_watchers([watcher for watch in watches for watcher in watch.watchers])

    async def _check_watchers(self, watchers: list[Watcher]) -> None:
        """Note the seats whose phones have answered lately, and dismiss the GMs who are no longer logged in."""
        now = self._seen_at = time.monotonic()
        if seats := [each.seat for each in watchers if each.seat and now - each.heard_at < 1.5 * SEEN_EVERY]:
            await database_sync_to_async(Seat.objects.filter(pk__in=seats).update)(seen=timezone.now())
        if logins := {each.login for each in watchers if each.login}:
            over = await database_sync_to_async(ended)(logins)
            for watcher in watchers:
                if watcher.login in over:
                    watcher.dismiss()


@contextmanager
def _missed_beat() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # screens then get no heartbeat, and rightly say that they may be stale
        logger.warning("The heartbeat could not read the database: %r", error)


def _versions(campaign_ids: list[UUID]) -> dict[UUID, str]:
    rows = Campaign.objects.filter(pk__in=campaign_ids).order_by().values_list("pk", "epoch", "counter")
    return {pk: version_of(epoch, counter) for pk, epoch, counter in rows}


_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def this_hub() -> Hub:
    loop = asyncio.get_running_loop()
    return _hubs.get(loop) or _hubs.setdefault(loop, Hub())
