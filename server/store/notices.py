"""Tells the other servers on a database which matches have changed.

NOTIFY inside each commit would cost more than the commit, so notices are gathered and sent afterwards.
They may be lost, as most are behind a pooler in transaction mode: whoever relies on them also polls.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import asyncpg

from server.store.connector import Connector
from server.store.database import OUTAGES, STATEMENT_TIMEOUT_S

CHANNEL = "flattop_changed"
GATHER_S = 0.02
RECONNECT_S = 1
IDS_A_NOTICE = 200  # A payload may be 8,000 bytes.

log = logging.getLogger(__name__)


class Notices:
    def __init__(self, url: str, on_change: Callable[[str], None]) -> None:
        self._connector = Connector(url)
        self._on_change = on_change
        self._unsent: set[str] = set()
        self._due = asyncio.Event()

    def changed(self, match_id: str) -> None:
        """Tell this server at once, and the others soon."""
        self._on_change(match_id)
        self._unsent.add(match_id)
        self._due.set()

    async def run(self) -> None:
        while True:
            with suppress(*OUTAGES, asyncpg.PostgresError):
                await self._exchange()
            await asyncio.sleep(RECONNECT_S)

    async def _exchange(self) -> None:
        connection = await self._connector.connect(STATEMENT_TIMEOUT_S)

        def hear(_connection: object, sender: int, _channel: str, payload: object) -> None:
            if sender != connection.get_server_pid():
                for match_id in str(payload).split():
                    self._on_change(match_id)

        try:
            connection.add_termination_listener(lambda _: self._due.set())
            await connection.add_listener(CHANNEL, hear)
            while not connection.is_closed():
                await self._due.wait()
                self._due.clear()
                while self._unsent:
                    ids = [self._unsent.pop() for _ in range(min(len(self._unsent), IDS_A_NOTICE))]
                    await connection.execute("SELECT pg_notify($1, $2)", CHANNEL, " ".join(ids))
                    await asyncio.sleep(GATHER_S)
            log.warning("Lost the connection that carries notices; polling until it is back.")
        finally:
            connection.terminate()
