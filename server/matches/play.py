"""Writing to matches: a command is decided, stored, and only then answered or shown."""

import uuid
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from msgspec import Struct, structs

from domain.model.dice import SealedDice
from domain.model.events.authorship import Signed
from domain.model.events.match import MatchAdopted
from domain.model.rulings import Adopt, Command, Dispute, NewKey, Resume, Ruling, Statement
from domain.model.setup.sheet import Setup
from domain.model.versions import VERSIONS
from domain.model.vocabulary import SYSTEM
from domain.record.chain import timestamp
from domain.record.lines import Recorded
from domain.record.receipt import Receipt
from domain.rules.decide import Commit, create_match, decide
from domain.rules.play import Provenance
from server.errors import Conflict, Forbidden, NotFound, Phrase, Unidentified
from server.matches.allowance import require_allowance
from server.matches.cache import NO_SUCH_MATCH, CachedMatch, MatchCache
from server.matches.callers import ORGANISER, UNKNOWN_TOKEN, Caller
from server.matches.clock import WatchedClock, moment_of
from server.matches.id_clashes import require_no_id_clash
from server.matches.listing import listing_row, needs_relisting
from server.matches.pictures import require_pictures
from server.matches.provenance import Links, genuine
from server.matches.queue import waiting_in, waits_otherwise
from server.matches.retries import already_written, attempt_at, until_stored, use_key
from server.matches.scores import stored_score
from server.matches.signer import ReceiptSigner
from server.matches.timekeeping import first_reckoning, require_sound_deadline, time_for
from server.matches.visibility import is_stranger, standing, view_of
from server.store import records, tokens
from server.store.appends import Append, Attempt, GroupCommit
from server.store.database import Database, Queries
from server.store.records import Head

NOT_A_MEMBER = "Only this match's players and referees can do that."


class Accepted(Struct, frozen=True):
    events: Sequence[Recorded]
    receipt: Receipt


class _Request(Struct, frozen=True):
    caller: Caller
    command: Command
    attempt: Attempt | None
    after: int | None
    signed: Signed | None


