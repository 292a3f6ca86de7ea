"""The set-ups that the organiser has saved, each as JSON."""

from server.store.database import Queries


async def names(db: Queries) -> list[tuple[str, str]]:
    """Each one's id and name."""
    return [(row[0], row[1]) for row in await db.fetch("SELECT id, name FROM saved_setups")]


async def find(db: Queries, setup_id: str) -> tuple[str, bytes] | None:
    """Its name and its sheet."""
    rows = await db.fetch("SELECT name, sheet FROM saved_setups WHERE id = $1", setup_id)
    return (rows[0][0], rows[0][1]) if rows else None


async def keep(db: Queries, setup_id: str, name: str, sheet: bytes, *, replacing: bool) -> bool:
    """Unless it is `replacing`, a different sheet that has the id stays, and the answer is False."""
    rows = await db.fetch(
        """INSERT INTO saved_setups VALUES ($1, $2, $3)
           ON CONFLICT (id) DO UPDATE SET name = $2, sheet = $3 WHERE $4 OR saved_setups.sheet = $3
           RETURNING id""",
        *(setup_id, name, sheet, replacing),
    )
    return bool(rows)


async def delete(db: Queries, setup_id: str) -> None:
    await db.fetch("DELETE FROM saved_setups WHERE id = $1", setup_id)
