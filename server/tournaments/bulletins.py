"""A tournament's notices, worked out once for all who read them, and again only when it has changed."""

import asyncio
import gzip
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Final, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

import msgspec

from server.matches.callers import Caller
from server.matches.recent import keep_recent
from server.store import tournaments
from server.store.clock import Reading
from server.store.database import Queries
from server.tournaments.reading import Tournaments
from server.tournaments.visibility import TournamentView

MOST_BULLETINS: Final = 500
RESTS_A_RENDERING: Final = 4
"""So that one bulletin takes about a fifth of a processor at most, however fast its tournament changes."""
LONGEST_REST_S: Final = 0.2

Render: TypeAlias = Callable[[TournamentView], object]


class Bulletin(NamedTuple):
    content: bytes
    compressed: bytes
    etag: str


class _Posted(NamedTuple):
    """It is good while the tournament has this `stamp`, until a delay ends or the clock leaps."""

    bulletin: Bulletin
    stamp: tournaments.Stamp
    made: Reading
    wait_ms: int | None
    rested_at: float

    def is_due(self, now: Reading) -> bool:
        has_leapt = (now.jumped_ms, now.away_ms) != (self.made.jumped_ms, self.made.away_ms)
        return has_leapt or (self.wait_ms is not None and now.wall_ms >= self.made.wall_ms + self.wait_ms)


@dataclass
class _Queue:
    """Those who ask during one look at the database share the next, so that none is told of the past."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    next_look: asyncio.Task[Bulletin] | None = None


class Bulletins:
    def __init__(self, db: Queries, reader: Tournaments) -> None:
        self._db = db
        self._reader = reader
        self._posted: dict[Hashable, _Posted] = {}
        self._queues: WeakValueDictionary[Hashable, _Queue] = WeakValueDictionary()

    async def read(self, tournament_id: str, caller: Caller, render: Render) -> Bulletin:
        key = (tournament_id, caller, render)
        queue = self._queues.setdefault(key, _Queue())
        if queue.next_look is None:
            queue.next_look = asyncio.create_task(self._look(queue, *key))
        return await asyncio.shield(queue.next_look)

    async def _look(self, queue: _Queue, tournament_id: str, caller: Caller, render: Render) -> Bulletin:
        key = (tournament_id, caller, render)
        async with queue.turn:
            queue.next_look = None
            posted, stamp = self._posted.get(key), await tournaments.read_stamp(self._db, tournament_id)
            if posted is None or posted.stamp != stamp or posted.is_due(self._reader.clock.read()):
                await asyncio.sleep(max(posted.rested_at - time.monotonic(), 0) if posted else 0)
                posted = await self._render(tournament_id, caller, render, posted)
            return keep_recent(self._posted, key, posted, MOST_BULLETINS).bulletin

    async def _render(
        self, tournament_id: str, caller: Caller, render: Render, last: _Posted | None
    ) -> _Posted:
        began = time.thread_time()
        view = await self._reader.view(tournament_id, caller)
        content = msgspec.json.encode(render(view))
        if last and last.bulletin.content == content:
            bulletin = last.bulletin
        else:
            bulletin = Bulletin(content, gzip.compress(content, 1), f'W/"{sha256(content).hexdigest()[:16]}"')
        rest = min(RESTS_A_RENDERING * (time.thread_time() - began), LONGEST_REST_S)
        return _Posted(bulletin, view.stamp, view.now, view.wait_ms, time.monotonic() + rest)
