"""Reading matches: one at a time, or as a list."""

import asyncio
import logging

from msgspec import Struct

from domain.model.setup.scenario import ScenarioId
from domain.record.chain import timestamp
from domain.record.lines import Unreadable
from domain.text.folding import name_key, search_words
from server.errors import Phrase, TooMany
from server.matches.cache import MatchCache
from server.matches.callers import ANYBODY, Caller
from server.matches.clock import WatchedClock, moment_of
from server.matches.listing import WORDS_EDITION, Listing, listing_from, listing_row
from server.matches.timekeeping import goes_by_the_machine, time_in
from server.matches.visibility import View, view_of
from server.store import listings, records
from server.store.database import Queries
from server.store.listings import Reader, Search
from server.store.records import Reckoning

LOADING_PATIENCE_S = 10

log = logging.getLogger(__name__)


class MatchPage(Struct, frozen=True):
    """`next` is the `before` of the following page, if there is one."""

    matches: list[Listing]
    next: str | None


def reader_of(caller: Caller) -> Reader:
    grant = caller.grant
    return Reader(caller.organiser, grant.scope if grant else None, grant.holder if grant else None)


class MatchReader:
    def __init__(self, db: Queries, cache: MatchCache, clock: WatchedClock) -> None:
        self._db = db
        self._cache = cache
        self._clock = clock
        # Those who have a token queue apart, so that no crowd keeps them from their match.
        self._loading = {has_token: asyncio.Lock() for has_token in (False, True)}

    async def view(self, match_id: str, caller: Caller) -> View:
        if self._cache.peek(match_id) is None:
            await self._load(match_id, self._loading[caller != ANYBODY])
        return view_of(await self._cache.current(match_id), caller, self._clock.read())

    async def _load(self, match_id: str, turn: asyncio.Lock) -> None:
        """One at a time, as each takes a slice of every round of the event loop."""
        try:
            async with asyncio.timeout(LOADING_PATIENCE_S):
                await turn.acquire()
        except TimeoutError:
            raise TooMany(Phrase("ration_used")) from None
        try:
            # Of a crowd that came together, all but the first find it here by now.
            if self._cache.peek(match_id) is None:
                await self._cache.current(match_id)
        finally:
            turn.release()

    async def view_in_passing(self, match_id: str, caller: Caller) -> View:
        """The same view, of a match that isn't worth keeping in memory."""
        return view_of(await self._cache.in_passing(match_id), caller, self._clock.read())

    async def time_in(self, match_id: str, reckoning: Reckoning) -> str:
        """For a row of a list. The match is loaded only if the clock has done something odd."""
        if goes_by_the_machine(reckoning, now := self._clock.read()):
            return timestamp(moment_of(now.wall_ms))
        return time_in(await self._cache.current(match_id), self._clock.read()).at

    async def page(
        self,
        caller: Caller,
        *,
        text: str = "",
        finished: bool | None = None,
        scenario: ScenarioId | None = None,
        name: str | None = None,
        closest: bool = False,
        before: str | None = None,
        limit: int = 50,
    ) -> MatchPage:
        """The matches that `view` would show this caller: the newest first, or the `closest`."""
        search = Search(
            words=search_words(text),
            finished=finished,
            scenario=scenario,
            name_key=None if name is None else name_key(name),
            closest=closest,
            before=before,
            limit=limit + 1,
            reader=reader_of(caller),
        )
        found = [listing_from(row) for row in await listings.find(self._db, search)]
        return MatchPage(found[:limit], found[limit - 1].id if len(found) > limit else None)

    async def rebuild_list(self) -> int:
        """Write every match's listing again from its events, while play goes on. Returns how many."""
        await listings.create_table(self._db)
        match_ids = await records.match_ids(self._db)
        for match_id in match_ids:
            await self._relist(match_id)
        return len(match_ids)

    async def update_list(self) -> None:
        """Rebuild only what the list lacks, or what an older Flattop wrote."""
        await listings.create_table(self._db)
        for match_id in await listings.outdated(self._db, WORDS_EDITION):
            try:
                await self._relist(match_id)
            except (LookupError, Unreadable):
                log.exception("Match %s can't be read, so its listing is left as it was.", match_id)

    async def _relist(self, match_id: str) -> None:
        listed = False
        while not listed:
            held = await self._cache.in_passing(match_id)
            row = listing_row(held.match, held.history.events[0].at)
            listed = await listings.replace(self._db, match_id, held.head.seq, row)
