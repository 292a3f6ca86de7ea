"""Adding a commit to a match or a tournament. It is stored by one statement, whole or not at all."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import asyncpg
from msgspec import Struct

from domain.record.lines import Recorded
from server.store import listings
from server.store.database import Database, Queries
from server.store.listings import ListingRow, WaitingColumns
from server.store.records import Head, TournamentHead

MOST_IN_A_GROUP = 16
_USED_KEY = ("idempotency_keys_pkey", "tournament_events_tournament_id_key_key")


class Attempt(Struct, frozen=True, gc=False):
    """A caller's idempotency key, and a digest of the request that came with it."""

    caller: str
    key: str
    request: bytes


class Answered(Struct, frozen=True, gc=False):
    """The commit that an idempotency key was first used for."""

    request: bytes
    first_seq: int
    last_seq: int


class Append(Struct, frozen=True):
    """It fails if `before` is no longer the head, the token is revoked or the attempt's key is used.

    Only a match has a `token`, and a whole new `listing` or else perhaps only its `score` and `waiting`.
    """

    before: Head | TournamentHead
    after: Head | TournamentHead
    events: Sequence[Recorded[object]]
    token: bytes | None = None
    attempt: Attempt | None = None
    listing: ListingRow | None = None
    score: bytes | None = None
    waiting: WaitingColumns | None = None


async def store(db: Queries, append: Append) -> bool:
    """In a transaction, the head stays locked until its end."""
    is_match = isinstance(append.after, Head)
    statement = _to_match(relist=append.listing is not None) if is_match else _TO_TOURNAMENT
    try:
        return bool(await db.fetch(statement, *_arguments(append)))
    except asyncpg.UniqueViolationError as error:
        if error.constraint_name not in _USED_KEY:
            raise
        return False


async def use_key(db: Queries, match_id: str, attempt: Attempt, first: int, last: int) -> bool:
    """For a write that is no append: a match's first commit, or a draft's revision. False if it is used."""
    rows = await db.fetch(
        """INSERT INTO idempotency_keys (match_id, caller, key, request, first_seq, last_seq)
           VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING true""",
        *(match_id, attempt.caller, attempt.key, attempt.request, first, last),
    )
    return bool(rows)


async def read_answered(db: Queries, record_id: str, attempt: Attempt) -> Answered | None:
    """A tournament has one caller and one event a commit, so its keys are kept beside its events."""
    rows = await db.fetch(
        """
        SELECT request, first_seq, last_seq FROM idempotency_keys
        WHERE match_id = $1 AND caller = $2 AND key = $3
        UNION ALL SELECT request, seq, seq FROM tournament_events WHERE tournament_id = $1 AND key = $3
        """,
        *(record_id, attempt.caller, attempt.key),
    )
    return Answered(*rows[0]) if rows else None


class GroupCommit:
    """Matches' appends that are ready together share a round trip and a flush. None waits for company."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._open: tuple[list[Append], asyncio.Task[set[str]]] | None = None

    async def store(self, append: Append) -> bool:
        """Returns once it is on disk. What its group couldn't store is tried again alone."""
        if append.listing is None and append.after.hash in await asyncio.shield(self._join(append)):
            return True
        return await store(self._db, append)

    def _join(self, append: Append) -> asyncio.Task[set[str]]:
        if self._open is None or len(self._open[0]) == MOST_IN_A_GROUP:
            group: list[Append] = []
            self._open = group, asyncio.create_task(self._store_group(group))
        group, storing = self._open
        group.append(append)
        return storing

    async def _store_group(self, group: list[Append]) -> set[str]:
        """The hashes of the heads that were stored."""
        if self._open and self._open[0] is group:
            self._open = None
        # After any such error, nothing was stored. After `Unavailable` all may have been, so all are told.
        with suppress(asyncpg.PostgresError):
            stored = await self._db.fetch_each(_to_match(skip_locked=True), list(map(_arguments, group)))
            return {head for (head,) in stored}
        return set()


def _arguments(append: Append) -> tuple[object, ...]:
    before, after, attempt = append.before, append.after, append.attempt
    caller, key, request = (attempt.caller, attempt.key, attempt.request) if attempt else (None, None, None)
    lines = [recorded.line for recorded in append.events]
    shared = (before.seq, before.hash, after.seq, after.hash, after.origin, lines, key, request)
    if isinstance(after, Head):
        listing = append.listing
        listed = listing.columns if listing else (*(append.waiting or (None, None)), append.score)
        return after.match_id, *shared, caller, after.seed, append.token, after.reckoning, *listed
    return after.tournament_id, *shared, before.private


def _statement(*, heads: str, also_set: str = "", where: str, inserts: str) -> str:
    """Moves the head if it is still `before`. Only then are there any `lines` for `inserts` to store."""
    return f"""
        WITH head AS (
            UPDATE {heads} SET seq = $4, hash = $5, origin = $6 {also_set}
            WHERE {where} AND seq = $2 AND hash = $3 RETURNING *
        ), lines AS (
            SELECT $2 + n AS seq, line FROM head, unnest($7::bytea[]) WITH ORDINALITY AS lines (line, n)
        ), {inserts}
        SELECT hash FROM head
    """


@cache
def _to_match(*, relist: bool = False, skip_locked: bool = False) -> str:
    # A group passes over a match that another writer holds, so it neither waits nor deadlocks.
    unlocked = "(SELECT match_id FROM matches WHERE match_id = $1 FOR UPDATE SKIP LOCKED)"
    listed = f", listed AS ({listings.upsert_for_head(17)})" if relist else ""
    return _statement(
        heads="matches",
        also_set=""", seed = $11, reckoning = $13, score = coalesce($16, score),
            awaited = coalesce($15, awaited),
            waiting_since = CASE WHEN $15::bytea IS NULL THEN waiting_since ELSE $14 END""",
        where=f"""match_id = {unlocked if skip_locked else "$1"}
            AND ($12::bytea IS NULL OR EXISTS (SELECT FROM tokens WHERE digest = $12))""",
        inserts=f"""stored AS (INSERT INTO events (match_id, seq, line) SELECT $1, seq, line FROM lines),
            keyed AS (
                INSERT INTO idempotency_keys (match_id, caller, key, request, first_seq, last_seq)
                SELECT $1, $10, $8, $9, $2 + 1, $4 FROM head WHERE $8::text IS NOT NULL
            ){listed}""",
    )


# A round's matches are as private as the tournament was when it was decided, so that must still hold.
_TO_TOURNAMENT = _statement(
    heads="tournaments",
    where="tournament_id = $1 AND private = $10",
    inserts="stored AS (INSERT INTO tournament_events SELECT $1, seq, line, $8, $9 FROM lines)",
)
