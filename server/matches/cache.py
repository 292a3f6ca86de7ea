"""The matches in use, replayed and held in memory. Nothing here is trusted over the stored head."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from domain.model.state import Match
from domain.projection import advance, project
from domain.record.lines import Recorded, read_line
from server.errors import NotFound
from server.store import records
from server.store.database import Queries
from server.store.records import Head

MOST_EVENTS = 200_000
MOST_MATCHES = 1000
EVENTS_A_MILESTONE = 500
NO_SUCH_MATCH = "There is no such match, or it is private."


class History:
    """A match's events. It only grows, so whoever knows a `seq` can keep reading up to there."""

    def __init__(self) -> None:
        self.events: list[Recorded] = []
        self._bookmark: Match | None = None
        self._milestones: dict[int, Match] = {}

    def match_at(self, seq: int) -> Match:
        """Delayed spectators and replays move forward, so carry on from the last state asked for."""
        match, milestone = self._bookmark, seq - seq % EVENTS_A_MILESTONE
        if match is None or not milestone <= match.seq <= seq:
            match = self._at_milestone(milestone)
        match = self._bookmark = advance(match, self.events[match.seq : seq])
        return match

    def _at_milestone(self, seq: int) -> Match:
        """With these, one who looks far back doesn't cost those who follow live a whole replay."""
        match = project(self.events[:1])
        for stop in range(EVENTS_A_MILESTONE, seq + 1, EVENTS_A_MILESTONE):
            if stop not in self._milestones:
                self._milestones[stop] = advance(match, self.events[match.seq : stop])
            match = self._milestones[stop]
        return match


@dataclass(frozen=True, slots=True)
class CachedMatch:
    """A match as of `head`."""

    head: Head
    match: Match
    history: History


class MatchCache:
    def __init__(self, db: Queries, most_events: int = MOST_EVENTS) -> None:
        self._db = db
        self._most_events = most_events
        self._events = 0
        self._held: OrderedDict[str, CachedMatch] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def current(self, match_id: str) -> CachedMatch:
        """The match as the database has it now."""
        held = self.peek(match_id)
        if held and held.head == await records.read_head(self._db, match_id):
            return held
        async with self.lock(match_id):
            return await self.refresh(match_id)

    async def in_passing(self, match_id: str) -> CachedMatch:
        """Like `current`, for a reader of many matches, who must not push out those in play."""
        head = await records.read_head(self._db, match_id)
        if head is None:
            raise NotFound(NO_SUCH_MATCH)
        if (held := self._held.get(match_id)) and held.head == head:
            return held
        history = History()
        match, history.events = await self._replay(head, None)
        return CachedMatch(head, match, history)

    def lock(self, match_id: str) -> asyncio.Lock:
        """Held by whoever changes what is cached of this match."""
        return self._locks.setdefault(match_id, asyncio.Lock())

    def peek(self, match_id: str) -> CachedMatch | None:
        """What is cached, which another server may have overtaken."""
        held = self._held.get(match_id)
        if held:
            self._held.move_to_end(match_id)
        return held

    async def refresh(self, match_id: str) -> CachedMatch:
        """Catch up with the stored head. The caller holds the lock."""
        head = await records.read_head(self._db, match_id)
        if head is None:
            raise NotFound(NO_SUCH_MATCH)
        held = self.peek(match_id)
        if held and held.head.hash == head.hash:
            return self.advance(held.history, head, held.match, [])
        if held and await self._extends(head, held.head):
            return self.advance(held.history, head, *await self._replay(head, held.match))
        return self.advance(History(), head, *await self._replay(head, None))

    def advance(self, history: History, head: Head, match: Match, events: Iterable[Recorded]) -> CachedMatch:
        """Take in events that the database already has. The caller holds the lock."""
        history.events += events
        if replaced := self._held.pop(head.match_id, None):
            self._events -= replaced.head.seq
        self._events += head.seq
        while self._held and (self._events > self._most_events or len(self._held) >= MOST_MATCHES):
            self._events -= self._held.popitem(last=False)[1].head.seq
        held = self._held[head.match_id] = CachedMatch(head, match, history)
        return held

    async def _extends(self, head: Head, cached: Head) -> bool:
        """False after the database has been restored or failed over to an earlier point."""
        pages = records.read_lines(self._db, head.match_id, cached.seq - 1, cached.seq)
        return [read_line(line).hash async for page in pages for line in page] == [cached.hash]

    async def _replay(self, head: Head, match: Match | None) -> tuple[Match, list[Recorded]]:
        events: list[Recorded] = []
        async for page in records.read_lines(self._db, head.match_id, match.seq if match else 0, head.seq):
            read = list(map(read_line, page))
            match = advance(match, read) if match else project(read)
            events += read
        if match is None or match.hash != head.hash:
            raise LookupError(f"the stored events of match {head.match_id} don't lead to its head")
        return match, events
