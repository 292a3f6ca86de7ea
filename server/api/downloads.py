"""Sends an export as a file. Each match's part of it is made whole, and then waits for the reader on disk."""

from collections.abc import AsyncGenerator, Hashable
from contextlib import aclosing
from typing import ClassVar, Final

from litestar.types import Receive, Scope, Send

from server.api.disconnection import while_connected
from server.api.spools import LONG_BYTES, Spool, finishing, let_go_of_match, require_room, spool
from server.errors import Phrase, TooMany
from server.exports.export import MEDIA_TYPES, Export
from server.matches.pacing import Pace

MOST_BULK_EXPORTS: Final = 4
BYTES_AN_EVENT: Final = 1000
"""More than any format takes."""


class MatchDownload:
    """A route returns this as an `ASGIApp`. All who are downloading the same `name` share one file."""

    def __init__(self, export: Export, events: int, name: Hashable, *, limited: bool) -> None:
        self._headers, self._export = _headers(export), export
        self._spool = spool(events * BYTES_AN_EVENT, name, limited=limited)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        let_go_of_match(scope)
        with self._spool as spooled:
            await send({"type": "http.response.start", "status": 200, "headers": self._headers})
            await while_connected(receive, finishing(self._send(spooled, send), send))

    async def _send(self, spooled: Spool, send: Send) -> None:
        async with spooled.writing:
            if not spooled.is_whole:
                spooled.empty()  # Whoever began it may have hung up.
                async with aclosing(self._export.chunks()) as chunks:
                    while await _write_part(chunks, spooled):
                        pass
                spooled.finish()
        del self._export
        await spooled.send(send)


class BulkDownload:
    """A route returns this as an `ASGIApp`. Only a few that are `limited` run at once."""

    _running: ClassVar[int] = 0

    def __init__(self, export: Export, *, limited: bool) -> None:
        self._export, self._limited = export, limited

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._limited and BulkDownload._running >= MOST_BULK_EXPORTS:
            raise TooMany(Phrase("exports_busy"))
        require_room()
        BulkDownload._running += self._limited
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _headers(self._export)})
            await while_connected(receive, finishing(self._send(send), send))
        finally:
            BulkDownload._running -= self._limited

    async def _send(self, send: Send) -> None:
        with spool(0, limited=False) as spooled:
            async with aclosing(self._export.chunks()) as chunks:
                has_more = True
                while has_more:
                    spooled.empty()
                    has_more = await _write_part(chunks, spooled)
                    await spooled.send(send)


async def _write_part(chunks: AsyncGenerator[bytes, None], spooled: Spool) -> bool:
    """As far as the next point at which the export holds no match. False if that is its end."""
    async for chunk in chunks:
        if not chunk:
            return True
        pace = Pace()
        for start in range(0, len(chunk), LONG_BYTES):
            spooled.write(memoryview(chunk)[start : start + LONG_BYTES])
            await pace.give_way()
    return False


def _headers(export: Export) -> list[tuple[bytes, bytes]]:
    media_type = MEDIA_TYPES[export.extension]
    headers = {
        "content-type": f"{media_type}; charset=utf-8" if media_type.startswith("text/") else media_type,
        # The name is made of ids alone, and so needs no escaping.
        "content-disposition": f'attachment; filename="{export.file_name}"',
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        "x-accel-buffering": "no",
    }
    return [(name.encode(), value.encode()) for name, value in headers.items()]
