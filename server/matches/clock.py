"""The machine's clock, watched for jumps and for time that the server didn't see pass."""

import asyncio
import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Final

from server.errors import Phrase, RequestError, Unavailable
from server.store import clock as stored
from server.store.clock import Absence, Reading
from server.store.database import Queries

TOLERANCE_MS: Final = 30_000
"""A smaller jump or gap counts as ordinary time."""
TICK_S: Final = 1
TICKS_A_NOTE: Final = 5
MOST_ABSENCES: Final = 64

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND: Final = timedelta(milliseconds=1)

log = logging.getLogger(__name__)


def uptime() -> float:
    """Seconds that nobody can set, sleep included. Only on Windows does `time.monotonic` include it."""
    if sys.platform == "win32":
        return time.monotonic()
    elif sys.platform == "linux":  # noqa: RET505 (mypy passes over another platform's branch)
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    else:
        return time.clock_gettime(time.CLOCK_MONOTONIC)


def in_ms(moment: datetime | str) -> int:
    return ((datetime.fromisoformat(moment) if isinstance(moment, str) else moment) - _EPOCH) // _MILLISECOND


def moment_of(ms: int) -> datetime:
    return _EPOCH + ms * _MILLISECOND


class WatchedClock:
    """Every reading is checked against `uptime`, so none is used before its jump is known.

    With no `uptime`, the clock is taken on trust.
    """

    def __init__(self, db: Queries, wall: Callable[[], datetime], uptime: Callable[[], float] | None) -> None:
        self._db = db
        self._wall = wall
        self._uptime = uptime
        self._last, self._last_uptime = Reading(in_ms(wall())), uptime() if uptime else 0
        self._knows_the_past = uptime is None
        self._worked_at_tick = time.process_time()
        self._noting = asyncio.Lock()  # Otherwise an older reading could be stored last.

    def read(self) -> Reading:
        if not self._knows_the_past:
            raise Unavailable(Phrase("outage"))
        return self._look()

    def _look(self) -> Reading:
        now = self._last._replace(wall_ms=in_ms(self._wall()))
        if self._uptime:
            before, self._last_uptime = self._last_uptime, self._uptime()
            passed = round(1000 * (self._last_uptime - before))
            if abs(jump := now.wall_ms - self._last.wall_ms - passed) > TOLERANCE_MS:
                now = _after_jump(now, jump)
            # It is looked at every tick, so a long silence is a sleep, unless it was spent working.
            if passed > TOLERANCE_MS and passed - self._worked_ms() > TOLERANCE_MS:
                now = _after_gap(now, passed)
        self._last = now
        return now

    def _worked_ms(self) -> float:
        return 1000 * (time.process_time() - self._worked_at_tick)

    async def catch_up(self) -> None:
        """Agree with any worker that has just noted the time. At the start, reckon with the last run."""
        if self._uptime is None:
            return
        with suppress(RequestError):
            noted, now = await stored.read(self._db), self._look()
            if noted is not None:
                gap, agreed = now.wall_ms - noted.wall_ms, noted._replace(wall_ms=now.wall_ms)
                if abs(gap) <= TOLERANCE_MS:
                    self._last = agreed
                elif not self._knows_the_past:
                    self._last = _after_gap(agreed, gap) if gap > 0 else _after_jump(agreed, gap)
            self._knows_the_past = True

    async def note(self) -> None:
        async with self._noting:
            await self.catch_up()
            await stored.keep(self._db, self.read())

    async def watch(self, *, serving: bool) -> None:
        """Only a process that is `serving` notes the time, as nobody can play through any other."""
        if self._uptime is not None:
            # Apart, so that a wait for the database isn't taken for a sleep.
            await asyncio.gather(self._tick(), self._keep_agreeing(serving))

    async def _tick(self) -> None:
        while True:
            self._look()
            self._worked_at_tick = time.process_time()
            await asyncio.sleep(TICK_S)

    async def _keep_agreeing(self, serving: bool) -> None:
        agreed = None
        for tick in count():
            # A leap is noted at once, as a worker that started meanwhile would take it for a stop.
            totals = self._last.jumped_ms, self._last.away_ms
            if totals != agreed or tick % TICKS_A_NOTE == 0 or not self._knows_the_past:
                agreed = totals
                try:
                    await (self.note() if serving else self.catch_up())
                except Exception as error:
                    log.debug("The time could not be noted.", extra={"cause": repr(error)})
            await asyncio.sleep(TICK_S)


def _after_jump(now: Reading, jump_ms: int) -> Reading:
    log.warning("This machine's clock has jumped.", extra={"seconds": round(jump_ms / 1000)})
    return now._replace(jumped_ms=now.jumped_ms + jump_ms)


def _after_gap(now: Reading, gap_ms: int) -> Reading:
    absences = (*now.absences, Absence(now.served_ms - gap_ms, gap_ms))
    return now._replace(away_ms=now.away_ms + gap_ms, absences=absences[-MOST_ABSENCES:])
