"""The match list: a read model, which can be dropped and rebuilt from events."""

from typing import NamedTuple

from msgspec import Struct

from server.store.database import Queries

# As the migrations leave it. A test holds the two together.
_TABLE = (
    """CREATE TABLE IF NOT EXISTS listings (
           match_id uuid PRIMARY KEY, created_at text COLLATE "C" NOT NULL, finished boolean NOT NULL,
           disputed boolean NOT NULL, members text[] NOT NULL, words text NOT NULL, summary bytea NOT NULL
       )""",
    "CREATE INDEX IF NOT EXISTS listings_newest ON listings (created_at, match_id)",
    "CREATE INDEX IF NOT EXISTS listings_disputed ON listings (match_id) WHERE disputed",
)


class ListingRow(NamedTuple):
    """The fields are the table's columns. Only `summary` is fit to show to a spectator."""

    created_at: str
    finished: bool
    disputed: bool
    members: list[str]
    words: str
    summary: bytes


class Found(NamedTuple):
    summary: bytes
    private: bool
    tournament_id: str | None
    origin: str | None


class Search(Struct, frozen=True, kw_only=True):
    """Which matches to list. Private ones need `everything`, or a token's `scope` and `holder`."""

    words: list[str]
    finished: bool | None
    before: str | None
    limit: int
    everything: bool
    scope: str | None
    holder: str | None


def upsert_for_head(first: int) -> str:
    """SQL that lists the match in a preceding `head` clause, from the row in parameter `first` onward."""
    columns = ", ".join(ListingRow._fields)
    values = ", ".join(f"${first + offset}" for offset in range(len(ListingRow._fields)))
    return f"""
        INSERT INTO listings (match_id, {columns})
        SELECT match_id, {values} FROM head
        ON CONFLICT (match_id) DO UPDATE SET ({columns}) = ({values})
    """


async def create_table(db: Queries) -> None:
    """In case it has been dropped."""
    for statement in _TABLE:
        await db.fetch(statement)


async def outdated(db: Queries, edition: str) -> list[str]:
    """The matches that aren't listed, or whose words don't begin with `edition`. Newest first."""
    rows = await db.fetch(
        """SELECT match_id::text FROM matches LEFT JOIN listings USING (match_id)
           WHERE starts_with(words, $1) IS NOT TRUE ORDER BY listings.created_at DESC""",
        edition,
    )
    return [match_id for (match_id,) in rows]


async def has_member(db: Queries, tournament_id: str, member: str) -> bool:
    """Whether a player or referee in one of a tournament's matches has this id."""
    found = await db.fetch(
        "SELECT FROM listings JOIN matches USING (match_id) WHERE tournament_id = $1 AND $2 = ANY (members)",
        tournament_id,
        member,
    )
    return bool(found)


async def replace(db: Queries, match_id: str, seq: int, listing: ListingRow) -> bool:
    """List a match as it was at `seq`. False if it has moved on."""
    stored = await db.fetch(
        f"""WITH head AS (SELECT match_id FROM matches WHERE match_id = $1 AND seq = $2 FOR SHARE)
            {upsert_for_head(3)} RETURNING true""",
        match_id,
        seq,
        *listing,
    )
    return bool(stored)


async def find(db: Queries, search: Search) -> list[Found]:
    """Newest first."""
    rows = await db.fetch(
        """
        SELECT summary, private, tournament_id::text, origin
        FROM listings JOIN matches USING (match_id)
        WHERE (NOT private OR $5 OR ($6 IN (match_id, tournament_id) AND $7 = ANY (members)))
          AND ($2::boolean IS NULL OR finished = $2)
          AND NOT EXISTS (SELECT FROM unnest($1::text[]) AS word WHERE strpos(words, word) = 0)
          AND ($3::uuid IS NULL
               OR (created_at, match_id) < ((SELECT created_at FROM listings WHERE match_id = $3), $3))
        ORDER BY created_at DESC, match_id DESC
        LIMIT $4
        """,
        *(search.words, search.finished, search.before, search.limit),
        *(search.everything, search.scope, search.holder),
    )
    return [Found(*row) for row in rows]
