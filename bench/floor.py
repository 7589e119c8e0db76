"""The floor: a bare ASGI app that answers each POST by sending every socket its next recorded message.

`python floor.py PORT RECORDING`. It imports nothing of Wild Die's.
"""

import json
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import uvicorn

Send = Callable[[dict[str, Any]], Awaitable[None]]


class FloorApp:
    def __init__(self, recording: list[list[str]]) -> None:
        """For each command, a message for each socket."""
        self.recording = iter(recording)
        self.sockets: list[Send] = []

    async def __call__(self, scope: dict[str, Any], receive: Callable[[], Awaitable[Any]], send: Send) -> None:
        await receive()
        if scope["type"] == "websocket":
            self.sockets.append(send)
            await send({"type": "websocket.accept"})
            while (await receive())["type"] != "websocket.disconnect":
                pass
            return
        for socket, text in zip(self.sockets, next(self.recording), strict=True):
            await socket({"type": "websocket.send", "text": text})
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"14")]})
        await send({"type": "http.response.body", "body": b'{"done": true}'})


if __name__ == "__main__":
    app = FloorApp(json.loads(Path(sys.argv[2]).read_text()))
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), ws="websockets-sansio", lifespan="off", log_config=None)
