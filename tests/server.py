"""The real application, served from a thread of the test's own process."""

import asyncio
import socket
import threading
import time

import uvicorn
from channels.db import database_sync_to_async

# Not localhost, so that pages are an insecure context, as they are on a phone.
HOST = "table.test"


class Server:
    def __init__(self):
        from campaign.server.asgi import application

        self._socket = socket.create_server(("127.0.0.1", 0))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = self._socket.getsockname()[1]
        self.url = f"http://{HOST}:{self.port}"
        config = uvicorn.Config(
            application, ws="websockets-sansio", lifespan="off", log_config=None, timeout_graceful_shutdown=2
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._thread.start()
        while not self._uvicorn.started and self._thread.is_alive():
            time.sleep(0.01)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await self._uvicorn.serve([self._socket])

    def call(self, function, *args, **kwargs):
        """Run a function as a view would be run, so that what it saves is pushed to the open pages."""
        work = database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    def settle(self):
        """Wait for requests and sockets to end, so that none of them meets an emptied database."""
        deadline = time.monotonic() + 5
        while self._uvicorn.server_state.tasks and time.monotonic() < deadline:
            time.sleep(0.01)

    def stop(self):
        self._uvicorn.should_exit = True
        self._thread.join(10)
