"""Writing to tournaments: a command is decided, stored with all that it brings about, and then answered."""

import asyncio
import uuid
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from domain.model.refusal import TournamentRefusal
from domain.model.state import Match
from domain.model.tournament_causes import TournamentCause
from domain.model.vocabulary import SYSTEM
from domain.record.chain import timestamp
from domain.record.lines import Recorded
from domain.record.receipt import Receipt
from domain.setup.resolve import resolve
from domain.tournament import events
from domain.tournament.commands import Adopt, AttachMatch, Command, EnterTeam, PairRound, SetTimer
from domain.tournament.decide import create_tournament, decide, matches_needed
from domain.tournament.events import TournamentAdopted, TournamentEvent
from domain.tournament.fold import apply, project
from domain.tournament.rosters import match_sheet
from domain.tournament.sheet import TournamentSheet
from server.errors import Conflict, NotFound, Phrase
from server.matches.admin import Issued
from server.matches.callers import grant_tokens
from server.matches.clock import WatchedClock, moment_of
from server.matches.id_clashes import require_no_other_team, require_unused_id
from server.matches.issuing import issue_once
from server.matches.minting import Mint
from server.matches.play import LivePlay
from server.matches.retries import already_written, attempt_at, until_stored
from server.matches.signer import ReceiptSigner
from server.store import appends, tokens, tournaments
from server.store.appends import Append, Attempt
from server.store.clock import Reading
from server.store.database import Database, Queries
from server.store.records import TournamentHead
from server.tournaments.cache import CachedTournament, TournamentCache
from server.tournaments.portraits import carry_portraits
from server.tournaments.rounds import RoundPreview, preview_of
from server.tournaments.visibility import timer_of


class AcceptedEvent(Struct, frozen=True):
    """`tokens` are for the teams and referees that the event brings in."""

    id: str
    recorded: Recorded[TournamentEvent]
    receipt: Receipt
    tokens: dict[str, str]


