"""Each match's pictures, by their SHA-256. A portrait counts toward no limit, and no entry can name one."""

from collections.abc import Sequence

from server.store.database import Queries


async def lock(transaction: Queries, match_id: str) -> None:
    """Uploads to one match take turns, so that two can't both be the last that a limit allows."""
    await transaction.fetch("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", f"pictures {match_id}")


async def count(db: Queries, match_id: str, uploader: str) -> tuple[int, int]:
    """How many the match holds, and how many of those are the uploader's."""
    [(held, own)] = await db.fetch(
        """SELECT count(*), count(*) FILTER (WHERE uploader = $2)
           FROM pictures WHERE match_id = $1 AND content IS NOT NULL AND NOT is_portrait""",
        match_id,
        uploader,
    )
    return held, own


async def standing(db: Queries, match_id: str, digests: Sequence[str]) -> dict[str, bool]:
    """True for each that is held, and False for each that was removed. The rest are left out."""
    rows = await db.fetch(
        """SELECT digest, content IS NOT NULL FROM pictures
           WHERE match_id = $1 AND digest = ANY ($2) AND NOT is_portrait""",
        match_id,
        digests,
    )
    return {row[0]: row[1] for row in rows}


async def is_removed(db: Queries, match_id: str, digest: str) -> bool:
    return (await standing(db, match_id, [digest])).get(digest) is False


async def keep(db: Queries, match_id: str, digest: str, content: bytes, uploader: str | None = None) -> None:
    await db.fetch(
        """INSERT INTO pictures VALUES ($1, $2, $3, $4)
           ON CONFLICT (match_id, digest) DO UPDATE SET is_portrait = false WHERE pictures.is_portrait""",
        match_id,
        digest,
        uploader,
        content,
    )


async def read(db: Queries, match_id: str, digest: str) -> bytes | None:
    return (await read_many(db, match_id, [digest])).get(digest)


async def read_many(db: Queries, match_id: str, digests: Sequence[str]) -> dict[str, bytes]:
    rows = await db.fetch(
        """SELECT digest, content FROM pictures
           WHERE match_id = $1 AND digest = ANY ($2) AND content IS NOT NULL ORDER BY digest""",
        *(match_id, digests),
    )
    return {row[0]: row[1] for row in rows}


async def remove(db: Queries, match_id: str, digest: str) -> None:
    await db.fetch(
        """INSERT INTO pictures VALUES ($1, $2)
           ON CONFLICT (match_id, digest) DO UPDATE SET content = NULL, is_portrait = false""",
        match_id,
        digest,
    )
