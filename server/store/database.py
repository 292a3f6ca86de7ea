"""A pool of connections, on which every way of losing the database is `Unavailable`."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

import asyncpg

from server.errors import Unavailable

POOL_SIZE = 10
CONNECT_TIMEOUT_S = 3
STATEMENT_TIMEOUT_S = 10
LOG_EVERY_S = 10
OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.ObjectNotInPrerequisiteStateError,
)
OUTAGE = "The database is not answering. Try again, with the same Idempotency-Key if this was a write."

log = logging.getLogger(__name__)


class Queries(Protocol):
    """Where a statement runs: on the `Database`, where it commits by itself, or in a transaction."""

    async def fetch(self, query: str, /, *args: object) -> list[asyncpg.Record]: ...


class Database:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool
        self._quiet_until = 0.0

    async def fetch(self, query: str, /, *args: object) -> list[asyncpg.Record]:
        try:
            async with self._pool.acquire(timeout=CONNECT_TIMEOUT_S) as connection:
                return await connection.fetch(query, *args)
        except OUTAGES as error:
            raise self._outage(error) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Queries]:
        try:
            async with self._pool.acquire(timeout=CONNECT_TIMEOUT_S) as connection, connection.transaction():
                yield connection
        except OUTAGES as error:
            raise self._outage(error) from error

    async def ping(self) -> None:
        await self.fetch("SELECT 1")

    def _outage(self, error: Exception) -> Unavailable:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + LOG_EVERY_S
            log.warning("The database is not answering: %r", error)
        return Unavailable(OUTAGE)


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    pool = await asyncpg.create_pool(
        url,
        min_size=0,
        max_size=POOL_SIZE,
        timeout=CONNECT_TIMEOUT_S,
        command_timeout=STATEMENT_TIMEOUT_S,
        reset=_leave_as_it_is,
    )
    try:
        yield Database(pool)
    finally:
        pool.terminate()


async def _leave_as_it_is(_connection: object) -> None:
    """No session state is ever set, and the pool's own reset would cost a round trip a statement."""
