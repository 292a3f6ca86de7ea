"""Set-ups that are still being prepared. Every change names the revision that it was made to."""

from typing import NamedTuple

from server.store.database import Queries

_COLUMNS = "match_id::text, revision, sheet, started"


class DraftRow(NamedTuple):
    id: str
    revision: int
    sheet: bytes
    started: bool


async def create(db: Queries, match_id: str, sheet: bytes) -> None:
    await db.fetch("INSERT INTO drafts (match_id, revision, sheet) VALUES ($1, 1, $2)", match_id, sheet)


async def read(db: Queries, match_id: str) -> DraftRow | None:
    rows = await db.fetch(f"SELECT {_COLUMNS} FROM drafts WHERE match_id = $1", match_id)
    return DraftRow(*rows[0]) if rows else None


async def unstarted(db: Queries, limit: int) -> list[DraftRow]:
    """Last edited first."""
    rows = await db.fetch(
        f"SELECT {_COLUMNS} FROM drafts WHERE NOT started ORDER BY edited_at DESC LIMIT $1", limit
    )
    return [DraftRow(*row) for row in rows]


async def advance(db: Queries, draft: DraftRow, *, sheet: bytes, started: bool) -> bool:
    """False if somebody else has changed, started or discarded it since it was read."""
    rows = await db.fetch(
        """UPDATE drafts SET revision = revision + 1, sheet = $3, started = $4, edited_at = now()
           WHERE match_id = $1 AND revision = $2 AND NOT started RETURNING true""",
        draft.id,
        draft.revision,
        sheet,
        started,
    )
    return bool(rows)


async def discard(db: Queries, match_id: str) -> bool:
    """Its tokens and portraits go with it. False if it has started."""
    rows = await db.fetch(
        """WITH gone AS (DELETE FROM drafts WHERE match_id = $1 AND NOT started RETURNING match_id),
                revoked AS (DELETE FROM tokens WHERE scope IN (SELECT match_id FROM gone)),
                unnamed AS (DELETE FROM portraits WHERE match_id IN (SELECT match_id FROM gone)),
                unkept AS (DELETE FROM pictures WHERE match_id IN (SELECT match_id FROM gone))
           SELECT true FROM gone""",
        match_id,
    )
    return bool(rows)
