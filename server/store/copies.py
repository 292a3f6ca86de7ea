"""Which records a venue has published here, and on the venue's own server, what there is to publish."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from server.store.database import Queries

T = TypeVar("T")

_HEADS = """(
    SELECT match_id AS record_id, false AS is_tournament, seq, hash, private, origin FROM matches
    UNION ALL SELECT tournament_id, true, seq, hash, private, origin FROM tournaments
) AS heads"""


class Copy(Struct, frozen=True):
    """`withdrawn` is the venue's last word. Each of `pictures` is true if held, and false if removed.

    `portraits` has each unit's hash, even if the organiser here has removed that picture.
    """

    id: str
    is_tournament: bool
    seq: int
    hash: str
    withdrawn: bool
    pictures: dict[str, bool]
    portraits: dict[str, str] = {}


class Original(Struct, frozen=True, gc=False):
    id: str
    is_tournament: bool
    seq: int
    hash: str
    private: bool
    origin: str | None


async def find(db: Queries, venue: str, only: Sequence[str] | None = None) -> list[Copy]:
    """What this server has adopted is no longer the venue's."""
    chosen = "$2::uuid[] IS NULL" if only is None else "record_id = ANY ($2)"
    rows = await db.fetch(
        f"""
        SELECT record_id::text, is_tournament, seq, hash, withdrawn, digests, kept, units, shown
        FROM copies JOIN {_HEADS} USING (record_id), LATERAL (
            SELECT array_agg(digest) AS digests, array_agg(content IS NOT NULL) AS kept
            FROM pictures WHERE match_id = record_id AND NOT is_portrait
        ) AS own, LATERAL (
            SELECT array_agg(unit) AS units, array_agg(digest) AS shown
            FROM portraits WHERE match_id = record_id AND digest IS NOT NULL
        ) AS figures
        WHERE venue = $1 AND origin IS NOT NULL AND {chosen}
        """,
        *(venue, only),
    )
    return [
        Copy(record_id, is_tournament, seq, digest, withdrawn, _paired(names, kept), _paired(units, shown))
        for record_id, is_tournament, seq, digest, withdrawn, names, kept, units, shown in rows
    ]


def _paired(keys: Sequence[str] | None, values: Sequence[T] | None) -> dict[str, T]:
    return dict(zip(keys or (), values or (), strict=True))


async def note(transaction: Queries, venue: str, record_id: str, seq: int) -> None:
    """The venue has published the record through `seq`."""
    await transaction.fetch(
        """WITH owned AS (INSERT INTO copies (record_id, venue) VALUES ($1, $2) ON CONFLICT DO NOTHING)
           UPDATE matches SET published = $3 WHERE match_id = $1""",
        *(record_id, venue, seq),
    )


async def note_withdrawal(transaction: Queries, venue: str, record_id: str, withdrawn: bool) -> bool:
    """Whether the record's privacy is to follow. What the organiser here had hidden stays hidden."""
    rows = await transaction.fetch(
        f"""
        UPDATE copies SET withdrawn = $3, was_private = CASE WHEN $3 THEN private ELSE was_private END
        FROM {_HEADS}
        WHERE heads.record_id = $1 AND copies.record_id = $1 AND venue = $2 AND withdrawn <> $3
        RETURNING NOT was_private
        """,
        *(record_id, venue, withdrawn),
    )
    return bool(rows and rows[0][0])


async def originals(db: Queries) -> list[Original]:
    rows = await db.fetch(f"SELECT record_id::text, is_tournament, seq, hash, private, origin FROM {_HEADS}")
    return [Original(*row) for row in rows]


async def original_pictures(db: Queries, match_ids: Sequence[str]) -> list[tuple[str, str, bool]]:
    """Each one's match and hash, and whether it is still held. Those that were removed come first."""
    rows = await db.fetch(
        """SELECT match_id::text, digest, content IS NOT NULL AS is_kept
           FROM pictures WHERE match_id = ANY ($1) AND NOT is_portrait ORDER BY is_kept""",
        match_ids,
    )
    return [(row[0], row[1], row[2]) for row in rows]
