"""One browser's socket. It only listens: commands go by POST."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from campaign.models import Campaign
from combat.live.hub import Watch, this_hub
from combat.live.logins import Login
from combat.projection.snapshot import Snapshot, version_of
from combat.viewers import Viewer, find_viewer

GONE = 4403


class TableSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None  # the hub listens for all its sockets
    seat = ""
    is_screen = False
    login: Login | None = None
    heard_at = 0.0
    _dismissed = False
    _sent: dict[str, bytes] = {}
    _sent_from: Snapshot | None = None
    _watch: Watch | None = None

    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        viewer = await database_sync_to_async(find_viewer)(
            route["kind"], route["place"], user=self.scope["user"], cookies=self.scope["cookies"]
        )
        # Accept even a stranger: a browser cannot read why a handshake failed, and would retry for ever.
        await self.accept()
        if not viewer:
            await self.close(GONE)
            return
        if viewer.gm:
            self.login = Login(self.scope["session"].session_key, self.scope["user"].pk, self.scope["user"].password)
        self.seat, self.heard_at, self._due = viewer.seat, time.monotonic(), asyncio.Event()
        self.is_screen = viewer.kind == "screen"
        self._watch = this_hub().join(viewer.campaign.pk, self)
        # The whole row would stay in memory for as long as the socket does.
        bare = Campaign(**{name: getattr(viewer.campaign, name) for name in ("id", "epoch", "counter", "screen_token")})
        self._writer = asyncio.create_task(self._write(Viewer(viewer.kind, bare, viewer.seat), self._watch))

    async def __call__(self, scope: Any, receive: Callable[[], Awaitable[dict[str, Any]]], send: Any) -> None:
        async def next_event() -> dict[str, Any]:
            # Whatever a browser sends means "still here". Channels would spend a task and a thread's time on each.
            while (message := await receive())["type"] == "websocket.receive":
                self.heard_at = time.monotonic()
                if message.get("text") == "everything" and self._watch:
                    self._sent, self._sent_from = {}, None
                    self.nudge()
            return message

        try:
            await super().__call__(scope, next_event, send)
        finally:
            if self._watch:
                self._writer.cancel()
                this_hub().leave(self._watch, self)

    def nudge(self) -> None:
        self._due.set()

    def dismiss(self) -> None:
        self._dismissed = True
        self.nudge()

    async def _write(self, viewer: Viewer, watch: Watch) -> None:
        """Sends only the newest state, so that a slow phone skips versions and holds nobody up."""
        try:
            await watch.catch_up(version_of(viewer.campaign.epoch, viewer.campaign.counter))
            await watch.draw_for(self)
            if watch.snapshot and watch.snapshot.version.encode() == self.scope["query_string"]:
                self._sent = watch.snapshot.sent_to(viewer) or {}
            while message := self._next_message(viewer, watch):
                self._due.clear()
                await self.send(message)
                await self._due.wait()
                if self._dismissed:
                    # A plain close lets the browser try again: after changing its password, it has a newer login.
                    await self.close()
                    return
                await watch.draw_for(self)
            await self.close(GONE)
        except Exception:  # the browser has left, or the database is away; either way it will open a new socket
            return

    def _next_message(self, viewer: Viewer, watch: Watch) -> str:
        """One with no regions serves as the heartbeat. It is "" if the viewer has lost their place."""
        snapshot = watch.snapshot
        if snapshot and snapshot is self._sent_from:
            return _message(watch, snapshot, viewer, {})
        if not snapshot or (regions := snapshot.sent_to(viewer)) is None:
            return ""
        changed = {name: html for name, html in regions.items() if self._sent.get(name) != html}
        self._sent, self._sent_from = regions, snapshot
        return _message(watch, snapshot, viewer, changed)


def _message(watch: Watch, snapshot: Snapshot, viewer: Viewer, regions: dict[str, bytes]) -> str:
    key, shared = tuple(regions), viewer.kind == "screen" or not regions
    if shared and key in watch.messages:
        return watch.messages[key]
    as_they_are = {name: msgspec.Raw(html) for name, html in regions.items()}
    message = msgspec.json.encode({"version": snapshot.version, "regions": as_they_are}).decode()
    if shared:
        watch.messages[key] = message
    return message
