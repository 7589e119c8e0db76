"""Django's request handler, made quick for views that are all synchronous."""

from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase


class Handler(ASGIHandler):
    """Runs the signals, the middleware and the view in one hop, on threads that last. No view may stream.

    Django's own handler starts a thread and a database connection for each request, and hops for each middleware.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(settings.VIEW_THREADS, thread_name_prefix="view")
        self._respond_in_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        await self.send_response(await self._respond_in_thread(scope, body), send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            response.close()  # which hands the database connection back
            return response
