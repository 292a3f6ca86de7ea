"""Each tournament's head and events, and which matches are its own."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from domain.tournament.events import Minute
from domain.tournament.state import project
from server.errors import Conflict, Phrase
from server.store.database import Queries
from server.store.records import Attempt, Head

_HEAD = "tournament_id::text, seq, hash, private, origin"


class TournamentHead(Struct, frozen=True, gc=False):
    """`origin` is set while a tournament is another server's."""

    tournament_id: str
    seq: int
    hash: str
    private: bool
    origin: str | None = None


async def read_head(db: Queries, tournament_id: str) -> TournamentHead | None:
    rows = await db.fetch(f"SELECT {_HEAD} FROM tournaments WHERE tournament_id = $1", tournament_id)
    return TournamentHead(*rows[0]) if rows else None


async def newest(
    db: Queries, *, before: str | None, limit: int, everything: bool, scope: str | None
) -> list[TournamentHead]:
    """Private ones need `everything`, or a token's `scope`."""
    rows = await db.fetch(
        f"""
        SELECT {_HEAD} FROM tournaments
        WHERE (NOT private OR $3 OR tournament_id = $4)
          AND ($1::uuid IS NULL OR (created_at, tournament_id)
               < ((SELECT created_at FROM tournaments WHERE tournament_id = $1), $1))
        ORDER BY created_at DESC, tournaments.tournament_id DESC
        LIMIT $2
        """,
        *(before, limit, everything, scope),
    )
    return [TournamentHead(*row) for row in rows]


async def read_lines(db: Queries, head: TournamentHead) -> list[bytes]:
    rows = await db.fetch(
        "SELECT line FROM tournament_events WHERE tournament_id = $1 AND seq <= $2 ORDER BY seq",
        *(head.tournament_id, head.seq),
    )
    return [row[0] for row in rows]


async def read_answered(db: Queries, tournament_id: str, key: str) -> tuple[bytes, bytes] | None:
    """The digest of the request that a key first came with, and the line that it wrote."""
    rows = await db.fetch(
        "SELECT request, line FROM tournament_events WHERE tournament_id = $1 AND key = $2",
        tournament_id,
        key,
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def create(
    db: Queries, tournament_id: str, first: Minute, private: bool, attempt: Attempt | None
) -> bool:
    """False if the tournament already has a record."""
    stored = await db.fetch(
        """
        WITH head AS (
            INSERT INTO tournaments (tournament_id, seq, hash, private, created_at) VALUES ($1, 1, $2, $3, $4)
            ON CONFLICT DO NOTHING RETURNING tournament_id
        )
        INSERT INTO tournament_events SELECT tournament_id, 1, $5, $6, $7 FROM head RETURNING true
        """,
        *(tournament_id, first.hash, private, first.at, first.line, *_keyed(attempt)),
    )
    return bool(stored)


async def append(db: Queries, before: TournamentHead, minute: Minute, attempt: Attempt | None) -> bool:
    """False if `before` is no longer the head. In a transaction, the head stays locked until its end."""
    stored = await db.fetch(
        """
        WITH head AS (
            UPDATE tournaments SET seq = $4, hash = $5, origin = NULL
            WHERE tournament_id = $1 AND hash = $2 AND private = $3 RETURNING tournament_id
        )
        INSERT INTO tournament_events SELECT tournament_id, $4, $6, $7, $8 FROM head RETURNING true
        """,
        *(before.tournament_id, before.hash, before.private, minute.seq, minute.hash, minute.line),
        *_keyed(attempt),
    )
    return bool(stored)


async def take_in(transaction: Queries, minutes: Sequence[Minute], *, private: bool, origin: str) -> int:
    """Store another server's audited history, after its matches. Returns how many of its events were new.

    What is held already stays as it is, and a fork is a Conflict. With anything new, it is read-only.
    """
    tournament = project(minutes)
    await transaction.fetch(
        """INSERT INTO tournaments (tournament_id, seq, hash, private, created_at) VALUES ($1, 0, '', $2, $3)
           ON CONFLICT DO NOTHING""",
        *(tournament.id, private, tournament.created_at),
    )
    [row] = await transaction.fetch(
        f"SELECT {_HEAD} FROM tournaments WHERE tournament_id = $1 FOR UPDATE", tournament.id
    )
    held = await read_lines(transaction, TournamentHead(*row))
    for line, minute in zip(held, minutes, strict=False):
        if line != minute.line:
            raise Conflict(Phrase("tournament_differs", seq=minute.seq))
    if new := minutes[len(held) :]:
        await transaction.fetch(
            """
            WITH head AS (UPDATE tournaments SET seq = $2, hash = $3, origin = $4 WHERE tournament_id = $1)
            INSERT INTO tournament_events SELECT $1, * FROM unnest($5::integer[], $6::bytea[])
            """,
            *(tournament.id, tournament.seq, tournament.hash, origin),
            *([minute.seq for minute in new], [minute.line for minute in new]),
        )
        if strays := await claim(transaction, tournament.id, tournament.matches):
            raise Conflict(f"The match {strays[0]} is not held here, or is another tournament's.")
    return len(new)


async def claim(db: Queries, tournament_id: str, match_ids: Collection[str]) -> list[str]:
    """Make matches the tournament's, and private if it is. Returns those that can't be."""
    rows = await db.fetch(
        """
        UPDATE matches SET tournament_id = $1, private = private OR (
            tournament_id IS NULL AND (SELECT private FROM tournaments WHERE tournament_id = $1))
        WHERE match_id = ANY ($2) AND coalesce(tournament_id, $1) = $1 RETURNING match_id::text
        """,
        *(tournament_id, match_ids),
    )
    return sorted(set(match_ids) - {row[0] for row in rows})


async def set_private(transaction: Queries, tournament_id: str, private: bool) -> list[str]:
    """The tournament and all of its matches, whose ids are returned."""
    # Two statements, so that the second sees the matches of a pairing that the first waited for.
    await transaction.fetch(
        "UPDATE tournaments SET private = $2 WHERE tournament_id = $1", tournament_id, private
    )
    rows = await transaction.fetch(
        "UPDATE matches SET private = $2 WHERE tournament_id = $1 RETURNING match_id::text",
        *(tournament_id, private),
    )
    return [row[0] for row in rows]


async def match_heads(db: Queries, tournament_id: str) -> list[Head]:
    rows = await db.fetch(
        """SELECT match_id::text, seq, hash, seed, private, tournament_id::text, origin
           FROM matches WHERE tournament_id = $1""",
        tournament_id,
    )
    return [Head(*row) for row in rows]


def _keyed(attempt: Attempt | None) -> tuple[str | None, bytes | None]:
    return (attempt.key, attempt.request) if attempt else (None, None)
