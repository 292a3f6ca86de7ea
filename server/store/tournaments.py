"""Each tournament's head and events, and which matches are its own."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.record.lines import Recorded
from domain.text.folding import name_key
from domain.tournament.events import TournamentEvent, read_tournament_line
from domain.tournament.fold import project
from domain.tournament.state import Tournament
from server.errors import Conflict, Phrase
from server.store import appends
from server.store.appends import Append
from server.store.database import Queries
from server.store.listings import Reader
from server.store.records import HEAD_COLUMNS, Head, TournamentHead

_HEAD = "tournament_id::text, seq, hash, private, origin, timer_set_ms"


class Stamp(Struct, frozen=True):
    """It changes whenever a tournament or any of its matches does, or their privacy."""

    head: TournamentHead
    match_events: int
    private_matches: frozenset[str]

    @classmethod
    def of(cls, head: TournamentHead, matches: Collection[Head]) -> "Stamp":
        return cls(head, sum(m.seq for m in matches), frozenset(m.match_id for m in matches if m.private))


async def read_head(db: Queries, tournament_id: str) -> TournamentHead | None:
    rows = await db.fetch(f"SELECT {_HEAD} FROM tournaments WHERE tournament_id = $1", tournament_id)
    return TournamentHead(*rows[0]) if rows else None


async def newest(
    db: Queries, *, before: str | None, limit: int, everything: bool, scope: str | None
) -> list[TournamentHead]:
    """Private ones need `everything`, or a token's `scope`."""
    rows = await db.fetch(
        f"""
        SELECT {_HEAD} FROM tournaments
        WHERE (NOT private OR $3 OR tournament_id = $4)
          AND ($1::uuid IS NULL OR (created_at, tournament_id)
               < ((SELECT created_at FROM tournaments WHERE tournament_id = $1), $1))
        ORDER BY created_at DESC, tournaments.tournament_id DESC
        LIMIT $2
        """,
        *(before, limit, everything, scope),
    )
    return [TournamentHead(*row) for row in rows]


async def entered_by(db: Queries, reader: Reader, key: str, limit: int) -> list[TournamentHead]:
    """The newest that have a team whose name has this key."""
    rows = await db.fetch(
        f"""SELECT {_HEAD} FROM tournaments
            WHERE name_keys @> ARRAY[$1::text] AND (NOT private OR $3 OR tournament_id = $4)
            ORDER BY created_at DESC, tournaments.tournament_id DESC LIMIT $2""",
        *(key, limit, reader.everything, reader.scope),
    )
    return [TournamentHead(*row) for row in rows]


async def to_note_names_of(db: Queries, *, again: bool) -> list[TournamentHead]:
    rows = await db.fetch(f"SELECT {_HEAD} FROM tournaments WHERE name_keys IS NULL OR $1", again)
    return [TournamentHead(*row) for row in rows]


async def read_events(db: Queries, head: TournamentHead, first: int = 1) -> list[Recorded[TournamentEvent]]:
    rows = await db.fetch(
        "SELECT line FROM tournament_events WHERE tournament_id = $1 AND seq BETWEEN $2 AND $3 ORDER BY seq",
        *(head.tournament_id, first, head.seq),
    )
    return [read_tournament_line(row[0]) for row in rows]


async def lock_head(transaction: Queries, tournament_id: str, private: bool, at: str) -> TournamentHead:
    """A tournament that isn't here yet gets an empty record, created `at`, to append its first event to."""
    [row] = await transaction.fetch(
        f"""INSERT INTO tournaments (tournament_id, seq, hash, private, created_at) VALUES ($1, 0, '', $2, $3)
            ON CONFLICT (tournament_id) DO UPDATE SET seq = tournaments.seq RETURNING {_HEAD}""",
        *(tournament_id, private, at),
    )
    return TournamentHead(*row)


async def take_in(
    transaction: Queries, events: Sequence[Recorded[TournamentEvent]], *, private: bool, origin: str
) -> int:
    """Store another server's audited history, after its matches. Returns how many of its events were new.

    What is held already stays as it is, and a fork is a Conflict. With anything new, it is read-only.
    """
    tournament = project(events)
    head = await lock_head(transaction, tournament.id, private, tournament.created_at)
    for stored, recorded in zip(await read_events(transaction, head), events, strict=False):
        if stored.line != recorded.line:
            raise Conflict(Phrase("tournament_differs", seq=recorded.seq))
    if new := events[head.seq :]:
        after = replace(head, seq=tournament.seq, hash=tournament.hash, origin=origin)
        await appends.store(transaction, Append(head, after, new))
        await note_timer_set(transaction, tournament.id, None)
        if strays := await claim(transaction, tournament.id, tournament.matches):
            raise Conflict(f"The match {strays[0]} is not held here, or is another tournament's.")
        await relist(transaction, tournament)
    return len(new)


