"""Hands a connection straight from one statement to the next.

Going back through asyncpg's pool starts a task and several timers, which costs more than a commit's own
statement does. So it is left to open connections, and to take back those that failed or aren't needed.
"""

import asyncio
from contextlib import suppress
from typing import Final, TypeAlias

import asyncpg
from asyncpg.pool import PoolConnectionProxy

Connection: TypeAlias = "PoolConnectionProxy[asyncpg.Record]"

KEEP_S: Final = 1


class Pool:
    def __init__(self, source: "asyncpg.Pool[asyncpg.Record]", release_timeout_s: float) -> None:
        self._source = source
        self._release_timeout_s = release_timeout_s
        self._turns = asyncio.Semaphore(source.get_max_size())
        self._kept: list[Connection] = []

    @property
    def is_ready(self) -> bool:
        """Whether `take` has no need to wait."""
        return bool(self._kept) and _is_open(self._kept[-1]) and not self._turns.locked()

    async def take(self) -> Connection:
        await self._turns.acquire()
        try:
            while self._kept:
                if _is_open(connection := self._kept.pop()):
                    return connection
                await self._source.release(connection, timeout=self._release_timeout_s)
            return await self._source.acquire()
        except BaseException:
            self._turns.release()
            raise

    def keep(self, connection: Connection) -> None:
        """Only for one whose work ended well."""
        self._kept.append(connection)
        self._turns.release()

    async def release(self, connection: Connection) -> None:
        """asyncpg sees a cancellation through, rolls back, or replaces the connection."""
        try:
            await self._source.release(connection, timeout=self._release_timeout_s)
        finally:
            self._turns.release()

    async def release_idle(self) -> None:
        """Runs for ever, so that asyncpg can close the connections that nobody uses."""
        while True:
            await asyncio.sleep(KEEP_S)
            while self._kept and not self._turns.locked():
                await self._turns.acquire()
                with suppress(Exception):  # asyncpg has then closed the connection.
                    await self.release(self._kept.pop())


def _is_open(connection: Connection) -> bool:
    try:
        return not connection.is_closed()
    except asyncpg.InterfaceError:  # It was lost, and asyncpg has taken it back.
        return False
