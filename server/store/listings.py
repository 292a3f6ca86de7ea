"""The match list: a read model, which can be dropped and rebuilt from events."""

from typing import Final, NamedTuple

from msgspec import Struct

from server.store.database import Queries

# As the migrations leave it. A test holds the two together.
_TABLE = (
    """CREATE TABLE IF NOT EXISTS listings (
           match_id uuid PRIMARY KEY, created_at text COLLATE "C" NOT NULL, finished boolean NOT NULL,
           disputed boolean NOT NULL, members text[] NOT NULL, words text NOT NULL, summary bytea NOT NULL,
           referees text[] NOT NULL DEFAULT '{}', dispute_keys text[] NOT NULL DEFAULT '{}',
           disputes bytea[] NOT NULL DEFAULT '{}'
       )""",
    "CREATE INDEX IF NOT EXISTS listings_newest ON listings (created_at, match_id)",
    "CREATE INDEX IF NOT EXISTS listings_disputed ON listings (match_id) WHERE disputed",
    "CREATE INDEX IF NOT EXISTS listings_live ON listings (created_at, match_id) WHERE NOT finished",
    """CREATE INDEX IF NOT EXISTS listings_words ON listings
       USING gin ((letter_runs(words, false) COLLATE "C")) WITH (gin_pending_list_limit = 128)""",
)
NEWEST_SEARCHED_FIRST: Final = 400


class WaitingColumns(NamedTuple):
    """Whom a match waits for. They are kept in `matches`, whose row every commit updates anyway."""

    waiting_since: str | None
    awaited: bytes


class ListingRow(NamedTuple):
    """All but `waiting` are the table's columns. Only `summary` is fit to show to a spectator."""

    created_at: str
    finished: bool
    disputed: bool
    members: list[str]
    words: str
    summary: bytes
    referees: list[str]
    dispute_keys: list[str]
    disputes: list[bytes]
    waiting: WaitingColumns

    @property
    def columns(self) -> tuple[object, ...]:
        return self[:-1]


class Found(NamedTuple):
    summary: bytes
    private: bool
    tournament_id: str | None
    origin: str | None
    set_aside: bool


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
    """SQL that lists the match in a preceding `head` clause, from the columns in parameter `first` onward."""
    names = ListingRow._fields[:-1]
    columns = ", ".join(names)
    values = ", ".join(f"${first + offset}" for offset in range(len(names)))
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
    """The matches not listed, or whose words don't begin with `edition`. Disputed, then newest first."""
    rows = await db.fetch(
        """SELECT match_id::text FROM matches LEFT JOIN listings USING (match_id)
           WHERE starts_with(words, $1) IS NOT TRUE ORDER BY disputed DESC, listings.created_at DESC""",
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
        f"""WITH head AS (
                UPDATE matches SET waiting_since = $3, awaited = $4
                WHERE match_id = $1 AND seq = $2 RETURNING match_id
            ) {upsert_for_head(5)} RETURNING true""",
        match_id,
        seq,
        *listing.waiting,
        *listing.columns,
    )
    return bool(stored)


async def find(db: Queries, search: Search) -> list[Found]:
    """Newest first. A common word fills its page from the newest matches, and the index finds a rare one."""
    # Spelt out, so that the plan which Postgres keeps can use the index of live matches.
    standing = {None: "$2::boolean IS NULL", True: "finished AND $2", False: "NOT (finished OR $2)"}
    in_range = f"""{standing[search.finished]} AND ($3::uuid IS NULL
        OR (created_at, match_id) < ((SELECT created_at FROM listings WHERE match_id = $3), $3))"""
    newest = f"FROM listings WHERE {in_range} ORDER BY created_at DESC, match_id DESC"
    if not search.words:
        return await _find_among(db, search, f"SELECT * {newest}")
    found = await _find_among(db, search, f"SELECT * {newest} LIMIT {NEWEST_SEARCHED_FIRST}")
    if len(found) == search.limit:
        return found
    indexed = f"""
        SELECT * FROM (
            SELECT * FROM listings
            WHERE letter_runs(words, false) COLLATE "C"
                  @> (SELECT letter_runs(array_to_string($1::text[], ' '), true))
              AND EXISTS (SELECT {newest} OFFSET {NEWEST_SEARCHED_FIRST})
            OFFSET 0
        ) AS with_the_letters WHERE {in_range} ORDER BY created_at DESC, match_id DESC OFFSET 0"""
    return await _find_among(db, search, indexed) or found


async def _find_among(db: Queries, search: Search, candidates: str) -> list[Found]:
    rows = await db.fetch(
        f"""
        SELECT summary, private, tournament_id::text, origin, set_aside
        FROM ({candidates}) AS candidates,
             LATERAL (SELECT private, tournament_id, origin, set_aside FROM matches
                      WHERE match_id = candidates.match_id LIMIT 1) AS head
        WHERE (NOT private OR $5 OR ($6 IN (match_id, tournament_id) AND $7 = ANY (members)))
          AND NOT (set_aside AND $2::boolean IS FALSE)
          AND NOT EXISTS (SELECT FROM unnest($1::text[]) AS word WHERE strpos(words, word) = 0)
        ORDER BY created_at DESC, match_id DESC
        LIMIT $4
        """,
        *(search.words, search.finished, search.before, search.limit),
        *(search.everything, search.scope, search.holder),
    )
    return [Found(*row) for row in rows]
