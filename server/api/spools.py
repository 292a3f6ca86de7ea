"""A long answer waits for its reader in a temporary file, so that a slow reader costs next to no memory."""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile, gettempdir
from typing import IO, Final

from litestar.types import Receive, Scope, Send

from server.api.disconnection import while_connected
from server.errors import Phrase, TooMany, Unavailable

BYTES_A_WRITE: Final = 64 * 1024
LONG_BYTES: Final = 256 * 1024
MOST_BYTES: Final = 512 * 2**20
HUGE_BYTES: Final = 4 * 2**20
"""Larger files may fill only half of the room, so that they can't shut out the usual ones."""
PATIENCE_S: Final = 60


class Spool:
    """`size` is a guess until it `is_whole`. Whoever writes to one that is shared holds `writing`."""

    def __init__(self, file: IO[bytes], size: int) -> None:
        self.file = file
        self.size = size
        self.is_whole = False
        self.writing = asyncio.Lock()
        self.readers = 0

    def write(self, content: bytes | memoryview) -> None:
        self.size = max(self.size, self.file.seek(0, os.SEEK_END) + self.file.write(content))

    def empty(self) -> None:
        self.file.truncate(0)

    def finish(self) -> None:
        self.size, self.is_whole = self.file.seek(0, os.SEEK_END), True

    async def send(self, send: Send) -> None:
        """Raises TimeoutError if the reader stops reading."""
        for start in range(0, self.file.seek(0, os.SEEK_END), BYTES_A_WRITE):
            self.file.seek(start)
            body = self.file.read(BYTES_A_WRITE)
            async with asyncio.timeout(PATIENCE_S):
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await asyncio.sleep(0)  # Sending never waits for a reader who keeps up.


_open: dict[Hashable, Spool] = {}


def is_open(name: Hashable) -> bool:
    return name in _open


def require_room(size: int = 0) -> None:
    """Before an answer begins, as after that it could only be cut short."""
    with suppress(FileNotFoundError):  # No folder for temporary files can be written to.
        if shutil.disk_usage(gettempdir()).free > size + LONG_BYTES:
            return
    raise Unavailable(Phrase("no_room_to_send"))


@contextmanager
def spool(size: int, name: Hashable = None, *, limited: bool = True) -> Iterator[Spool]:
    """All who give the same `name` share one, which lasts until the last of them has left."""
    name = object() if name is None else name
    if name not in _open:
        room = MOST_BYTES if size < HUGE_BYTES else MOST_BYTES // 2
        if limited and sum(each.size for each in _open.values()) >= room:
            raise TooMany(Phrase("downloads_busy"))
        require_room(size)
        _open[name] = Spool(TemporaryFile(prefix="flattop-"), size)  # noqa: SIM115 (its last reader closes it)
    opened = _open[name]
    opened.readers += 1
    try:
        yield opened
    finally:
        opened.readers -= 1
        if not opened.readers:
            _open.pop(name).file.close()


def let_go_of_match(scope: Scope) -> None:
    """The request's view would keep the whole record in memory for as long as the reader takes."""
    scope["auth"] = None


class LongAnswer:
    """The answer to a GET, all of which is at hand. A route returns this as an `ASGIApp`."""

    def __init__(self, body: bytes, headers: Iterable[tuple[bytes, bytes]]) -> None:
        self._body = body
        self._headers = [*headers, (b"content-length", b"%d" % len(body))]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with spool(len(self._body)) as spooled:
            spooled.write(self._body)
            del self._body
            let_go_of_match(scope)
            await send({"type": "http.response.start", "status": 200, "headers": self._headers})
            await while_connected(receive, finishing(spooled.send(send), send))


async def finishing(sending: Awaitable[None], send: Send) -> None:
    """Left unfinished, an answer closes the connection, and the reader knows that it is not whole."""
    with suppress(TimeoutError):
        await sending
        await send({"type": "http.response.body", "body": b"", "more_body": False})
