"""What others wait while one long job runs, and what the job goes on to use once its caller has gone."""

import asyncio
from statistics import median

from tests.benchmarks.rig.figures import Figure
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import connected, request, request_for
from tests.support.client import ORGANISER_TOKEN, Client
from tests.support.long_jobs import CROWD, asking, big_workbook, processor_seconds

COMMITS = 15
UNDER_WAY_S = 0.3
AFTERWARDS_S = 2


async def others_wait(server, match):
    """The median times of a declaration, and of asking without a token for the options that follow it."""
    async with connected(server, 2) as (player, spectator):
        for commit in match.to_come[:COMMITS]:
            await player.send(request_for(match, commit))
            await spectator.send(request("GET", f"/matches/{match.id}/options?by=referee&unit=red-carrier"))
    return median(player.milliseconds), median(spectator.milliseconds)


async def beside(server, match, message):
    """The same, while the job is asked for again whenever it ends."""

    async def keep_asking():
        async with connected(server) as (connection,):
            while True:
                await connection.send(message)

    job = asyncio.create_task(keep_asking())
    await asyncio.sleep(UNDER_WAY_S)
    waits = await others_wait(server, match)
    assert job.cancel(), job.result()
    await asyncio.sleep(AFTERWARDS_S)
    return waits


async def used_after_hanging_up(server, message):
    with asking(server.port, message):
        await asyncio.sleep(UNDER_WAY_S)
    before = processor_seconds(server.process)
    await asyncio.sleep(AFTERWARDS_S)
    return processor_seconds(server.process) - before


async def measure(postgres):
    figures = []
    async with new_database(postgres) as (url, db):
        matches = [await store(db, bot_match(), through=1) for _ in range(4)]
        with running(flattop, url) as server, Client(server.url) as client:
            organiser = [f"Authorization: Bearer {ORGANISER_TOKEN}"]
            jobs = {
                "a huge options list": request("GET", f"{client.create(CROWD).path}/options?by=referee"),
                "a big workbook": request("POST", "/files/roster", big_workbook(), organiser),
            }
            await others_wait(server, matches.pop())
            idle = await others_wait(server, matches.pop())
            for job, message in jobs.items():
                busy = await beside(server, matches.pop(), message)
                for work, ours, usual in zip(
                    ("a declaration", "a spectator's options"), busy, idle, strict=True
                ):
                    figures.append(Figure(f"{work} beside {job}", "ms", ours, "idle", usual, at_most=3))
                used = await used_after_hanging_up(server, message)
                work = f"processor time after the caller of {job} has gone"
                figures.append(Figure(work, "s", used, "the time watched", AFTERWARDS_S, at_most=0.4))
    return figures
