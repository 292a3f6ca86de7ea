"""The matches of a restored database that are still owed a new dice commitment."""

from typing import NamedTuple

from server.store.database import Queries


class Resumption(NamedTuple):
    """`key` makes it happen once, however often it is tried and by however many servers."""

    match_id: str
    key: str


async def owe_to_unfinished(db: Queries) -> None:
    """One that is missing from the match list counts as unfinished. An imported one has no seed here."""
    await db.fetch(
        """INSERT INTO resumptions (match_id)
           SELECT match_id FROM matches LEFT JOIN listings USING (match_id)
           WHERE origin IS NULL AND finished IS NOT TRUE
           ON CONFLICT (match_id) DO UPDATE SET key = excluded.key"""
    )


async def owed(db: Queries) -> list[Resumption]:
    return [Resumption(*row) for row in await db.fetch("SELECT match_id::text, key::text FROM resumptions")]


async def settle(db: Queries, resumption: Resumption) -> None:
    await db.fetch("DELETE FROM resumptions WHERE match_id = $1 AND key = $2", *resumption)
