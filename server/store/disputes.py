"""The referees' queue, read from the match list: open disputes, and the matches that wait for a side."""

from typing import Any, Final, Generic, NamedTuple, TypeVar

from msgspec import Struct

from server.store.database import Queries
from server.store.tokens import Grant

Row = TypeVar("Row")

# With no token it is the organiser who asks. An imported match can't be ruled on.
_REFEREED: Final = """origin IS NULL
    AND ($1::uuid IS NULL OR ($1 IN (match_id, tournament_id) AND $2 = ANY (referees)))"""


class Page(Struct, Generic[Row], frozen=True):
    """`next` is the key of the last row, if more follow it. `total` counts the rows of every page."""

    rows: list[Row]
    next: str | None
    total: int


class DisputeRow(NamedTuple):
    tournament_id: str | None
    dispute: bytes


class WaitingRow(NamedTuple):
    tournament_id: str | None
    summary: bytes
    awaited: bytes
    reckoning: list[int]


def dispute_key(at: str, match_id: str, seq: int) -> str:
    """The queue is in the order of these, as text."""
    return f"{at}_{match_id}_{seq:010}"


async def open_disputes(db: Queries, grant: Grant | None, after: str, limit: int | None) -> Page[DisputeRow]:
    queue = f"""SELECT key, match_id, tournament_id, place
                FROM listings JOIN matches USING (match_id),
                     unnest(dispute_keys) WITH ORDINALITY AS keys (key, place)
                WHERE disputed AND {_REFEREED}"""
    page = await _page(db, queue, "disputes[place]", grant, after, limit)
    return Page([DisputeRow(*row) for row in page.rows], page.next, page.total)


async def waiting_matches(db: Queries, grant: Grant | None, after: str, limit: int) -> Page[WaitingRow]:
    queue = f"""SELECT waiting_since || '_' || match_id AS key, match_id, tournament_id, awaited, reckoning
                FROM listings JOIN matches USING (match_id)
                WHERE NOT finished AND waiting_since IS NOT NULL AND NOT set_aside AND {_REFEREED}"""
    page = await _page(db, queue, "summary, awaited, reckoning", grant, after, limit)
    return Page([WaitingRow(*row) for row in page.rows], page.next, page.total)


async def _page(
    db: Queries, queue: str, columns: str, grant: Grant | None, after: str, limit: int | None
) -> Page[tuple[Any, ...]]:
    """Only the keys of the whole `queue` are read. There is always a row, for the total."""
    rows = await db.fetch(
        f"""
        WITH queue AS ({queue}), page AS (
            SELECT * FROM queue WHERE key COLLATE "C" > $3 ORDER BY key COLLATE "C" LIMIT $4::int + 1
        )
        SELECT total, key, tournament_id::text, {columns}
        FROM (SELECT count(*) AS total FROM queue) AS whole
        LEFT JOIN (page JOIN listings USING (match_id)) ON true
        ORDER BY key COLLATE "C"
        """,
        *((grant.scope, grant.holder) if grant else (None, None)),
        *(after, limit),
    )
    shown = [row for row in rows[:limit] if row[1] is not None]
    following = shown[-1][1] if limit and len(rows) > limit else None
    return Page([tuple(row)[2:] for row in shown], following, rows[0][0])
