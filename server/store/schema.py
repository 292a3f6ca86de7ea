"""Brings a database's schema up to date, under a lock so that servers can start together."""

import asyncio
from importlib.resources import files

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine

from server.failure import Failure
from server.store.database import CONNECT_TIMEOUT_S

MIGRATION_LOCK = int.from_bytes(b"flattop")


def migrate(url: str) -> None:
    try:
        asyncio.run(_migrate(url))
    except CommandError as error:
        raise Failure(f"the database was set up by a newer Flattop, or by something else: {error}") from None
    except DBAPIError as error:
        raise Failure(f"the database can't be set up: {str(error.orig).splitlines()[0]}") from None


async def _migrate(url: str) -> None:
    engine = create_async_engine(
        "postgresql+asyncpg://", async_creator=lambda: _connect(url), poolclass=NullPool
    )
    async with engine.begin() as connection:
        await connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": MIGRATION_LOCK})
        await connection.run_sync(_upgrade)


async def _connect(url: str) -> "asyncpg.Connection[asyncpg.Record]":
    try:
        return await asyncpg.connect(url, timeout=CONNECT_TIMEOUT_S)
    except (ValueError, IndexError, OverflowError):
        # The parser's own message may quote part of a password.
        raise Failure(
            "FLATTOP_DATABASE_URL must look like postgresql://user:password@host:5432/name"
        ) from None
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise Failure(f"the database can't be reached: {str(error) or 'it did not answer'}") from None


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
