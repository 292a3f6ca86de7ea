"""Finding the matches that have an open dispute, from the match list."""

from server.store.database import Queries
from server.store.tokens import Grant


async def disputed_matches(db: Queries, grant: Grant | None) -> list[str]:
    """Those that a token is good in, or with none, all of them. An imported one can't be ruled on."""
    rows = await db.fetch(
        """SELECT match_id::text FROM listings JOIN matches USING (match_id)
           WHERE disputed AND origin IS NULL
             AND ($1::uuid IS NULL OR ($1 IN (match_id, tournament_id) AND $2 = ANY (members)))""",
        *((grant.scope, grant.holder) if grant else (None, None)),
    )
    return [row[0] for row in rows]
