"""A machine whose clock a test can set wrong, and which it can put to sleep, stop and start."""

import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from tests.support.servers import threaded_server

YEAR = 365 * 86_400
_STEP_S = 20


class Laptop:
    """Its clocks move only when it is told."""

    def __init__(self, database_url):
        self._database_url = database_url
        self._clocks = (datetime.now(UTC).replace(microsecond=0), 0)
        self._read = threading.local()
        self._workers = []

    @property
    def now(self):
        return self._clocks[0]

    def _wall(self):
        """A server reads this and then the uptime, and must get both of one moment."""
        self._read.clocks = self._clocks
        return self._read.clocks[0]

    @contextmanager
    def worker(self):
        with threaded_server(
            self._database_url, clock=self._wall, uptime=lambda: self._read.clocks[1]
        ) as server:
            self._workers.append(server)
            self.note_the_time()
            yield server
            self.note_the_time()
            self._workers.remove(server)

    def note_the_time(self):
        """As each worker does every few seconds."""
        for server in self._workers:
            server.run(server.services.play.clock.note())

    def set_clock(self, by_s):
        self._move(by_s, 0)

    def sleep(self, seconds):
        """With no worker, this is time that it spends switched off."""
        self._move(seconds, seconds)

    def run(self, seconds):
        for left in range(seconds, 0, -_STEP_S):
            self.sleep(min(left, _STEP_S))

    def pass_unseen(self, seconds):
        self._clocks = (self.now + timedelta(seconds=seconds), self._clocks[1] + seconds)

    def _move(self, wall_s, uptime_s):
        self._clocks = (self.now + timedelta(seconds=wall_s), self._clocks[1] + uptime_s)
        for server in self._workers:
            server.run(_tick(server.services.play.clock))


async def _tick(clock):
    clock.read()
