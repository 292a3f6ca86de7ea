"""Sends an export as a file, as it is being made."""

import asyncio
from contextlib import aclosing, suppress
from typing import ClassVar, Final

from litestar.types import Receive, Scope, Send

from server.api.disconnection import while_connected
from server.errors import Phrase, TooMany
from server.exports.export import MEDIA_TYPES, Export

MOST_BULK_EXPORTS: Final = 4
PATIENCE_S: Final = 60


class Download:
    """A route returns this as an `ASGIApp`. Only a few that are `limited` run at once."""

    _running: ClassVar[int] = 0

    def __init__(self, export: Export, *, limited: bool = False) -> None:
        self._export, self._limited = export, limited

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._limited and Download._running >= MOST_BULK_EXPORTS:
            raise TooMany(Phrase("exports_busy"))
        Download._running += self._limited
        try:
            await while_connected(receive, self._send(send))
        finally:
            Download._running -= self._limited

    async def _send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self._headers()})
        # Left unfinished, the answer closes the connection, and the reader knows that the file is not whole.
        with suppress(TimeoutError):
            async with aclosing(self._export.chunks()) as chunks:
                async for chunk in chunks:
                    async with asyncio.timeout(PATIENCE_S):
                        await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body", "body": b"", "more_body": False})

    def _headers(self) -> list[tuple[bytes, bytes]]:
        media_type = MEDIA_TYPES[self._export.extension]
        headers = {
            "content-type": f"{media_type}; charset=utf-8" if media_type.startswith("text/") else media_type,
            # The name is made of ids alone, and so needs no escaping.
            "content-disposition": f'attachment; filename="{self._export.file_name}"',
            "cache-control": "no-store",
            "x-content-type-options": "nosniff",
            "x-accel-buffering": "no",
        }
        return [(name.encode(), value.encode()) for name, value in headers.items()]
