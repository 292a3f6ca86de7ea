"""Declarations over HTTP in 32 matches at once, against a bare route and `eventsourcing`'s saves."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import NamedTuple

from tests.benchmarks.rig import bare, library
from tests.benchmarks.rig.figures import Figure, in_turns, p99
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import check_answer, connected, request_for

MATCHES = 32
DIFFERENT_MATCHES = 8
ROUNDS = 5
SAVES_A_MATCH = 20
LIBRARY_THREADS = (1, 4)


class Round(NamedTuple):
    a_second: float
    p99_ms: float


async def play(server, db, *, is_bare=False):
    """Every match is played from its start to its end, each declaration as soon as the last is answered."""
    matches = [await store(db, bot_match(n % DIFFERENT_MATCHES), through=1) for n in range(MATCHES)]
    scripts = [[request_for(match, commit) for commit in match.to_come] for match in matches]
    async with connected(server, MATCHES) as connections:
        began = time.perf_counter()
        await asyncio.gather(*(c.send_each(script) for c, script in zip(connections, scripts, strict=True)))
        seconds = time.perf_counter() - began
    if not is_bare:
        for match, connection in zip(matches, connections, strict=True):
            for commit, answer in zip(match.to_come, connection.answers, strict=True):
                check_answer(commit, answer)
    waits = [ms for connection in connections for ms in connection.milliseconds]
    return Round(len(waits) / seconds, p99(waits))


def save(app, notes, threads):
    """Saves a second. The aggregates stay in memory, so nothing is read."""

    def keep_saving(tally):
        for _ in range(SAVES_A_MATCH):
            for note in notes:
                tally.note(*note)
            app.save(tally)

    tallies = [library.Tally() for _ in range(MATCHES)]
    app.save(*tallies)
    with ThreadPoolExecutor(threads) as pool:
        began = time.perf_counter()
        list(pool.map(keep_saving, tallies))
        return MATCHES * SAVES_A_MATCH / (time.perf_counter() - began)


async def measure(postgres):
    six = bot_match(0)[500:506]
    async with new_database(postgres) as (url, db), new_database(postgres) as (bare_url, bare_db):
        with (
            running(flattop, url) as server,
            running(bare.inserting, bare_url, [recorded.line for recorded in six]) as bare_server,
            library.application(postgres) as app,
        ):
            ours, bares, *saves = await in_turns(
                ROUNDS,
                partial(play, server, db),
                partial(play, bare_server, db, is_bare=True),
                *(partial(save, app, library.notes_of(six), threads) for threads in LIBRARY_THREADS),
            )
        [[inserted]] = await bare_db.fetch("SELECT count(*) FROM events")
        [[declared]] = await db.fetch("SELECT count(*) FROM idempotency_keys")
        assert inserted == len(six) * declared

    ours, bares = (Round(*map(median, zip(*rounds, strict=True))) for rounds in (ours, bares))
    work = f"declarations taken, in {MATCHES} matches at once"
    return [
        Figure(work, "a second", ours.a_second, "bare route", bares.a_second, at_least=0.45),
        Figure(work, "a second", ours.a_second, "`eventsourcing`", max(map(median, saves)), at_least=2),
        Figure("p99 time to answer a declaration", "ms", ours.p99_ms, "bare route", bares.p99_ms, at_most=3),
    ]
