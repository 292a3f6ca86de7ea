"""A hundred readers of a long record who take its first bytes and then dawdle, on each route."""

import asyncio
import socket
from contextlib import ExitStack

from tests.benchmarks.rig.figures import Figure
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import HOST, PATIENCE_S

EVENTS = 50_000
READERS = 100
MOST_KB = 1000
IDLE_S = 0.5
ROUTES = {
    "the record": "/api/v1/matches/{}/export",
    "the saved replay": "/api/v1/matches/{}/export?format=html",
    "pages of events": "/api/v1/matches/{}/events?limit=5000",
    "the API's stream": "/api/v1/matches/{}/stream",
    "the feed": "/matches/{}/feed",
    "the server's archive": "/api/v1/export",
}


def slow_reader(server, path):
    reader = socket.socket()
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    reader.settimeout(PATIENCE_S)
    reader.connect((HOST, server.port))
    reader.sendall(f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
    return reader


async def settled_kb(server):
    """Its resident set, once it has done all that it can for those who are waiting."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            before = sum(server.process.cpu_times()[:2])
            await asyncio.sleep(IDLE_S)
            if sum(server.process.cpu_times()[:2]) - before < IDLE_S / 20:
                return server.process.memory_info().rss / 1000


async def kb_each(server, path):
    """What they add to the first reader, who loaded the match, for each one served; and how many aren't."""
    with ExitStack() as stack:
        stack.enter_context(slow_reader(server, path)).recv(100)
        before = await settled_kb(server)
        readers = [stack.enter_context(slow_reader(server, path)) for _ in range(READERS)]
        statuses = [int(reader.recv(100).split()[1]) for reader in readers]
        assert set(statuses) <= {200, 429}, statuses
        return max(await settled_kb(server) - before, 0) / statuses.count(200), statuses.count(429)


async def measure(postgres):
    figures = []
    async with new_database(postgres) as (url, db):
        match = await store(db, bot_match(events=EVENTS))
        for name, path in ROUTES.items():
            with running(flattop, url) as server:
                kb, refused = await kb_each(server, path.format(match.id))
            work = f"memory for each of {READERS} slow downloads of {name} ({refused} refused)"
            # Where readers are refused, their number is the bound.
            figures.append(Figure(work, "KB", kb, "the limit", MOST_KB, at_most=None if refused else 1))
    return figures
