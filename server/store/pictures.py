"""Each match's pictures, by their SHA-256."""

from collections.abc import Sequence

from server.store.database import Queries


async def lock(transaction: Queries, match_id: str) -> None:
    """Uploads to one match take turns, so that two can't both be the last that a limit allows."""
    await transaction.fetch("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", f"pictures {match_id}")


async def count(db: Queries, match_id: str, uploader: str) -> tuple[int, int]:
    """How many the match holds, and how many of those are the uploader's."""
    [(held, own)] = await db.fetch(
        """SELECT count(*), count(*) FILTER (WHERE uploader = $2)
           FROM pictures WHERE match_id = $1 AND content IS NOT NULL""",
        match_id,
        uploader,
    )
    return held, own


async def standing(db: Queries, match_id: str, digests: Sequence[str]) -> dict[str, bool]:
    """True for each that is held, and False for each that was removed. The rest are left out."""
    rows = await db.fetch(
        "SELECT digest, content IS NOT NULL FROM pictures WHERE match_id = $1 AND digest = ANY ($2)",
        match_id,
        digests,
    )
    return {row[0]: row[1] for row in rows}


async def keep(db: Queries, match_id: str, digest: str, content: bytes, uploader: str | None = None) -> None:
    await db.fetch(
        "INSERT INTO pictures VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        match_id,
        digest,
        uploader,
        content,
    )


async def read(db: Queries, match_id: str, digest: str) -> bytes | None:
    rows = await db.fetch(
        "SELECT content FROM pictures WHERE match_id = $1 AND digest = $2", match_id, digest
    )
    return rows[0][0] if rows else None


async def remove(db: Queries, match_id: str, digest: str) -> None:
    await db.fetch(
        """INSERT INTO pictures VALUES ($1, $2)
           ON CONFLICT (match_id, digest) DO UPDATE SET content = NULL""",
        match_id,
        digest,
    )