@dataclass(frozen=True)
class TournamentWriter:
    db: Database
    cache: TournamentCache
    play: LivePlay
    signer: ReceiptSigner
    clock: WatchedClock
    mint: Mint
    # Saves this server's own requests from racing. Between servers, the stored head decides.
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def create(self, sheet: TournamentSheet, *, key: str | None = None) -> AcceptedEvent:
        attempt = attempt_at(sheet, SYSTEM, key)
        tournament_id = self.mint.id(key)
        first = create_tournament(tournament_id, sheet, _at(self.clock.read()))
        async with self.db.transaction() as transaction:
            head = await tournaments.lock_head(transaction, tournament_id, sheet.setup.private, first.at)
            if head.seq == 0:
                await _append(transaction, head, first, attempt)
                return await self._welcome(transaction, tournament_id, first, attempt)
        if first_answer := await self._first_answer(tournament_id, attempt):
            return first_answer
        raise Conflict("This Idempotency-Key has been used before.")

    async def commit(
        self, tournament_id: str, command: Command, *, key: str | None = None, after: int | None = None
    ) -> AcceptedEvent:
        """`key` makes a retry safe; with `after`, the tournament must still be at that `seq`."""
        attempt = attempt_at(command, SYSTEM, key)
        async with self._one_at_a_time:
            return await until_stored(
                "tournament",
                await self.cache.current(tournament_id),
                write=lambda held: self._write(held, command, after, attempt),
                reload=lambda: self.cache.current(tournament_id),
                first_answer=lambda _: self._first_answer(tournament_id, attempt),
            )

    async def preview(self, tournament_id: str, command: PairRound) -> RoundPreview:
        held = await self.cache.current(tournament_id)
        matches = await self._matches_for(held, command)
        return await asyncio.to_thread(preview_of, held.tournament, command, matches)

    async def adopt(self, tournament_id: str, key: str | None = None) -> AcceptedEvent:
        """Take over an imported tournament. Its matches go first, so that a retry finishes the job."""
        held = await self.cache.current(tournament_id)
        if held.head.origin:
            for head in await tournaments.match_heads(self.db, tournament_id):
                if head.origin:
                    await self.play.adopt(head.match_id, key)
            entered = await self.commit(tournament_id, Adopt(held.head.origin), key=key, after=held.head.seq)
        else:
            entered = await self._adopted_before(held, key)
        then = project(held.events[: entered.recorded.seq])
        holders, occasion = [*then.referees, *then.teams], entered.recorded.hash
        issued = await issue_once(self.db, self.mint, tournament_id, holders, occasion=occasion, key=key)
        return replace(entered, tokens=issued)

    async def set_private(
        self, tournament_id: str, private: bool, only: Collection[str] | None = None
    ) -> None:
        """With `only`, its other matches stay as they are."""
        tournament = (await self.cache.current(tournament_id)).tournament
        if strays := set(only or ()) - set(tournament.matches):
            raise NotFound(f"This tournament has no match {min(strays)}.")
        async with self.db.transaction() as transaction:
            match_ids = await tournaments.set_private(transaction, tournament_id, private, only)
        for match_id in match_ids:
            self.play.announce(match_id)

    async def issue_token(
        self, tournament_id: str, holder: str, *, key: str | None = None, in_matches: bool = False
    ) -> Issued:
        """With `in_matches`, the tokens that the holder or their players have for single matches end too."""
        people = await self._people_of(tournament_id, holder)
        revoke = partial(tokens.revoke_in_matches, tournament_id=tournament_id, holders=people)
        issued = await issue_once(
            self.db,
            self.mint,
            tournament_id,
            [holder],
            occasion=f"{holder} {in_matches}",
            key=key,
            before=revoke if in_matches else None,
        )
        return Issued(holder, issued[holder])

    async def revoke_token(self, tournament_id: str, holder: str, *, in_matches: bool = False) -> None:
        people = await self._people_of(tournament_id, holder)
        async with self.db.transaction() as transaction:
            if in_matches:
                await tokens.revoke_in_matches(transaction, tournament_id, people)
            await tokens.revoke(transaction, tournament_id, holder)

    async def _people_of(self, tournament_id: str, holder: str) -> list[str]:
        """The ids that a team or a referee has in matches, by any roster that they have had."""
        tournament = (await self.cache.current(tournament_id)).tournament
        if holder not in tournament.teams and holder not in tournament.referees:
            raise NotFound(f"This tournament has no team or referee {holder!r}.")
        return [holder, *(claimed for claimed, team in tournament.claims.items() if team == holder)]

    async def _adopted_before(self, held: CachedTournament, key: str | None) -> AcceptedEvent:
        last = held.events[held.tournament.adopted_after].event
        attempt = attempt_at(Adopt(last.origin), SYSTEM, key) if isinstance(last, TournamentAdopted) else None
        if first_answer := await self._first_answer(held.tournament.id, attempt):
            return first_answer
        raise Conflict(Phrase("tournament_adopted_already"))

    async def _write(
        self, held: CachedTournament, command: Command, after: int | None, attempt: Attempt | None
    ) -> AcceptedEvent | None:
        now = self.clock.read()
        recorded = await self._decide(held, command, after, now)
        async with self.db.transaction() as transaction:
            if not await _append(transaction, held.head, recorded, attempt):
                return None
            await self._carry_out(transaction, held, recorded.event)
            if isinstance(recorded.event, events.TimerSet):
                await tournaments.note_timer_set(transaction, held.tournament.id, now.unjumped_ms)
            await tournaments.relist(transaction, apply(held.tournament, recorded))
            return await self._welcome(transaction, held.tournament.id, recorded, attempt)

    async def _decide(
        self, held: CachedTournament, command: Command, after: int | None, now: Reading
    ) -> Recorded[TournamentEvent]:
        if held.head.origin and not isinstance(command, Adopt):
            raise Conflict(Phrase("tournament_not_adopted"))
        if after is not None and after != held.head.seq:
            raise Conflict(Phrase("tournament_moved_on", seq=held.head.seq, after=after))
        if isinstance(command, EnterTeam):
            await require_unused_id(self.db, held.tournament, command.team.id)
        if isinstance(command, SetTimer) and (timer := timer_of(held.head, held.tournament, now)):
            # The record's own times may have a jump between them.
            seconds = timer.left_at(_at(now)) if command.seconds is None else command.seconds
            round_kept = timer.round if command.seconds is None else None
            command = replace(command, seconds=seconds, round=command.round or round_kept)
        matches = await self._matches_for(held, command)
        # Pairing a large field takes long enough to hold up the matches in play.
        return await asyncio.to_thread(decide, held.tournament, command, _at(now), matches, _new_id)

    async def _matches_for(self, held: CachedTournament, command: Command) -> dict[str, Match]:
        if not isinstance(command, AttachMatch):
            needed = await self.cache.matches(held.tournament.id, matches_needed(held.tournament, command))
            return {own.held.match.id: own.held.match for own in needed}
        attached = await self.play.cache.current(command.match)
        if attached.head.origin:
            raise Conflict(Phrase("attachment_not_adopted"))
        require_no_other_team(held.tournament, command, attached.match)
        return {command.match: attached.match}

    async def _carry_out(self, transaction: Queries, held: CachedTournament, event: TournamentEvent) -> None:
        tournament = held.tournament
        if isinstance(event, events.RoundPaired):
            for pairing in (pairing for pairing in event.pairings if pairing.match):
                sheet = replace(match_sheet(tournament, event.round, pairing), private=held.head.private)
                await self.play.create(
                    resolve(sheet), match_id=pairing.match, tournament_id=tournament.id, within=transaction
                )
                await carry_portraits(transaction, tournament, pairing)
        elif isinstance(event, events.TeamRemoved):
            await tokens.revoke(transaction, tournament.id, event.team)
        elif isinstance(event, events.MatchAttached) and event.pairing.match:
            await tournaments.note_if_withdrawn(transaction, event.pairing.match)
            refused = await tournaments.claim(transaction, tournament.id, [event.pairing.match])
            if refused:
                raise TournamentRefusal(TournamentCause.MATCH_COUNTED_ALREADY, match=refused[0])

    async def _welcome(
        self,
        transaction: Queries,
        tournament_id: str,
        recorded: Recorded[TournamentEvent],
        attempt: Attempt | None,
    ) -> AcceptedEvent:
        entered = self._answer(tournament_id, recorded, attempt.key if attempt else None)
        await grant_tokens(transaction, tournament_id, entered.tokens)
        return entered

    async def _first_answer(self, tournament_id: str, attempt: Attempt | None) -> AcceptedEvent | None:
        if not attempt or not (written := await already_written(self.db, tournament_id, attempt)):
            return None
        [recorded] = (await self.cache.current(tournament_id)).events[written]
        return self._answer(tournament_id, recorded, attempt.key)

    def _answer(
        self, tournament_id: str, recorded: Recorded[TournamentEvent], key: str | None
    ) -> AcceptedEvent:
        issued = self.mint.tokens(key, recorded.hash, _newcomers(recorded.event))
        return AcceptedEvent(tournament_id, recorded, self.signer.sign(tournament_id, recorded), issued)


async def _append(
    db: Queries, head: TournamentHead, recorded: Recorded[TournamentEvent], attempt: Attempt | None
) -> bool:
    after = replace(head, seq=recorded.seq, hash=recorded.hash, origin=None)
    return await appends.store(db, Append(head, after, [recorded], attempt=attempt))


def _newcomers(event: TournamentEvent) -> list[str]:
    match event:
        case events.TournamentCreated(sheet=sheet):
            return [referee.id for referee in sheet.setup.referees]
        case events.TeamEntered(newcomer) | events.RefereeNamed(newcomer):
            return [newcomer.id]
        case _:
            return []


def _at(now: Reading) -> str:
    return timestamp(moment_of(now.wall_ms))


def _new_id() -> str:
    return str(uuid.uuid4())
