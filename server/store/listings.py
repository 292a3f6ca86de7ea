"""The match list: a read model, which can be dropped and rebuilt from events."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec import Struct

from server.store.database import Queries

# As the migrations leave it. A test holds the two together.
_TABLE = (
    """CREATE TABLE IF NOT EXISTS listings (
           match_id uuid PRIMARY KEY, created_at text COLLATE "C" NOT NULL, finished boolean NOT NULL,
           disputed boolean NOT NULL, members text[] NOT NULL, words text NOT NULL, summary bytea NOT NULL,
           referees text[] NOT NULL DEFAULT '{}', dispute_keys text[] NOT NULL DEFAULT '{}',
           disputes bytea[] NOT NULL DEFAULT '{}', scenario text NOT NULL DEFAULT '',
           closeness smallint NOT NULL DEFAULT -1, losers text[] NOT NULL DEFAULT '{}',
           kills integer[] NOT NULL DEFAULT '{}', name_keys text[] NOT NULL DEFAULT '{}',
           names text[] NOT NULL DEFAULT '{}', sides text[] NOT NULL DEFAULT '{}',
           teams text[] NOT NULL DEFAULT '{}'
       )""",
    "CREATE INDEX IF NOT EXISTS listings_newest ON listings (created_at, match_id)",
    "CREATE INDEX IF NOT EXISTS listings_disputed ON listings (match_id) WHERE disputed",
    "CREATE INDEX IF NOT EXISTS listings_live ON listings (created_at, match_id) WHERE NOT finished",
    """CREATE INDEX IF NOT EXISTS listings_words ON listings
       USING gin ((letter_runs(words, false) COLLATE "C")) WITH (gin_pending_list_limit = 128)""",
    "CREATE INDEX IF NOT EXISTS listings_newest_of_scenario ON listings (scenario, created_at, match_id)",
    "CREATE INDEX IF NOT EXISTS listings_closest ON listings (closeness, created_at, match_id)",
    """CREATE INDEX IF NOT EXISTS listings_closest_of_scenario
       ON listings (scenario, closeness, created_at, match_id)""",
    """CREATE INDEX IF NOT EXISTS listings_names ON listings
       USING gin (name_keys) WITH (gin_pending_list_limit = 128)""",
)
SEARCHED_FIRST: Final = 400
NO_CLOSENESS: Final = -1


class WaitingColumns(NamedTuple):
    """Whom a match waits for. They are kept in `matches`, whose row every commit updates anyway."""

    waiting_since: str | None
    awaited: bytes


class ListingRow(NamedTuple):
    """All but `score` and `waiting`, which are kept in `matches`, are the table's columns.

    What is about members, referees, disputes or waiting is not fit to show to a spectator.
    `kills` are red's and then blue's, and are empty until the match is finished.
    """

    created_at: str
    finished: bool
    disputed: bool
    members: list[str]
    words: str
    summary: bytes
    referees: list[str]
    dispute_keys: list[str]
    disputes: list[bytes]
    scenario: str
    closeness: int
    losers: Sequence[str]
    kills: list[int]
    name_keys: list[str]
    names: list[str]
    sides: Sequence[str | None]
    teams: list[str]
    score: bytes
    waiting: WaitingColumns

    @property
    def columns(self) -> tuple[object, ...]:
        """The three that are kept in `matches`, and then the table's own."""
        return *self.waiting, self.score, *self[:-2]


class Found(NamedTuple):
    summary: bytes
    score: bytes | None
    private: bool
    tournament_id: str | None
    origin: str | None
    set_aside: bool
    named_side: str | None


class Reader(NamedTuple):
    """What is private needs `everything`, or a token's `scope` and `holder`."""

    everything: bool
    scope: str | None
    holder: str | None


class Search(Struct, frozen=True, kw_only=True):
    """Which matches to list. They come newest first, unless it is to be `closest` first."""

    words: list[str]
    finished: bool | None
    scenario: str | None
    name_key: str | None
    closest: bool
    before: str | None
    limit: int
    reader: Reader


