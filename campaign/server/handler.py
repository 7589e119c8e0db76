"""Django's request handler, made quick for views that are all synchronous."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpResponseBase, StreamingHttpResponse

from campaign.web.spooling import write_steadily


class Handler(ASGIHandler):
    """Runs the signals, the middleware and the view in one hop, on threads that last.

    Django's own handler starts a thread and a database connection for each request, and hops for each middleware.
    A view may stream a file, but nothing that reads the database: a slow download would keep a connection.
    """

    answering = 0  # requests, in this process

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(settings.VIEW_THREADS, thread_name_prefix="view")
        self._respond_in_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        Handler.answering += 1
        try:
            response = await self._respond_in_thread(scope, body)
        finally:
            Handler.answering -= 1
        try:
            await self.send_response(response, send)
        finally:
            if response.streaming:
                await asyncio.to_thread(response.close)

    async def read_body(self, receive: Any) -> IO[bytes]:
        with ExitStack() as unless_whole:
            body = unless_whole.enter_context(SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE))
            while (message := await receive())["type"] != "http.disconnect":
                piece = message.get("body", b"")
                if body.tell() + len(piece) > settings.FILE_UPLOAD_MAX_MEMORY_SIZE:
                    await asyncio.to_thread(write_steadily, body, piece)
                else:
                    body.write(piece)
                if not message.get("more_body"):
                    body.seek(0)
                    unless_whole.pop_all()
                    return body
        raise RequestAborted

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            if isinstance(response, StreamingHttpResponse):
                response.streaming_content = _piece_by_piece(iter(response))
                close_old_connections()
            else:
                response.close()  # which hands the database connection back
            return response


async def _piece_by_piece(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would read them all into memory first."""
    while piece := await asyncio.to_thread(next, pieces, b""):
        yield piece
