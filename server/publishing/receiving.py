"""The public server's side. A copy is an imported record that its venue may go on adding to."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import assert_never

from msgspec.structs import replace

from domain.record.lines import Recorded, read_line
from domain.tournament.events import RoundPaired, TournamentEvent, citations
from domain.tournament.outcomes import Outcome
from server.errors import Conflict
from server.files.pictures import digest_of, is_fit_portrait, is_fit_to_serve
from server.matches.cache import MatchCache
from server.matches.callers import VENUES
from server.matches.listing import listing_row
from server.matches.pictures import pictures_named, units_of
from server.publishing import checks
from server.publishing.updates import (
    Copies,
    MatchLines,
    PictureUpdate,
    PortraitUpdate,
    RefusedUpdate,
    TournamentLines,
    Update,
    Updated,
    Withdrawal,
)
from server.store import appends, copies, foreign_receipts, pictures, portraits, records, tournaments
from server.store.copies import Copy
from server.store.database import Database, Queries
from server.store.portraits import ALWAYS, Portrait
from server.store.records import Head
from server.tournaments.cache import TournamentCache

NOT_THE_VENUES = "The server has a record with this id that another put there, or that it has adopted."
NO_COPY = "This venue has no such copy here."


@dataclass(frozen=True)
class Receiver:
    db: Database
    matches: MatchCache
    tournaments: TournamentCache
    announce: Callable[[str], None]
    # A venue's requests take turns, so that one which it gave up on doesn't race with its retry.
    _turns: defaultdict[str, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))

    async def copies_of(self, venue: str) -> Copies:
        return Copies(await copies.find(self.db, venue))

    async def take(self, venue: str, updates: Sequence[Update]) -> Updated:
        """Each update is stored whole or not at all, and one that is refused doesn't stop the others."""
        refused = []
        async with self._turns[venue]:
            for index, update in enumerate(updates):
                try:
                    await self._take(venue, update)
                except Conflict as conflict:
                    refused.append(RefusedUpdate(index, str(conflict)))
            return Updated(await copies.find(self.db, venue, [update.id for update in updates]), refused)

    async def _take(self, venue: str, update: Update) -> None:
        copy = next(iter(await copies.find(self.db, venue, [update.id])), None)
        if copy is None:
            await _require_unused(self.db, update.id)
        if isinstance(update, MatchLines | TournamentLines) and update.after != (copy.seq if copy else 0):
            return  # The answer tells the venue where to go on from.
        match update:
            case MatchLines() if not (copy and copy.is_tournament):
                await self._add_to_match(venue, update)
            case TournamentLines() if not copy or copy.is_tournament:
                await self._add_to_tournament(venue, update)
            case Withdrawal() if copy:
                await self._withdraw(venue, copy, update.withdrawn)
            case PictureUpdate() if copy and not copy.is_tournament:
                await self._keep_picture(update)
            case PortraitUpdate() if copy and not copy.is_tournament:
                await self._keep_portrait(update)
            case MatchLines() | TournamentLines() | Withdrawal() | PictureUpdate() | PortraitUpdate():
                raise Conflict(NO_COPY)
            case _:
                assert_never(update)

    async def _add_to_match(self, venue: str, update: MatchLines) -> None:
        held = await self.matches.current(update.id) if update.after else None
        if held and held.head.seq != update.after:
            return
        before, earlier = (held.match, held.history.events[: update.after]) if held else (None, [])
        match, events = await asyncio.to_thread(checks.checked_match, update, before, earlier)
        listing = listing_row(match, (earlier or events)[0].at)
        async with self.db.transaction() as transaction:
            if held:
                head = replace(held.head, seq=match.seq, hash=match.hash)
                append = appends.Append(held.head, head, events, listing=listing)
                stored = await appends.store(transaction, append)
            else:
                head = Head(match.id, match.seq, match.hash, None, private=False, origin=venue)
                stored = await records.create(transaction, head, events, listing)
            if stored:
                await copies.note(transaction, venue, match.id, match.seq)
                await foreign_receipts.keep(transaction, update.receipt)
        self.announce(match.id)

    async def _add_to_tournament(self, venue: str, update: TournamentLines) -> None:
        held = await self.tournaments.current(update.id) if update.after else None
        if held and held.head.seq != update.after:
            return
        earlier = held.events if held else []
        events = await asyncio.to_thread(checks.tournament_events, update, earlier)
        borne_out = checks.results_cited(earlier)
        cited = await self._cited(venue, events, borne_out)
        before = held.tournament if held else None
        tournament = await asyncio.to_thread(checks.checked_tournament, before, events, cited, borne_out)
        if tournament.id != update.id:
            raise Conflict("These lines are another tournament's.")
        async with self.db.transaction() as transaction:
            head = await tournaments.lock_head(transaction, update.id, False, tournament.created_at)
            if head.seq != update.after:
                return
            await tournaments.take_in(transaction, [*earlier, *events], private=False, origin=venue)
            await copies.note(transaction, venue, update.id, tournament.seq)
            await foreign_receipts.keep(transaction, update.receipt)

    async def _cited(
        self, venue: str, events: Sequence[Recorded[TournamentEvent]], borne_out: Sequence[Outcome]
    ) -> dict[str, list[Recorded]]:
        """Only the venue's own matches are evidence, or its tournament could take another's for its own."""
        known = {(result.match, result.seq) for result in borne_out}
        wanted = [
            cited
            for recorded in events
            for cited in citations(recorded.event)
            if not (cited in known and isinstance(recorded.event, RoundPaired))
        ]
        through = dict(sorted(wanted))
        found = {}
        for copy in await copies.find(self.db, venue, list(through)):
            pages = records.read_lines(self.db, copy.id, 0, min(through[copy.id], copy.seq))
            lines = [line async for page in pages for line in page]
            found[copy.id] = await asyncio.to_thread(list, map(read_line, lines))
        return found

    async def _withdraw(self, venue: str, copy: Copy, withdrawn: bool) -> None:
        async with self.db.transaction() as transaction:
            if not await copies.note_withdrawal(transaction, venue, copy.id, withdrawn):
                return
            if copy.is_tournament:
                await tournaments.set_private(transaction, copy.id, withdrawn, only=[])
            else:
                await records.set_private(transaction, copy.id, withdrawn)
        self.announce(copy.id)

    async def _keep_picture(self, update: PictureUpdate) -> None:
        content = update.content
        if update.picture not in pictures_named((await self.matches.current(update.id)).match):
            raise Conflict("The match names no such picture.")
        if content is None:
            await pictures.remove(self.db, update.id, update.picture)
        elif digest_of(content) == update.picture and await asyncio.to_thread(is_fit_to_serve, content):
            await pictures.keep(self.db, update.id, update.picture, content)
        else:
            raise Conflict("The picture doesn't match its hash, or isn't a JPEG within the limits.")

    async def _keep_portrait(self, update: PortraitUpdate) -> None:
        """The venue has already kept to the delay."""
        content, unit = update.content, update.unit
        if content is not None:
            if unit not in units_of((await self.matches.current(update.id)).match):
                raise Conflict("The match has no such unit.")
            if not await asyncio.to_thread(is_fit_portrait, content):
                raise Conflict("The portrait isn't a small, square JPEG.")
        async with self.db.transaction() as transaction:
            if content is None:
                await portraits.take_away(transaction, update.id, unit, ALWAYS)
            else:
                await portraits.keep(
                    transaction, update.id, Portrait(unit, digest_of(content), ALWAYS), content
                )


async def _require_unused(db: Queries, record_id: str) -> None:
    if (
        record_id == VENUES
        or await records.read_head(db, record_id)
        or await tournaments.read_head(db, record_id)
    ):
        raise Conflict(NOT_THE_VENUES)
