"""Choosing what a caller takes from the server. Each match comes through its view, as in any other read."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from domain.record.lines import Recorded
from domain.record.receipt import Receipt
from domain.text.folding import whole_name
from domain.tournament.events import TournamentEvent
from server.errors import NotFound
from server.exports.histories import (
    MatchHistory,
    Selection,
    TournamentHistory,
    file_stem,
    one_match,
    rounds_of,
)
from server.matches.callers import Caller
from server.matches.clock import WatchedClock
from server.matches.listing import Listing
from server.matches.pictures import pictures_in, portraits_in
from server.matches.reading import MatchReader
from server.matches.signer import ReceiptSigner
from server.matches.visibility import View
from server.store import foreign_receipts
from server.store.database import Queries
from server.tournaments.reading import Tournaments
from server.tournaments.visibility import tournament_view_of

LISTED_AT_ONCE = 100


@dataclass(frozen=True)
class Selector:
    """With no `signer`, the server's own records go out unsigned."""

    db: Queries
    match_reader: MatchReader
    tournaments: Tournaments
    signer: ReceiptSigner | None
    clock: WatchedClock

    async def match(self, view: View) -> Selection:
        return one_match(await self._match_history(view, None))

    async def tournament(self, tournament_id: str, caller: Caller, player: str | None = None) -> Selection:
        """With a `player`, only their matches, and neither the standings nor the tournament's record."""
        history = await self._tournament_history(tournament_id, caller)
        match_ids = history.tournament.matches
        if player is not None:
            theirs = set(await self._listed(caller, player))
            match_ids = tuple(match_id for match_id in match_ids if match_id in theirs)
            _require_any(match_ids, player)
        matches = self._each(match_ids, caller, rounds_of([history]))
        name = file_stem(tournament_id, history.private)
        return Selection(name, len(match_ids), matches, [history] if player is None else [])

    async def server(self, caller: Caller, player: str | None = None) -> Selection:
        """Every match and tournament, or only the matches of a `player`."""
        tournaments = await self._every_tournament(caller) if player is None else []
        match_ids = await self._listed(caller, player)
        if player is not None:
            _require_any(match_ids, player)
        matches = self._each(match_ids, caller, rounds_of(tournaments))
        return Selection("flattop", len(match_ids), matches, tournaments)

    async def _listed(self, caller: Caller, player: str | None) -> list[str]:
        """Oldest first."""
        match_ids: list[str] = []
        before = None
        while True:
            page = await self.match_reader.page(
                caller, text=player or "", before=before, limit=LISTED_AT_ONCE
            )
            match_ids += [found.id for found in page.matches if player is None or _plays_in(found, player)]
            if (before := page.next) is None:
                return match_ids[::-1]

    async def _every_tournament(self, caller: Caller) -> list[TournamentHistory]:
        histories: list[TournamentHistory] = []
        before = None
        while True:
            page = await self.tournaments.page(caller, before=before, limit=LISTED_AT_ONCE)
            histories += [await self._tournament_history(found.id, caller) for found in page.tournaments]
            if (before := page.next) is None:
                return histories[::-1]

    async def _each(
        self, match_ids: Sequence[str], caller: Caller, rounds: dict[str, int]
    ) -> AsyncIterator[MatchHistory]:
        for match_id in match_ids:
            # No variable holds the match, so that it is freed as soon as it has been written.
            with suppress(NotFound):
                yield await self._match_history(
                    await self.match_reader.view_in_passing(match_id, caller), rounds.get(match_id)
                )

    async def _match_history(self, view: View, number: int | None) -> MatchHistory:
        if view.witnessed:
            receipt = self.signer.receipt_for(view) if self.signer else None
        else:
            receipt = await foreign_receipts.find(self.db, view.id, view.seq)
        return MatchHistory(
            view.match(),
            view.events(),
            receipt,
            view.private,
            view.origin,
            view.tournament_id,
            number,
            view.delay_s,
            partial(pictures_in, self.db, view),
            await portraits_in(self.db, view),
        )

    async def _tournament_history(self, tournament_id: str, caller: Caller) -> TournamentHistory:
        held = await self.tournaments.cache.current(tournament_id)
        # This settles whether it may be seen at all. How far depends on the matches, as they are exported.
        view = tournament_view_of(held, [], caller, self.clock.read())
        foreign = await foreign_receipts.by_seq(self.db, tournament_id)

        def receipt_at(last: Recorded[TournamentEvent]) -> Receipt | None:
            if last.seq > view.foreign_through:
                return self.signer.sign(tournament_id, last) if self.signer else None
            return foreign.get(last.seq)

        return TournamentHistory(view.tournament, held.events, receipt_at, view.head.private)


def _require_any(match_ids: Sequence[str], player: str) -> None:
    """An empty file would hide a misspelt name."""
    if not match_ids:
        raise NotFound(f"No match has a player whose id or whole name is {player!r}.")


def _plays_in(listing: Listing, player: str) -> bool:
    wanted = whole_name(player)
    return any(wanted == whole_name(name) for p in listing.players for name in (p.id, p.name) if name)
