"""Tournaments and their matches, held in memory. Nothing here is trusted over the stored heads."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import reduce

from msgspec.structs import replace

from domain.record.lines import Recorded
from domain.tournament.events import TournamentEvent
from domain.tournament.fold import apply, project
from domain.tournament.keys import KeyTrail
from domain.tournament.state import Tournament
from server.errors import NotFound
from server.matches.cache import CachedMatch, History, MatchCache
from server.matches.recent import keep_recent
from server.store import tournaments
from server.store.database import Queries
from server.store.records import Head, TournamentHead

MOST_TOURNAMENTS = 200
MOST_FINISHED_MATCHES = 2000
MOST_LIVE_TRAILS = 2000
NO_SUCH_TOURNAMENT = "There is no such tournament, or it is private."


@dataclass(frozen=True, slots=True)
class CachedTournament:
    head: TournamentHead
    tournament: Tournament
    events: list[Recorded[TournamentEvent]]


@dataclass(frozen=True, slots=True)
class TrailedMatch:
    """A finished match is `held` without its history, which `view_of` needs only for a delay."""

    held: CachedMatch
    keys: KeyTrail


class TournamentCache:
    def __init__(self, db: Queries, matches: MatchCache) -> None:
        self._db = db
        self._matches = matches
        self._tournaments: dict[str, CachedTournament] = {}
        self._finished: dict[str, TrailedMatch] = {}
        self._live_trails: dict[str, KeyTrail] = {}

    async def current(self, tournament_id: str) -> CachedTournament:
        head = await tournaments.read_head(self._db, tournament_id)
        if head is None:
            raise NotFound(NO_SUCH_TOURNAMENT)
        return await self.at(head)

    async def at(self, head: TournamentHead) -> CachedTournament:
        held = self._tournaments.get(head.tournament_id)
        if held is None or held.head != head:
            held = await self._caught_up(held, head)
        return keep_recent(self._tournaments, head.tournament_id, held, MOST_TOURNAMENTS)

    async def matches(self, tournament_id: str, only: Collection[str] | None = None) -> list[TrailedMatch]:
        heads = await tournaments.match_heads(self._db, tournament_id)
        return [await self._match(head) for head in heads if only is None or head.match_id in only]

    async def _caught_up(self, held: CachedTournament | None, head: TournamentHead) -> CachedTournament:
        """Every slip is an event, so only what is new is read, unless a restore has changed the past."""
        if held and held.head.seq <= head.seq:
            last, *new = await tournaments.read_events(self._db, head, held.head.seq)
            if last.hash == held.head.hash:
                return CachedTournament(head, reduce(apply, new, held.tournament), [*held.events, *new])
        events = await tournaments.read_events(self._db, head)
        return CachedTournament(head, project(events), events)

    async def _match(self, head: Head) -> TrailedMatch:
        finished = self._finished.pop(head.match_id, None)
        if finished and finished.held.head == head:
            return keep_recent(self._finished, head.match_id, finished, MOST_FINISHED_MATCHES)
        held = self._matches.peek(head.match_id)
        if held is None or held.head != head:
            held = await self._matches.current(head.match_id)
        keys = self._live_trails.pop(head.match_id, KeyTrail())
        if keys.through < held.head.seq:
            keys = keys.extended(held.history.events[keys.through : held.head.seq])
        if held.match.game.result is None:
            return TrailedMatch(held, keep_recent(self._live_trails, head.match_id, keys, MOST_LIVE_TRAILS))
        # Whole, a large event's matches would overflow the match cache, and be replayed for every table.
        held = CachedMatch(held.head, replace(held.match, step=None, checkpoint=None), History())
        return keep_recent(self._finished, head.match_id, TrailedMatch(held, keys), MOST_FINISHED_MATCHES)
