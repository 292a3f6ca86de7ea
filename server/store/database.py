"""A pool of connections, on which every way of losing the database is `Unavailable`."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Protocol, TypeAlias

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from server.errors import Phrase, TooMany, Unavailable
from server.store.connector import Connector, Session
from server.store.disk import PROBE, Disk
from server.store.escaping import Escaping, needs_escaping
from server.store.heartbeat import Heartbeat

Connection: TypeAlias = "PoolConnectionProxy[asyncpg.Record]"
Pool: TypeAlias = "asyncpg.Pool[asyncpg.Record]"

POOL_SIZE = 10
SHARE_PATIENCE_S = 10
CONNECT_TIMEOUT_S = 3
STATEMENT_TIMEOUT_S = 10
LOG_EVERY_S = 10
OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.ObjectNotInPrerequisiteStateError,
    asyncpg.UndefinedTableError,  # A read model has been dropped, and awaits `flattop rebuild`.
)

log = logging.getLogger(__name__)


class Queries(Protocol):
    """Where a statement runs: on the `Database`, where it commits by itself, or in a transaction.

    Read a row by position, as it may be a plain tuple.
    """

    async def fetch(self, query: str, /, *args: object) -> list[asyncpg.Record]: ...


class Database:
    def __init__(self, pool: Pool, connector: Connector, heartbeat: Heartbeat, disk: Disk) -> None:
        self._pool = pool
        self._connector = connector
        self._heartbeat = heartbeat
        self._disk = disk
        self._quiet_until = 0.0

    async def fetch(self, query: str, /, *args: object) -> list[asyncpg.Record]:
        async with self._connection() as connection:
            return await _for_text(connection).fetch(query, *args)

    async def fetch_each(self, query: str, arguments: Sequence[Sequence[object]]) -> list[asyncpg.Record]:
        """Run a statement for each set of arguments, in one round trip and one transaction."""
        async with self._connection() as connection:
            return await _for_text(connection).fetchmany(query, arguments)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Queries]:
        async with self._connection() as connection, connection.transaction():
            yield _for_text(connection)

    async def ping(self) -> None:
        """Raises `Unavailable` unless the database answers, and has room on its disk."""
        async with self._connection() as connection:
            if self._disk.probe_is_due():
                with suppress(asyncpg.ConfigurationLimitExceededError):  # Temporary files are rationed.
                    await connection.execute(PROBE)
            else:
                await connection.execute("SELECT 1")
        if self._disk.is_full:
            raise Unavailable(Phrase("disk_full"))

    def share(self, connections: int) -> "Database":
        """The same database, for callers who may hold only so many of the pool's connections between them."""
        return _Share(self, connections)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        try:
            connection = await self._acquire()
            # Cancelling a statement would wait for the database to agree.
            break_off = connection.terminate
            self._heartbeat.waits.add(break_off)
            try:
                yield connection
                self._heartbeat.heard = True
                self._disk.answered()
            finally:
                self._heartbeat.waits.discard(break_off)
                await self._pool.release(connection, timeout=self._patience_s())
        except OUTAGES as error:
            if isinstance(error, asyncpg.ReadOnlySQLTransactionError):
                await self._pool.expire_connections()  # After a failover, new ones reach the new primary.
            raise self._outage(error) from error

    async def _acquire(self) -> Connection:
        if self._heartbeat.stopped:
            raise TimeoutError("it has hung")
        async with asyncio.timeout(self._patience_s()) as patience:
            break_off = partial(patience.reschedule, 0)
            self._heartbeat.waits.add(break_off)
            try:
                return await self._pool.acquire()
            finally:
                self._heartbeat.waits.discard(break_off)

    def _patience_s(self) -> float:
        return CONNECT_TIMEOUT_S + 2 * self._connector.handshake_s

    def _outage(self, error: Exception) -> Unavailable:
        if self._disk.explains(error):
            cause = Phrase("disk_full")
        elif isinstance(error, asyncpg.ReadOnlySQLTransactionError):
            cause = Phrase("read_only")
        else:
            cause = Phrase("outage")
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + LOG_EVERY_S
            log.warning(str(cause), extra={"cause": repr(error)})
        return Unavailable(cause)


class _Share(Database):
    """Its callers queue here and not at the pool. A long queue is no outage, and doesn't pass for one."""

    def __init__(self, whole: Database, connections: int) -> None:
        super().__init__(whole._pool, whole._connector, whole._heartbeat, whole._disk)
        self._places = asyncio.Semaphore(connections)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        try:
            async with asyncio.timeout(SHARE_PATIENCE_S):
                await self._places.acquire()
        except TimeoutError:
            raise TooMany(Phrase("ration_used")) from None
        try:
            async with super()._connection() as connection:
                yield connection
        finally:
            self._places.release()


@asynccontextmanager
async def open_database(url: str, folder: Path | None = None) -> AsyncIterator[Database]:
    """`folder` is where the database keeps its files, if that is on this machine."""
    connector = Connector(url)

    async def connect(*_: object, **__: object) -> Session:
        return await connector.connect(STATEMENT_TIMEOUT_S)

    pool = await asyncpg.create_pool(connect=connect, min_size=0, max_size=POOL_SIZE, reset=_leave_as_it_is)
    heartbeat = Heartbeat(connector)
    watching = asyncio.create_task(heartbeat.watch())
    try:
        yield Database(pool, connector, heartbeat, Disk(folder))
    finally:
        watching.cancel()
        pool.terminate()


def _for_text(connection: Connection) -> "Connection | Escaping":
    return Escaping(connection) if needs_escaping(connection) else connection


async def _leave_as_it_is(_connection: object) -> None:
    """No session state is ever set, and the pool's own reset would cost a round trip a statement."""
