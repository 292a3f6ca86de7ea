"""Copies every table out as it was at one moment, and back in, as text that any Postgres can read."""

from collections.abc import AsyncIterator, Callable, Coroutine
from typing import IO, BinaryIO, Final, TypeAlias, cast

from msgspec import Struct

from server.command_error import CommandError
from server.store import resumptions
from server.store.database import Queries
from server.store.escaping import needs_escaping, unescape
from server.store.reaching import connect, explained
from server.store.schema import schema_change

TABLES: Final = (
    *("matches", "events", "idempotency_keys", "listings", "resumptions", "pictures"),
    *("tournaments", "tournament_events", "tokens", "foreign_receipts", "drafts", "bot_seats"),
    *("copies", "portraits", "saved_setups", "clock"),
)
CHUNK_BYTES: Final = 1 << 18

OpenTable: TypeAlias = Callable[[str], IO[bytes]]


class Layout(Struct, frozen=True):
    """The migration that a snapshot was taken at, and the columns of each of its tables."""

    revision: str
    tables: dict[str, list[str]]


async def copy_out(url: str, open_table: OpenTable) -> Layout:
    """Play goes on meanwhile. Nothing is migrated, so a new Flattop can back up an old one's data."""
    connection = await connect(url)
    try:
        with explained("backed up"):
            async with connection.transaction(isolation="repeatable_read", readonly=True):
                layout = await _layout(connection)
                if layout is None:
                    raise CommandError(
                        "this database has never been used by Flattop: there is nothing to back up"
                    )
                await connection.execute("SET LOCAL DateStyle = ISO")
                for table, columns in layout.tables.items():
                    with open_table(table) as file:
                        output = _unescaping(file) if needs_escaping(connection) else cast(BinaryIO, file)
                        await connection.copy_from_table(table, columns=columns, output=output)
                return layout
    finally:
        connection.terminate()


async def copy_in(url: str, layout: Layout, open_table: OpenTable, when_sure: Callable[[], None]) -> None:
    """All or nothing, and only into an empty database. `when_sure` is called just before the commit."""
    with explained("restored"):
        async with schema_change(url) as schema:
            await _require_empty(schema.connection, layout)
            await schema.upgrade(layout.revision)
            for table, columns in layout.tables.items():
                with open_table(table) as file:
                    await schema.connection.copy_to_table(table, columns=columns, source=_chunks(file))
            await schema.upgrade()
            # In the same transaction, so that the old seeds are never there without this note.
            await resumptions.owe_to_unfinished(schema.connection)
            when_sure()


async def _require_empty(db: Queries, wanted: Layout) -> None:
    present = await _layout(db)
    if present is None:
        return
    if "clock" in present.tables:  # A server that has only been started has noted the time.
        await db.fetch("DELETE FROM clock")
    for table in present.tables:
        if await db.fetch(f"SELECT FROM {table} LIMIT 1"):
            raise CommandError(
                "the database already holds data: restore to a new --data folder, or an empty database"
            )
    if present.revision != wanted.revision:
        raise CommandError(
            "another version of Flattop set the database up: restore to a new folder or database"
        )


async def _layout(db: Queries) -> Layout | None:
    if not (await db.fetch("SELECT to_regclass('alembic_version')"))[0][0]:
        return None
    [(revision,)] = await db.fetch("SELECT version_num FROM alembic_version")
    rows = await db.fetch(
        """SELECT name, array_agg(attname::text ORDER BY attnum)
           FROM unnest($1::text[]) AS name JOIN pg_attribute ON attrelid = to_regclass(name)
           WHERE attnum > 0 AND NOT attisdropped GROUP BY name""",
        TABLES,
    )
    return Layout(revision, {row[0]: row[1] for row in rows})


def _unescaping(file: IO[bytes]) -> Callable[[bytes], Coroutine[None, None, None]]:
    async def write(whole_rows: bytes) -> None:
        file.write(unescape(whole_rows.decode()).encode())

    return write


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    while chunk := file.read(CHUNK_BYTES):
        yield chunk
