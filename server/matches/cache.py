"""The matches in use, replayed and held in memory. Nothing here is trusted over the stored head."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from domain.model.events.base import Opening
from domain.model.events.match import Ruled
from domain.model.state import Match
from domain.projection import advance, project
from domain.record.lines import Recorded, read_line
from server.errors import NotFound
from server.matches.pacing import Pace
from server.store import records
from server.store.database import Queries
from server.store.records import Head

MOST_EVENTS = 200_000
MOST_MATCHES = 1000
EVENTS_A_MILESTONE = 250
EVENTS_A_STEP = 50
NO_SUCH_MATCH = "There is no such match, or it is private."


class History:
    """A match's events. It only grows, so whoever knows a `seq` can keep reading up to there."""

    def __init__(self) -> None:
        self.events: list[Recorded] = []
        self._bookmark: Match | None = None
        self._milestones: dict[int, Match] = {}
        self._counted = self._outside_rulings = 0
        self._is_in_ruling = False

    def events_outside_rulings(self) -> int:
        """It carries on from the last count."""
        for recorded in self.events[self._counted :]:
            if isinstance(recorded.event, Opening):
                self._is_in_ruling = isinstance(recorded.event, Ruled)
            self._outside_rulings += not self._is_in_ruling
        self._counted = len(self.events)
        return self._outside_rulings

    def mark(self, match: Match) -> None:
        """Keeps a state for each stretch of events, so that no look at the past costs a whole replay."""
        self._milestones.setdefault(match.seq // EVENTS_A_MILESTONE, match)

    def match_at(self, seq: int) -> Match:
        """Delayed spectators and replays move forward, so carry on from the last state asked for."""
        match, bookmark = self._milestone_before(seq), self._bookmark
        if bookmark is not None and match.seq < bookmark.seq <= seq:
            match = bookmark
        while match.seq < seq:
            next_milestone = (match.seq // EVENTS_A_MILESTONE + 1) * EVENTS_A_MILESTONE
            match = advance(match, self.events[match.seq : min(seq, next_milestone)])
            self.mark(match)
        self._bookmark = match
        return match

    def _milestone_before(self, seq: int) -> Match:
        for stretch in range(seq // EVENTS_A_MILESTONE, -1, -1):
            if (match := self._milestones.get(stretch)) and match.seq <= seq:
                return match
        return project(self.events[:1])


@dataclass(frozen=True, slots=True, weakref_slot=True)
class CachedMatch:
    """A match as of `head`."""

    head: Head
    match: Match
    history: History


class MatchCache:
    """Writers read through `db`. Readers have `lookups`, and hold no writer up while they wait for it."""

    def __init__(self, db: Queries, lookups: Queries, most_events: int = MOST_EVENTS) -> None:
        self._db = db
        self._lookups = lookups
        self._most_events = most_events
        self._events = 0
        self._held: OrderedDict[str, CachedMatch] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._passing: WeakValueDictionary[Head, CachedMatch] = WeakValueDictionary()

    async def current(self, match_id: str) -> CachedMatch:
        """The match as the database has it now. Of a crowd that asks together, only the first loads it."""
        head = await _stored_head(self._lookups, match_id)
        if held := self._as_of(head):
            return held
        async with self._loading.setdefault(match_id, asyncio.Lock()):
            while (held := self._as_of(head)) is None:
                behind = self.peek(match_id)
                history, match, events = await _catch_up(self._lookups, behind, head)
                async with self.lock(match_id):
                    if self._held.get(match_id) is behind:
                        return self.advance(history, head, match, events)
            return held

    async def in_passing(self, match_id: str) -> CachedMatch:
        """Like `current`, for a reader of many matches, who must not push out those in play.

        Such readers share a match for as long as any of them holds it.
        """
        head = await _stored_head(self._lookups, match_id)
        if (held := self._held.get(match_id)) and held.head == head:
            return held
        async with self._loading.setdefault(match_id, asyncio.Lock()):
            if (held := self._passing.get(head)) is None:
                history, match, events = await _catch_up(self._lookups, None, head)
                history.events = events
                held = self._passing[head] = CachedMatch(head, match, history)
            return held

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
        """Catch up with the stored head, for a writer, who holds the lock."""
        head = await _stored_head(self._db, match_id)
        history, match, events = await _catch_up(self._db, self.peek(match_id), head)
        return self.advance(history, head, match, events)

    def advance(self, history: History, head: Head, match: Match, events: Iterable[Recorded]) -> CachedMatch:
        """Take in events that the database already has. The caller holds the lock."""
        history.events += events
        history.mark(match)
        if replaced := self._held.pop(head.match_id, None):
            self._events -= self._weight(replaced.head)
        self._events += self._weight(head)
        while self._held and (self._events > self._most_events or len(self._held) >= MOST_MATCHES):
            self._events -= self._weight(self._held.popitem(last=False)[1].head)
        held = self._held[head.match_id] = CachedMatch(head, match, history)
        return held

    def _weight(self, head: Head) -> int:
        """A match that filled the cache would take turns with all the others at being loaded again."""
        return min(head.seq, self._most_events // 2)

    def _as_of(self, head: Head) -> CachedMatch | None:
        """If it is in memory. A commit may have come since the head was read."""
        held = self.peek(head.match_id)
        if held is None or held.head == head:
            return held
        if head.seq > held.head.seq or held.history.events[head.seq - 1].hash != head.hash:
            return None
        match = held.match if head.seq == held.head.seq else held.history.match_at(head.seq)
        return CachedMatch(head, match, held.history)


async def _stored_head(db: Queries, match_id: str) -> Head:
    head = await records.read_head(db, match_id)
    if head is None:
        raise NotFound(NO_SUCH_MATCH)
    return head


async def _catch_up(
    db: Queries, held: CachedMatch | None, head: Head
) -> tuple[History, Match, list[Recorded]]:
    """A history, the match at `head`, and the events that the history lacks to reach it."""
    if held and held.head.hash == head.hash:
        return held.history, held.match, []
    if held and not await _is_stored(db, held.head):
        held = None
    history, match = (held.history, held.match) if held else (History(), None)
    events: list[Recorded] = []
    async for page in records.read_lines(db, head.match_id, match.seq if match else 0, head.seq):
        pace = Pace()
        for start in range(0, len(page), EVENTS_A_STEP):
            read = list(map(read_line, page[start : start + EVENTS_A_STEP]))
            match = advance(match, read) if match else project(read)
            events += read
            if not held:
                history.mark(match)
            await pace.give_way()
    if match is None or match.hash != head.hash:
        raise LookupError(f"the stored events of match {head.match_id} don't lead to its head")
    return history, match, events


async def _is_stored(db: Queries, cached: Head) -> bool:
    """False after the database has been restored or failed over to an earlier point."""
    pages = records.read_lines(db, cached.match_id, cached.seq - 1, cached.seq)
    return [read_line(line).hash async for page in pages for line in page] == [cached.hash]
