"""Sends a match's followers their server-sent events, and drops one who stops reading."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing

from litestar.types import Receive, Scope, Send

from server.api.disconnection import while_connected
from server.matches.visibility import View

MEDIA_TYPE = "text/event-stream"
PATIENCE_S = 20
GREETING = b"retry: 1000\n\n"
HEARTBEAT = b":\n\n"
HEADERS = [
    (b"content-type", f"{MEDIA_TYPE}; charset=utf-8".encode()),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def record_lines(view: View, after: int, through: int) -> bytes:
    return b"".join(b"id: %d\ndata: %b\n\n" % (e.seq, e.line) for e in view.events(after, through - after))


class EventStream:
    """A route returns this as an `ASGIApp`."""

    def __init__(self, frames: AsyncGenerator[bytes, None]) -> None:
        self._frames = frames
        self._sending_since: float | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await while_connected(receive, self._send(send), self._until_stuck())

    async def _send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await send({"type": "http.response.body", "body": GREETING, "more_body": True})
        async with aclosing(self._frames) as frames:
            async for frame in frames:
                self._sending_since = time.monotonic()
                await send({"type": "http.response.body", "body": frame or HEARTBEAT, "more_body": True})
                self._sending_since = None
        self._sending_since = time.monotonic()
        await send({"type": "http.response.body", "body": b"", "more_body": False})

    async def _until_stuck(self) -> None:
        """A send only waits when the reader's buffers are full. A timeout on each would cost more than it."""
        waited = 0.0
        while waited < PATIENCE_S:
            await asyncio.sleep(PATIENCE_S - waited)
            waited = 0 if self._sending_since is None else time.monotonic() - self._sending_since
