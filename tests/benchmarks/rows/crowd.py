"""Declarations while 500 people open a replay, against the same while they fetch it from a bare server."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import uvloop

from server.serving.listener import allow_many_connections
from tests.benchmarks.rig import bare
from tests.benchmarks.rig.figures import Figure, p99
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.viewers import arrive, fetch, paths_asked
from tests.benchmarks.rig.wire import check_answer, connected, request_for

PEOPLE, WITHIN_S = 500, 10
ROUNDS = 2
PACE_S = 1 / 30
EVENTS_TO_PLAY = 4000


def open_pages(port, wanted, people):
    """In a process of its own, so that the declarations are timed by one that is idle."""
    allow_many_connections()
    uvloop.run(arrive(port, wanted, people, WITHIN_S / PEOPLE))


async def declare_during(crowd, server, match):
    """How long each declaration took."""
    commits = []
    async with connected(server) as [player]:
        while not crowd.done() and match.to_come:
            commits.append(match.to_come.pop(0))
            await asyncio.gather(player.send(request_for(match, commits[-1])), asyncio.sleep(PACE_S))
    await crowd
    for commit, answer in zip(commits, player.answers, strict=True):
        check_answer(commit, answer)
    return player.milliseconds[1:]


async def pages_of(url, replays):
    """From another server, so that the one which is measured has never shown these replays."""
    with running(flattop, url) as server:
        paths = await asyncio.to_thread(paths_asked, server, replays[0].id)
        return [
            [await fetch(server, path.replace(replays[0].id, replay.id), len(bot_match())) for path in paths]
            for replay in replays
        ]


async def measure(postgres):
    loop, ours, bares = asyncio.get_running_loop(), [], []
    async with new_database(postgres) as (url, db):
        warm_up, *pages = await pages_of(url, [await store(db, bot_match()) for _ in range(1 + ROUNDS)])
        with (
            running(flattop, url) as server,
            running(bare.serving, {path: body for page in pages for path, body in page}) as bare_server,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        ):
            # So that the server has connected to Postgres and compressed its files. Each replay is still new.
            await loop.run_in_executor(process, open_pages, server.port, warm_up, 1)
            for page in pages:
                for source, times in ((server, ours), (bare_server, bares)):
                    match = await store(db, bot_match(events=EVENTS_TO_PLAY), through=1)
                    crowd = loop.run_in_executor(process, open_pages, source.port, page, PEOPLE)
                    times += await declare_during(crowd, server, match)
    work = f"p99 time to declare while {PEOPLE} people open a replay"
    return [Figure(work, "ms", p99(ours), "while they fetch it from a bare server", p99(bares), at_most=3)]
