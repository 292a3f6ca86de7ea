"""Brings a database's schema up to date, under a lock so that servers can start together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.util import CommandError as AlembicError
from asyncpg import ReadOnlySQLTransactionError
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from server.command_error import CommandError
from server.store.connector import Session
from server.store.fitness import check_fitness
from server.store.reaching import connect, explained

MIGRATION_LOCK = int.from_bytes(b"flattop")


@dataclass(frozen=True)
class SchemaChange:
    """A transaction that holds the migration lock. `connection` is the same one, without SQLAlchemy."""

    _wrapped: AsyncConnection
    connection: Session
    warnings: list[str]

    async def upgrade(self, revision: str = "head") -> None:
        await self._wrapped.run_sync(_upgrade, revision)


def migrate(url: str) -> list[str]:
    """Returns the warnings about a database that is unfit, and opens only because it is in use."""

    async def upgrade() -> list[str]:
        async with schema_change(url) as schema:
            await schema.upgrade()
            return schema.warnings

    with explained("set up"):
        return asyncio.run(upgrade())


@asynccontextmanager
async def schema_change(url: str) -> AsyncIterator[SchemaChange]:
    connection = await connect(url)

    async def connected() -> Session:
        return connection

    engine = create_async_engine("postgresql+asyncpg://", async_creator=connected, poolclass=NullPool)
    try:
        warnings = await check_fitness(connection)
        async with engine.begin() as wrapped:
            await wrapped.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": MIGRATION_LOCK})
            yield SchemaChange(wrapped, connection, warnings)
    except AlembicError as error:
        raise CommandError(
            f"the database was set up by a newer Flattop, or by something else: {error}"
        ) from None
    except DBAPIError as error:
        if warnings and isinstance(error.orig and error.orig.__cause__, ReadOnlySQLTransactionError):
            raise CommandError(f"this version must migrate the database, but {warnings[-1]}") from None
        raise CommandError(f"the database can't be set up: {str(error.orig).splitlines()[0]}") from None
    finally:
        connection.terminate()


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)
