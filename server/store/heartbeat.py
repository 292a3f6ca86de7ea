"""Tells a database that has hung from one that is only busy, so that nobody waits long for a hung one."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import asyncpg

from server.store.connector import Connector

BEAT_S: Final = 0.1
# Patience is counted in beats, so that time for which this process was itself held up hardly counts.
QUIET_BEATS: Final = 3
PROBE_BEATS: Final = 12


class Heartbeat:
    """Whoever waits for the database adds, to `waits`, a way to break off. Any answer sets `heard`."""

    def __init__(self, connector: Connector) -> None:
        self._connector = connector
        self.waits: set[Callable[[], None]] = set()
        self.heard = False
        self.stopped = False

    async def watch(self) -> None:
        quiet = 0
        while True:
            self.heard = False
            await asyncio.sleep(BEAT_S)
            quiet = quiet + 1 if self.waits and not self.heard else 0
            if quiet >= QUIET_BEATS + self._handshake_beats():
                quiet = 0
                await self._examine()

    def _handshake_beats(self) -> int:
        """Connecting takes up to seven round trips, so a distant database is given longer."""
        return int(self._connector.handshake_s / BEAT_S)

    async def _examine(self) -> None:
        """A slow statement or a held lock is no outage, so see whether a new connection gets an answer."""
        probe = asyncio.create_task(self._probe())
        try:
            for _ in range(PROBE_BEATS + 2 * self._handshake_beats()):
                await asyncio.wait([probe], timeout=BEAT_S)
                if probe.done() or self.heard:
                    return
            self.stopped = True
            for break_off in list(self.waits):
                with suppress(RuntimeError, asyncpg.InterfaceError):  # It has just ended by itself.
                    break_off()
            await probe
        finally:
            self.stopped = False
            probe.cancel()

    async def _probe(self) -> None:
        """Ends on any answer. A refusal is one too: with that, statements fail quickly by themselves."""
        while True:
            try:
                connection = await self._connector.connect()
            except TimeoutError:
                continue
            except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError):
                return
            with suppress(OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
                await connection.close(timeout=BEAT_S)
            return