def visible_to(first: int) -> str:
    """SQL for whether the `Reader` in parameter `first` onward may see a row of `listings` and `matches`."""
    everything, scope, holder = (f"${first + offset}" for offset in range(len(Reader._fields)))
    is_member = f"{scope} IN (match_id, tournament_id) AND {holder} = ANY (members)"
    return f"(NOT private OR {everything} OR ({is_member}))"


def upsert_for_head(first: int) -> str:
    """SQL that lists the match in a preceding `head` clause, from the columns in parameter `first` onward."""
    names = ListingRow._fields[:-2]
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
                UPDATE matches SET waiting_since = $3, awaited = $4, score = $5
                WHERE match_id = $1 AND seq = $2 RETURNING match_id
            ) {upsert_for_head(6)} RETURNING true""",
        match_id,
        seq,
        *listing.columns,
    )
    return bool(stored)


async def find(db: Queries, search: Search) -> list[Found]:
    """A common word or name fills its page from the first matches in order, and an index finds a rare one."""
    in_order = f"WHERE {_in_range(search)} ORDER BY {_order(search)}"
    if not search.words and search.name_key is None:
        # A subquery that had its own order would be planned as if all of it were wanted.
        return await _find_among(db, search, f"SELECT * FROM listings WHERE {_in_range(search)}")
    found = await _find_among(db, search, f"SELECT * FROM listings {in_order} LIMIT {SEARCHED_FIRST}")
    if len(found) == search.limit:
        return found
    with_the_letters = """letter_runs(words, false) COLLATE "C"
        @> (SELECT letter_runs(array_to_string($1::text[], ' '), true))"""
    indexed = f"""
        SELECT * FROM (
            SELECT * FROM listings
            WHERE {with_the_letters if search.name_key is None else "name_keys @> ARRAY[$6::text]"}
              AND EXISTS (SELECT FROM listings {in_order} OFFSET {SEARCHED_FIRST})
            OFFSET 0
        ) AS indexed {in_order} OFFSET 0"""
    return await _find_among(db, search, indexed) or found


def _sort_key(search: Search) -> list[str]:
    return ["closeness", "created_at", "match_id"] if search.closest else ["created_at", "match_id"]


def _order(search: Search) -> str:
    return ", ".join(f"{column} DESC" for column in _sort_key(search))


def _in_range(search: Search) -> str:
    """Each case is spelt out, so that the plan which Postgres keeps for it can use its index."""
    standing = {None: "$2::boolean IS NULL", True: "finished AND $2", False: "NOT (finished OR $2)"}
    scenario = "$5::text IS NULL" if search.scenario is None else "scenario = $5"
    key = ", ".join(_sort_key(search))
    # Where a page starts would tell how close a match was, so the reader must be able to see that match.
    is_known = visible_to(7) if search.closest else "true"
    last = f"SELECT {key} FROM listings JOIN matches USING (match_id) WHERE match_id = $3 AND {is_known}"
    later = "$3::uuid IS NULL" if search.before is None else f"({key}) < ({last})"
    return f"{standing[search.finished]} AND {scenario} AND {later}"


async def _find_among(db: Queries, search: Search, candidates: str) -> list[Found]:
    rows = await db.fetch(
        f"""
        SELECT summary, score, private, tournament_id::text, origin, set_aside,
               sides[array_position(name_keys, $6::text)]
        FROM ({candidates}) AS candidates,
             LATERAL (SELECT score, private, tournament_id, origin, set_aside FROM matches
                      WHERE match_id = candidates.match_id LIMIT 1) AS head
        WHERE {visible_to(7)}
          AND NOT (set_aside AND $2::boolean IS FALSE)
          AND NOT EXISTS (SELECT FROM unnest($1::text[]) AS word WHERE strpos(words, word) = 0)
          AND {"$6::text IS NULL" if search.name_key is None else "array_position(name_keys, $6) > 0"}
        ORDER BY {_order(search)}
        LIMIT $4
        """,
        *(search.words, search.finished, search.before, search.limit, search.scenario, search.name_key),
        *search.reader,
    )
    return [Found(*row) for row in rows]
