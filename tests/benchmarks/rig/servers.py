"""The servers that are measured, each in a process of its own on loopback."""

import multiprocessing
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

import httpx
import psutil

from server.services import Sources
from server.serving.listener import address_of, listen
from server.serving.worker import Worker
from server.settings import Settings
from server.store.database import Database, open_database
from tests.benchmarks.rig.matches import SEED
from tests.benchmarks.rig.wire import HOST, PATIENCE_S
from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import migrated_database
from tests.support.servers import SIGNING_KEY

_SPAWN = multiprocessing.get_context("spawn")


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    process: psutil.Process


@asynccontextmanager
async def new_database(postgres):
    """Gives its URL, and a pool of connections to it."""
    with migrated_database(postgres) as url:
        async with open_database(url) as db:
            yield url, db


@contextmanager
def running(serve, *args, workers=1):
    """Call `serve(listener, *args)` in a new process for each worker, and wait until one answers."""
    with listen(HOST, 0) as listener:
        processes = [
            _SPAWN.Process(target=serve, args=(listener, *args), daemon=True) for _ in range(workers)
        ]
        for process in processes:
            process.start()
        server = Server(address_of(listener), listener.getsockname()[1], psutil.Process(process.pid))
    try:
        httpx.get(f"{server.url}/health", timeout=PATIENCE_S, trust_env=False).raise_for_status()
        yield server
    finally:
        for process in processes:
            process.kill()
            process.join()


def flattop(listener, database_url, queries=None):
    """One worker, as `flattop serve` runs it, but for the dice seed. It adds to `queries`, if given."""
    if queries is not None:
        _count_queries(queries)
    settings = Settings(database_url, ORGANISER_TOKEN, SIGNING_KEY)
    Worker(settings, sources=Sources(new_seed=lambda: SEED)).run([listener])


def shared_counter():
    return _SPAWN.RawValue("q")


def _count_queries(queries):
    def counted(run):
        def run_counted(*args):
            queries.value += 1
            return run(*args)

        return run_counted

    Database.fetch, Database.fetch_each = counted(Database.fetch), counted(Database.fetch_each)
