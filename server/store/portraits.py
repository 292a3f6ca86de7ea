"""Which of a match's pictures is each unit's portrait. A draft's are under its match's id."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from server.store import pictures
from server.store.database import Queries

ALWAYS: Final = ""
"""The `at` of a portrait that no delay holds back."""


class Portrait(NamedTuple):
    """`at` is when it was set, written as an event's time is."""

    unit: str
    digest: str
    at: str


async def find(db: Queries, match_ids: Sequence[str]) -> dict[str, list[Portrait]]:
    """By match. Those that the organiser has removed are left out."""
    rows = await db.fetch(
        """SELECT match_id::text, unit, digest, at FROM portraits JOIN pictures USING (match_id, digest)
           WHERE match_id = ANY ($1) AND content IS NOT NULL ORDER BY unit""",
        match_ids,
    )
    found: dict[str, list[Portrait]] = {match_id: [] for match_id in match_ids}
    for match_id, *portrait in rows:
        found[match_id].append(Portrait(*portrait))
    return found


async def of_match(db: Queries, match_id: str) -> list[Portrait]:
    return (await find(db, [match_id]))[match_id]


async def keep(
    transaction: Queries, match_id: str, portrait: Portrait, content: bytes, *, replacing: bool = True
) -> None:
    """Unless it is `replacing`, it is only for a unit that has never had one."""
    await pictures.lock(transaction, match_id)
    await transaction.fetch(
        """INSERT INTO pictures (match_id, digest, content, is_portrait) VALUES ($1, $2, $3, true)
           ON CONFLICT DO NOTHING""",
        *(match_id, portrait.digest, content),
    )
    await transaction.fetch(
        """INSERT INTO portraits VALUES ($1, $2, $3, $4)
           ON CONFLICT (match_id, unit) DO UPDATE SET digest = $3, at = $4
           WHERE $5 AND portraits.digest IS DISTINCT FROM $3""",
        *(match_id, *portrait, replacing),
    )
    await _drop_unused(transaction, match_id)


async def take_away(transaction: Queries, match_id: str, unit: str, at: str) -> None:
    await pictures.lock(transaction, match_id)
    await transaction.fetch(
        "UPDATE portraits SET digest = NULL, at = $3 WHERE match_id = $1 AND unit = $2", match_id, unit, at
    )
    await _drop_unused(transaction, match_id)


async def sharing(db: Queries, tournament_id: str | None, digest: str) -> list[tuple[str, str]]:
    """Each match of the tournament and unit that has this portrait."""
    rows = await db.fetch(
        """SELECT match_id::text, unit FROM matches JOIN portraits USING (match_id)
           WHERE tournament_id = $1 AND digest = $2""",
        *(tournament_id, digest),
    )
    return [(row[0], row[1]) for row in rows]


async def carry_over(
    transaction: Queries, match_id: str, earlier: Sequence[str], units: Sequence[str]
) -> None:
    """Gives each unit what it was last given in the `earlier` matches. None goes from private to public."""
    await transaction.fetch(
        """
        WITH latest AS (
            SELECT DISTINCT ON (unit) unit, digest, at, content, private
            FROM portraits JOIN matches USING (match_id) LEFT JOIN pictures USING (match_id, digest)
            WHERE match_id = ANY ($2) AND unit = ANY ($3)
            ORDER BY unit, at DESC, array_position($2, match_id) DESC
        ), carried AS (
            SELECT * FROM latest
            WHERE content IS NOT NULL AND private <= (SELECT private FROM matches WHERE match_id = $1)
        ), kept AS (
            INSERT INTO pictures (match_id, digest, content, is_portrait)
            SELECT $1, digest, content, true FROM carried ON CONFLICT DO NOTHING
        )
        INSERT INTO portraits SELECT $1, unit, digest, at FROM carried
        """,
        *(match_id, earlier, units),
    )


async def _drop_unused(transaction: Queries, match_id: str) -> None:
    await transaction.fetch(
        """DELETE FROM pictures WHERE match_id = $1 AND is_portrait
           AND NOT EXISTS (SELECT FROM portraits WHERE match_id = $1 AND digest = pictures.digest)""",
        match_id,
    )