@dataclass(frozen=True)
class LivePlay:
    db: Database
    group_commit: GroupCommit
    cache: MatchCache
    links: Links
    signer: ReceiptSigner
    clock: WatchedClock
    new_seed: Callable[[], bytes]
    announce: Callable[[str], None]

    async def create(
        self,
        setup: Setup,
        *,
        match_id: str | None = None,
        tournament_id: str | None = None,
        within: Queries | None = None,
    ) -> Accepted:
        """Write a match's first commit, by itself or `within` a transaction. It issues no tokens."""
        match_id = match_id or str(uuid.uuid4())
        dice = SealedDice(None, self.new_seed())
        now = self.clock.read()
        commit = create_match(match_id, setup, timestamp(moment_of(now.wall_ms)), dice)
        match = commit.match
        head = Head(match_id, match.seq, match.hash, _seed_after(commit, dice), setup.private, tournament_id)
        head = structs.replace(head, reckoning=first_reckoning(now))
        if not await records.create(within or self.db, head, commit.events, listing_row(match, match.at)):
            raise Conflict("This match has already begun.")
        return self._accepted(match_id, commit.events)

    async def create_once(
        self,
        match_id: str,
        setup: Setup,
        attempt: Attempt | None,
        along_with: Callable[[Queries], Awaitable[None]],
    ) -> Accepted:
        """Create a match, and do `along_with` in the same transaction. A retry does neither again."""
        try:
            async with self.db.transaction() as transaction:
                created = await self.create(setup, match_id=match_id, within=transaction)
                await use_key(transaction, match_id, attempt, 1, created.receipt.seq)
                await along_with(transaction)
                return created
        except Conflict:
            if first_answer := await self.answered(match_id, attempt):
                return first_answer
            raise

    async def answered(self, match_id: str, attempt: Attempt | None) -> Accepted | None:
        """The first answer, if the same request has been here before."""
        if not (written := await already_written(self.db, match_id, attempt)):
            return None
        held = await self.cache.refresh(match_id)
        return self._accepted(match_id, held.history.events[written])

    async def commit(
        self,
        match_id: str,
        caller: Caller,
        command: Command,
        *,
        key: str | None = None,
        after: int | None = None,
        signed: Signed | None = None,
    ) -> Accepted:
        """Enter a command. `key` makes a retry safe; with `after`, the match must still be at that `seq`."""
        holder = caller.grant.holder if caller.grant else SYSTEM
        request = _Request(caller, command, attempt_at(command, holder, key), after, signed)
        async with self.cache.lock(match_id):
            return await until_stored(
                "match",
                self.cache.peek(match_id) or await self._load(match_id, caller),
                write=lambda held: self._write(held, request),
                reload=lambda: self.cache.refresh(match_id),
                first_answer=lambda held: self._first_answer(held.head, request),
            )

    async def adopt(self, match_id: str, key: str | None = None) -> Accepted:
        """Take over an imported match, so that play and rulings go on here. It issues no tokens."""
        held = await self.cache.current(match_id)
        if held.head.origin is None:
            adoptions = (r.event for r in reversed(held.history.events) if isinstance(r.event, MatchAdopted))
            attempt = attempt_at(last.command(), SYSTEM, key) if (last := next(adoptions, None)) else None
            if first_answer := await self.answered(match_id, attempt):
                return first_answer
            raise Conflict(Phrase("match_adopted_already"))
        if (rules := held.match.rules) not in VERSIONS:
            raise Conflict(Phrase("rules_unknown", match=match_id, version=rules))
        return await self.commit(match_id, ORGANISER, Adopt(held.head.origin), key=key, after=held.head.seq)

    async def _load(self, match_id: str, caller: Caller) -> CachedMatch:
        """A stranger is turned away first, or any token could keep the server replaying matches."""
        head = await records.read_head(self.db, match_id)
        if head and not is_stranger(caller, head):
            return await self.cache.refresh(match_id)
        await self._check_unrevoked(caller)
        raise Forbidden(NOT_A_MEMBER) if head and not head.private else NotFound(NO_SUCH_MATCH)

    async def _write(self, held: CachedMatch, request: _Request) -> Accepted | None:
        """None if the database knew better than the cache."""
        before = held.head
        by = self._author(held, request)
        if request.after is not None and request.after != before.seq:
            raise Conflict(Phrase("match_moved_on", seq=before.seq, after=request.after))
        grant = request.caller.grant
        signed = request.signed and genuine(request.signed, held, by, request.command)
        provenance = Provenance(signed, await self.links.used(grant, before.match_id) if grant else None)
        if by in held.match.game.players:
            require_allowance(held, by, request.command, signed.key if signed else None)
        elif isinstance(request.command, Ruling):
            await require_no_id_clash(self.db, held, request.command)
        if isinstance(request.command, Dispute | Statement):
            await require_pictures(self.db, before.match_id, request.command.pictures)
        dice = SealedDice(before.seed, self.new_seed())
        time = time_for(request.command, held, self.clock.read())
        commit = decide(held.match, request.command, by, time.at, dice, provenance)
        require_sound_deadline(held.match, commit, time)
        match = commit.match
        reckoning = time.reckoning._replace(offset_ms=match.ledger.clock.offset_ms)
        head = structs.replace(
            before,
            seq=match.seq,
            hash=match.hash,
            seed=_seed_after(commit, dice),
            origin=None,
            reckoning=reckoning,
        )
        relist, created_at = needs_relisting(held.match, match), held.history.events[0].at
        append = Append(
            before,
            head,
            commit.events,
            token=grant.digest if grant else None,
            attempt=request.attempt,
            listing=listing_row(match, created_at) if relist else None,
            score=stored_score(match),
            waiting=waiting_in(match, created_at)
            if not relist and waits_otherwise(held.match, match)
            else None,
        )
        if not await self.group_commit.store(append):
            return None
        self.cache.advance(held.history, head, match, commit.events)
        self.announce(match.id)
        return self._accepted(match.id, commit.events)

    def _author(self, held: CachedMatch, request: _Request) -> str:
        _, author = standing(held, request.caller)
        if request.caller.organiser and isinstance(request.command, Resume | Adopt | NewKey):
            author = SYSTEM
        if author is None:
            view_of(held, request.caller, self.clock.read())  # A private match isn't even admitted to exist.
            raise Forbidden(NOT_A_MEMBER)
        if held.head.origin and not isinstance(request.command, Adopt):
            raise Conflict(Phrase("match_not_adopted"))
        return author

    async def _check_unrevoked(self, caller: Caller) -> None:
        if caller.grant and not await tokens.unrevoked(self.db, [caller.grant.digest]):
            raise Unidentified(UNKNOWN_TOKEN)

    async def _first_answer(self, head: Head, request: _Request) -> Accepted | None:
        await self._check_unrevoked(request.caller)
        # Keys are stored by their holder's id, which somebody in another match may have too.
        if is_stranger(request.caller, head):
            return None
        return await self.answered(head.match_id, request.attempt)

    def _accepted(self, match_id: str, events: Sequence[Recorded]) -> Accepted:
        return Accepted(events, self.signer.sign(match_id, events[-1]))


def _seed_after(commit: Commit, dice: SealedDice) -> bytes | None:
    return dice.spare if commit.renews_dice else dice.seed
