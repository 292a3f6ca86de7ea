"""The head of a record, and each match's head and events."""

from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Any, Final, NamedTuple

from msgspec import Struct

from domain.record.lines import Recorded
from server.store import listings
from server.store.database import Queries
from server.store.listings import ListingRow

LINES_A_PAGE = 2000
HEAD_COLUMNS: Final = (
    "match_id::text, seq, hash, seed, private, tournament_id::text, origin, published, set_aside, reckoning"
)


class Reckoning(NamedTuple):
    """How a match's time stood to the machine's clock at its last commit.

    The clock's totals were `jumped_ms` and `away_ms`. Of those, `held_ms` awaits a ruling, and `held_away_ms`
    is the part that was a sleep or a stop. The delay is `lag_ms` longer until the match's `lag_until_ms`.
    `offset_ms` is the ledger's, so that a list can tell which matches go by the machine's clock alone.
    """

    jumped_ms: int = 0
    away_ms: int = 0
    held_ms: int = 0
    held_away_ms: int = 0
    lag_ms: int = 0
    lag_until_ms: int = 0
    offset_ms: int = 0


class Head(Struct, frozen=True, gc=False):
    """Where a record ends, and what is known of its match that the record doesn't say.

    `seed` is behind the current dice commitment. `origin` is set while a match is another server's.
    A venue has `published` it here through that event, having already kept to its delay.
    It is `set_aside` while its tournament doesn't count it.
    """

    match_id: str
    seq: int
    hash: str
    seed: bytes | None
    private: bool
    tournament_id: str | None = None
    origin: str | None = None
    published: int = 0
    set_aside: bool = False
    reckoning: Reckoning = Reckoning()

    @classmethod
    def of(cls, row: Iterable[Any]) -> "Head":
        """From its `HEAD_COLUMNS`."""
        *columns, reckoning = row
        columns.append(Reckoning(*reckoning))
        return cls(*columns)

    def __repr__(self) -> str:
        # A seed must not reach a log through a traceback.
        return f"Head({self.match_id}, seq={self.seq})"


class TournamentHead(Struct, frozen=True, gc=False):
    """`origin` is set while a tournament is another server's.

    Its round timer was last set at `timer_set_ms`, by a clock that never jumps.
    """

    tournament_id: str
    seq: int
    hash: str
    private: bool
    origin: str | None = None
    timer_set_ms: int | None = None


async def read_head(db: Queries, match_id: str) -> Head | None:
    rows = await db.fetch(f"SELECT {HEAD_COLUMNS} FROM matches WHERE match_id = $1", match_id)
    return Head.of(rows[0]) if rows else None


async def read_lines(db: Queries, match_id: str, after: int, through: int) -> AsyncIterator[list[bytes]]:
    """Pages of canonical lines, in order. No connection is held between pages."""
    for start in range(after, through, LINES_A_PAGE):
        rows = await db.fetch(
            "SELECT line FROM events WHERE match_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq",
            match_id,
            start,
            min(start + LINES_A_PAGE, through),
        )
        yield [row[0] for row in rows]


async def match_ids(db: Queries) -> list[str]:
    return [row[0] for row in await db.fetch("SELECT match_id::text FROM matches ORDER BY 1")]


async def set_private(db: Queries, match_id: str, private: bool) -> None:
    await db.fetch("UPDATE matches SET private = $2, withdrawn = $2 WHERE match_id = $1", match_id, private)


async def create(db: Queries, head: Head, events: Sequence[Recorded], listing: ListingRow) -> bool:
    """Store a new record. False if the match already has one."""
    stored = await db.fetch(
        f"""
        WITH head AS (
            INSERT INTO matches (match_id, seq, hash, seed, private, tournament_id, origin, reckoning,
                                 waiting_since, awaited, score)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $9, $10, $11, $12) ON CONFLICT DO NOTHING RETURNING match_id
        ), listed AS ({listings.upsert_for_head(13)})
        INSERT INTO events (match_id, seq, line)
        SELECT match_id, seq, line FROM head, unnest($8::bytea[]) WITH ORDINALITY AS lines (line, seq)
        RETURNING seq
        """,
        *(head.match_id, head.seq, head.hash, head.seed, head.private, head.tournament_id, head.origin),
        [recorded.line for recorded in events],
        head.reckoning,
        *listing.columns,
    )
    return bool(stored)
