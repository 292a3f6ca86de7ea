"""Adding a commit to a match. It is stored by one statement, whole or not at all."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import asyncpg
from msgspec import Struct

from domain.record.lines import Recorded
from server.store import listings
from server.store.database import Database, Queries
from server.store.listings import ListingRow
from server.store.records import Attempt, Head

MOST_IN_A_GROUP = 16


class Append(Struct, frozen=True):
    """It fails if `before` is no longer the head, the token is revoked or the attempt's key is used."""

    before: Head
    after: Head
    events: Sequence[Recorded]
    token: bytes | None = None
    attempt: Attempt | None = None
    listing: ListingRow | None = None


async def store(db: Queries, append: Append) -> bool:
    try:
        return bool(await db.fetch(_statement(relist=append.listing is not None), *_arguments(append)))
    except asyncpg.UniqueViolationError as error:
        if error.constraint_name != "idempotency_keys_pkey":
            raise
        return False


class GroupCommit:
    """Appends that are ready at the same moment share a round trip and a flush. None waits for company."""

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
            stored = await self._db.fetch_each(_statement(skip_locked=True), list(map(_arguments, group)))
            return {head for (head,) in stored}
        return set()


def _arguments(append: Append) -> tuple[object, ...]:
    before, after, attempt = append.before, append.after, append.attempt
    return (
        *(before.match_id, before.seq, before.hash, after.seq, after.hash, after.seed, after.origin),
        append.token,
        [recorded.line for recorded in append.events],
        *((attempt.caller, attempt.key, attempt.request) if attempt else (None, None, None)),
        *(append.listing or ()),
    )


@cache
def _statement(*, relist: bool = False, skip_locked: bool = False) -> str:
    listed = f", listed AS ({listings.upsert_for_head(13)})" if relist else ""
    # A group passes over a match that another writer holds, so it neither waits nor deadlocks.
    match = "(SELECT match_id FROM matches WHERE match_id = $1 FOR UPDATE SKIP LOCKED)"
    return f"""
        WITH head AS (
            UPDATE matches SET seq = $4, hash = $5, seed = $6, origin = $7
            WHERE match_id = {match if skip_locked else "$1"} AND seq = $2 AND hash = $3
              AND ($8::bytea IS NULL OR EXISTS (SELECT FROM tokens WHERE digest = $8))
            RETURNING match_id, hash
        ), lines AS (
            INSERT INTO events (match_id, seq, line)
            SELECT match_id, $2 + n, line FROM head, unnest($9::bytea[]) WITH ORDINALITY AS lines (line, n)
        ), keyed AS (
            INSERT INTO idempotency_keys (match_id, caller, key, request, first_seq, last_seq)
            SELECT match_id, $10, $11, $12, $2 + 1, $4 FROM head WHERE $11::text IS NOT NULL
        ){listed}
        SELECT hash FROM head
    """