async def note_timer_set(db: Queries, tournament_id: str, ms: int | None) -> None:
    await db.fetch("UPDATE tournaments SET timer_set_ms = $2 WHERE tournament_id = $1", tournament_id, ms)


async def claim(db: Queries, tournament_id: str, match_ids: Collection[str]) -> list[str]:
    """Make matches the tournament's, and private if it is. Returns those that can't be."""
    rows = await db.fetch(
        """
        UPDATE matches SET tournament_id = $1, private = private OR (
            tournament_id IS NULL AND (SELECT private FROM tournaments WHERE tournament_id = $1))
        WHERE match_id = ANY ($2) AND coalesce(tournament_id, $1) = $1 RETURNING match_id::text
        """,
        *(tournament_id, match_ids),
    )
    return sorted(set(match_ids) - {row[0] for row in rows})


async def relist(db: Queries, tournament: Tournament) -> None:
    """Note its teams' names, and the matches that a slip, an attached match or an unpairing has set aside."""
    await note_names(db, tournament)
    await db.fetch(
        """UPDATE matches SET set_aside = NOT set_aside
           WHERE tournament_id = $1 AND set_aside = (match_id = ANY ($2))""",
        *(tournament.id, tournament.counted_matches),
    )


async def note_names(db: Queries, tournament: Tournament) -> None:
    """Unless it has moved on, when whoever moved it has noted them."""
    await db.fetch(
        """UPDATE tournaments SET name_keys = $3
           WHERE tournament_id = $1 AND seq = $2 AND name_keys IS DISTINCT FROM $3""",
        *(tournament.id, tournament.seq),
        sorted({name_key(team.label) for team in tournament.teams.values()} - {""}),
    )


async def set_private(
    transaction: Queries, tournament_id: str, private: bool, only: Collection[str] | None = None
) -> list[str]:
    """The tournament and all of its matches, or `only` some. Returns the ids of those matches."""
    # Locked first, so that the next statement sees the matches of a pairing that this one waited for.
    [(was_private,)] = await transaction.fetch(
        "SELECT private FROM tournaments WHERE tournament_id = $1 FOR UPDATE", tournament_id
    )
    await transaction.fetch(
        "UPDATE tournaments SET private = $2 WHERE tournament_id = $1", tournament_id, private
    )
    if not was_private:
        await transaction.fetch(
            "UPDATE matches SET withdrawn = private WHERE tournament_id = $1", tournament_id
        )
    rows = await transaction.fetch(
        """UPDATE matches SET private = $2
           WHERE tournament_id = $1 AND ($3::uuid[] IS NULL OR match_id = ANY ($3))
           RETURNING match_id::text""",
        *(tournament_id, private, only),
    )
    return [row[0] for row in rows]


async def note_if_withdrawn(db: Queries, match_id: str) -> None:
    """For a match that is about to join a tournament. If it is private already, it is so by itself."""
    await db.fetch(
        "UPDATE matches SET withdrawn = private WHERE match_id = $1 AND tournament_id IS NULL", match_id
    )


async def private_matches(db: Queries, tournament_id: str) -> dict[str, bool]:
    """Their ids, and whether each is private by itself, rather than along with the tournament."""
    rows = await db.fetch(
        """SELECT match_id::text, withdrawn OR NOT tournaments.private
           FROM matches JOIN tournaments USING (tournament_id)
           WHERE tournament_id = $1 AND matches.private""",
        tournament_id,
    )
    return {row[0]: row[1] for row in rows}


async def read_stamp(db: Queries, tournament_id: str) -> Stamp | None:
    rows = await db.fetch(
        """SELECT seq, hash, private, origin, timer_set_ms, own.* FROM tournaments, (
               SELECT coalesce(sum(seq), 0), array_agg(match_id::text) FILTER (WHERE private)
               FROM matches WHERE tournament_id = $1
           ) AS own WHERE tournament_id = $1""",
        tournament_id,
    )
    if not rows:
        return None
    *head, events, private = rows[0]
    return Stamp(TournamentHead(tournament_id, *head), events, frozenset(private or ()))


async def match_heads(db: Queries, tournament_id: str) -> list[Head]:
    rows = await db.fetch(f"SELECT {HEAD_COLUMNS} FROM matches WHERE tournament_id = $1", tournament_id)
    return [Head.of(row) for row in rows]
