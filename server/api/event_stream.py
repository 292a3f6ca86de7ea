"""Sends a match's followers their server-sent events, and drops one who stops reading."""

import asyncio
import struct
import time
from collections.abc import Iterator
from contextlib import aclosing
from functools import lru_cache

from litestar.types import Receive, Scope, Send

from server.api.disconnection import while_connected
from server.api.request import ApiRequest
from server.matches.pieces import Encoding, Packer, Piece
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
GZIP_HEADERS = [*HEADERS, (b"content-encoding", b"gzip")]
_GZIP_OPENING = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_LAST_BLOCK = b"\x03\0"


def record_lines(view: View, after: int, through: int) -> Iterator[bytes]:
    yield b"".join(b"id: %d\ndata: %b\n\n" % (e.seq, e.line) for e in view.events(after, through - after))


class EventStream:
    """The match of a request, after event `after`. A route returns this as an `ASGIApp`.

    Deflated pieces go out as one gzip stream, so nothing is compressed for any one reader.
    """

    def __init__(
        self, request: ApiRequest, after: int, encoding: Encoding, portraits: str | None = None
    ) -> None:
        self._pieces = request.services.streams.follow(
            request.view, request.caller, after, encoding, portraits
        )
        time = request.view.time
        # A page counts down by this. A delayed one then takes off its delay.
        now_ms = time.ms - (time.lag_ms if request.view.horizon else 0)
        self._headers = [] if portraits is None else [(b"flattop-time", b"%d" % now_ms)]
        self._is_gzip = encoding.deflated
        self._size = self._crc = 0
        self._sending_since: float | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await while_connected(receive, self._send(send), self._until_stuck())

    async def _send(self, send: Send) -> None:
        headers, opening = (GZIP_HEADERS, _GZIP_OPENING) if self._is_gzip else (HEADERS, b"")
        await send({"type": "http.response.start", "status": 200, "headers": [*headers, *self._headers]})
        opening += self._counted(_fixed(GREETING, self._is_gzip))
        await send({"type": "http.response.body", "body": opening, "more_body": True})
        async with aclosing(self._pieces) as pieces:
            async for piece in pieces:
                if not isinstance(piece, Piece):
                    text = HEARTBEAT if piece is None else b"portraits: %b\n\n" % piece.encode()
                    piece = _fixed(text, self._is_gzip)
                body = self._counted(piece)
                self._sending_since = time.monotonic()
                await send({"type": "http.response.body", "body": body, "more_body": True})
                self._sending_since = None
        self._sending_since = time.monotonic()
        ending = _LAST_BLOCK + struct.pack("<II", self._crc, self._size % 2**32) if self._is_gzip else b""
        await send({"type": "http.response.body", "body": ending, "more_body": False})

    def _counted(self, piece: Piece) -> bytes:
        """A gzip stream ends with the size and the CRC of all its text."""
        if self._is_gzip:
            self._size += piece.size
            self._crc = piece.crc_after(self._crc)
        return piece.content

    async def _until_stuck(self) -> None:
        """A send only waits when the reader's buffers are full. A timeout on each would cost more than it."""
        waited = 0.0
        while waited < PATIENCE_S:
            await asyncio.sleep(PATIENCE_S - waited)
            waited = 0 if self._sending_since is None else time.monotonic() - self._sending_since


@lru_cache(1000)
def _fixed(text: bytes, deflated: bool) -> Piece:
    packer = Packer(deflated=deflated)
    packer.add(text)
    return packer.finish()
