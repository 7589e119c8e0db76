"""Django's request handler, made quick for views that are all synchronous."""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase


class Handler(ASGIHandler):
    """Runs the middleware and the view in one hop, on threads that last.

    Django's own handler changes thread twice for each middleware, and opens a database connection for each request.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(settings.VIEW_THREADS, thread_name_prefix="view")
        self._respond_in_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await self._respond_in_thread(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            close_old_connections()
