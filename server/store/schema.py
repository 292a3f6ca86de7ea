"""Brings a database's schema up to date, under a lock so that servers can start together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.resources import files

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.util import CommandError as AlembicError
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from server.command_error import CommandError
from server.store.database import CONNECT_TIMEOUT_S

MIGRATION_LOCK = int.from_bytes(b"flattop")


@dataclass(frozen=True)
class SchemaChange:
    """A transaction that holds the migration lock. `connection` is the same one, without SQLAlchemy."""

    _wrapped: AsyncConnection
    connection: "asyncpg.Connection[asyncpg.Record]"

    async def upgrade(self, revision: str = "head") -> None:
        await self._wrapped.run_sync(_upgrade, revision)


def migrate(url: str) -> None:
    async def upgrade() -> None:
        async with schema_change(url) as schema:
            await schema.upgrade()

    asyncio.run(upgrade())


@asynccontextmanager
async def schema_change(url: str) -> AsyncIterator[SchemaChange]:
    connection = await connect(url)

    async def connected() -> "asyncpg.Connection[asyncpg.Record]":
        return connection

    engine = create_async_engine("postgresql+asyncpg://", async_creator=connected, poolclass=NullPool)
    try:
        async with engine.begin() as wrapped:
            await wrapped.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": MIGRATION_LOCK})
            yield SchemaChange(wrapped, connection)
    except AlembicError as error:
        raise CommandError(
            f"the database was set up by a newer Flattop, or by something else: {error}"
        ) from None
    except DBAPIError as error:
        raise CommandError(f"the database can't be set up: {str(error.orig).splitlines()[0]}") from None


async def connect(url: str) -> "asyncpg.Connection[asyncpg.Record]":
    try:
        return await asyncpg.connect(url, timeout=CONNECT_TIMEOUT_S)
    except (ValueError, IndexError, OverflowError):
        # The parser's own message may quote part of a password.
        raise CommandError(
            "FLATTOP_DATABASE_URL must look like postgresql://user:password@host:5432/name"
        ) from None
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise CommandError(f"the database can't be reached: {str(error) or 'it did not answer'}") from None


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)
