"""The archive of 1,000 matches over HTTP, against that of 100."""

import asyncio
import io
import time
from functools import partial
from statistics import median
from typing import NamedTuple
from zipfile import ZipFile

import httpx

from domain.audit.verify import verify
from domain.model.setup.scenario import ScenarioId
from tests.benchmarks.rig.figures import Figure, in_turns
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import PATIENCE_S
from tests.support.client import ORGANISER_TOKEN

MANY, FEW = 1000, 100
DIFFERENT_MATCHES = 10
ROUNDS = 3
SAMPLE_S = 0.02


class Round(NamedTuple):
    seconds: float
    peak_mb: float


async def export(server, matches):
    headers = {"Authorization": f"Bearer {ORGANISER_TOKEN}"}
    async with httpx.AsyncClient(headers=headers, timeout=PATIENCE_S, trust_env=False) as client:
        began, peak = time.perf_counter(), 0
        download = asyncio.create_task(client.get(f"{server.url}/api/v1/export"))
        while not download.done():
            peak = max(peak, server.process.memory_info().rss)
            await asyncio.wait([download], timeout=SAMPLE_S)
        seconds = time.perf_counter() - began
    with ZipFile(io.BytesIO(download.result().content)) as archive:
        names = archive.namelist()
        assert len(set(names)) == matches
        for name in (names[0], names[-1]):
            report = verify(archive.read(name).splitlines())
            assert report.is_consistent
            assert report.match.game.result
    return Round(seconds, peak / 1e6)


async def measure(postgres):
    async with new_database(postgres) as (full_url, full), new_database(postgres) as (url, small):
        for db, matches in ((full, MANY), (small, FEW)):
            for number in range(matches):
                await store(db, bot_match(number % DIFFERENT_MATCHES, ScenarioId.HEX_SKIRMISH))
        with running(flattop, full_url) as full_server, running(flattop, url) as server:
            many, few = await in_turns(
                ROUNDS, partial(export, full_server, MANY), partial(export, server, FEW)
            )
    many, few = (
        Round(median(r.seconds for r in rounds), max(r.peak_mb for r in rounds)) for rounds in (many, few)
    )
    baseline = f"{FEW} matches"
    return [
        Figure(f"time to export {MANY:,} matches", "s", many.seconds, baseline, few.seconds, at_most=12),
        Figure("the server's peak memory meanwhile", "MB", many.peak_mb, baseline, few.peak_mb, at_most=1.3),
    ]
