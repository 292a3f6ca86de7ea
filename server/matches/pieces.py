"""A record's events as a stream sends them, in pieces that are each made once for all who read them.

A piece is filed under the hash of its last event, so it is never out of date. Only a `View` that reaches
that event can name it, so what is kept here shows nobody more than they may see.
"""

import asyncio
import zlib
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager
from typing import Final, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from domain.model.events.base import Opening
from server.matches.pacing import Pace
from server.matches.visibility import View

EVENTS_A_PIECE: Final = 250
MOST_BYTES: Final = 64 * 2**20
_BYTES_AN_ENTRY: Final = 500

Encoder: TypeAlias = Callable[[View, int, int], Iterator[bytes]]
"""Writes out the events after one `seq` and through another, a little at a time, the same for any view."""


class Piece(NamedTuple):
    """`size` is that of the text, even where `content` is deflated."""

    content: bytes
    size: int
    crc_over_zeros: int

    def crc_after(self, crc: int) -> int:
        """Carries a CRC-32 on through the text. It is linear, so zeros can stand in for what isn't kept."""
        return zlib.crc32(bytes(self.size), crc) ^ self.crc_over_zeros


class Packer:
    """Makes a piece. A deflated one refers to nothing before it, so it fits into any gzip stream."""

    def __init__(self, *, deflated: bool) -> None:
        self._deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS) if deflated else None
        self._parts: list[bytes] = []
        self._size = self._crc = 0

    def add(self, text: bytes) -> None:
        self._size, self._crc = self._size + len(text), zlib.crc32(text, self._crc)
        self._parts.append(self._deflater.compress(text) if self._deflater else text)

    def finish(self) -> Piece:
        ending = self._deflater.flush(zlib.Z_SYNC_FLUSH) if self._deflater else b""
        return Piece(b"".join([*self._parts, ending]), self._size, self._crc ^ zlib.crc32(bytes(self._size)))


class Encoding(NamedTuple):
    encode: Encoder
    deflated: bool = False


_Key: TypeAlias = tuple[Encoding, int, str]


class Pieces:
    """Those that were last used."""

    def __init__(self) -> None:
        self._made: OrderedDict[_Key, Piece] = OrderedDict()
        self._bytes = 0
        self._making: WeakValueDictionary[_Key, asyncio.Lock] = WeakValueDictionary()

    async def of(
        self,
        encoding: Encoding,
        view: View,
        after: int,
        through: int,
        turn: AbstractAsyncContextManager[None],
    ) -> Piece:
        """One that has to be made waits for `turn`."""
        key = (encoding, after, view.events(through - 1, 1)[0].hash)
        if key not in self._made:
            async with turn, self._making.setdefault(key, asyncio.Lock()):
                if key not in self._made:
                    self._keep(key, await _make(encoding, view, after, through))
        self._made.move_to_end(key)
        return self._made[key]

    def _keep(self, key: _Key, piece: Piece) -> None:
        self._bytes += len(piece.content) + _BYTES_AN_ENTRY
        while self._made and self._bytes > MOST_BYTES:
            self._bytes -= len(self._made.popitem(last=False)[1].content) + _BYTES_AN_ENTRY
        self._made[key] = piece


def end_of_piece(view: View, after: int) -> int:
    """Pieces end at the same places wherever a reader began: with a commit, unless that is very long."""
    mark = (after // EVENTS_A_PIECE + 1) * EVENTS_A_PIECE
    if view.seq <= mark:
        return view.seq
    for recorded in view.events(mark, EVENTS_A_PIECE):
        if isinstance(recorded.event, Opening):
            return recorded.seq - 1
    return view.seq if view.seq < mark + EVENTS_A_PIECE else mark


async def _make(encoding: Encoding, view: View, after: int, through: int) -> Piece:
    pace, packer = Pace(), Packer(deflated=encoding.deflated)
    for text in encoding.encode(view, after, through):
        packer.add(text)
        await pace.give_way()
    return packer.finish()
