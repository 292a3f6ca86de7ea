"""Sends a match's followers their server-sent events, and drops one who stops reading."""

import asyncio
from collections.abc import AsyncGenerator, Coroutine
from contextlib import aclosing, suppress

from litestar.types import Receive, Scope, Send

from server.matches.sight import View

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

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send_until_disconnected(self._send(send), receive)

    async def _send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await send({"type": "http.response.body", "body": GREETING, "more_body": True})
        # A send only waits when the reader's buffers are full. Leaving it unfinished closes the connection.
        with suppress(TimeoutError):
            async with aclosing(self._frames) as frames:
                async for frame in frames:
                    async with asyncio.timeout(PATIENCE_S):
                        await send(
                            {"type": "http.response.body", "body": frame or HEARTBEAT, "more_body": True}
                        )
            await send({"type": "http.response.body", "body": b"", "more_body": False})


async def send_until_disconnected(work: Coroutine[None, None, None], receive: Receive) -> None:
    sending = asyncio.create_task(work)
    listening = asyncio.create_task(_until_disconnected(receive))
    try:
        await asyncio.wait([sending, listening], return_when=asyncio.FIRST_COMPLETED)
        if sending.done():
            sending.result()
    finally:
        sending.cancel()
        listening.cancel()


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
