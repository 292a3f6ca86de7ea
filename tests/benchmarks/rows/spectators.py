"""2,000 spectators on one match, against a bare route that broadcasts the same bytes."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from statistics import median

import msgspec

from server.api.event_stream import GREETING
from tests.benchmarks.rig import bare
from tests.benchmarks.rig.figures import Figure, p99
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running, shared_counter
from tests.benchmarks.rig.wire import HOST, PATIENCE_S, check_answer, connected, request, request_for

CROWD, HANDFUL = 2000, 20
ROUNDS = 5
DECLARATIONS_A_ROUND = 15
PACE_S = 1 / 5
MOST_KB = 100
FRAME = re.compile(rb"id: \d+\ndata: .*\n\n")


class Spectator(asyncio.Protocol):
    """It only notes what came and when. Making sense of that waits until the timing is over."""

    def __init__(self):
        self._news = asyncio.Event()
        self.pieces, self.times = [], []

    def data_received(self, data):
        self.times.append(time.perf_counter())
        self.pieces.append(data)
        self._news.set()

    async def sees(self, content):
        while content not in b"".join(self.pieces):
            self._news.clear()
            await self._news.wait()

    def take_arrivals(self, broadcasts):
        """When each broadcast had come whole. Nothing may be missing, repeated or out of order."""
        assert b"".join(FRAME.findall(b"".join(self.pieces))) == b"".join(broadcasts)
        arrivals, come, pieces = [], b"", zip(self.times, self.pieces, strict=True)
        for broadcast in broadcasts:
            while broadcast not in come:
                at, piece = next(pieces)
                come += piece
            arrivals.append(at)
            come = come.partition(broadcast)[2]
        self.pieces, self.times = [], []
        return arrivals


@asynccontextmanager
async def seated(server, path, count):
    loop = asyncio.get_running_loop()
    seats = [await loop.create_connection(Spectator, HOST, server.port) for _ in range(count)]
    try:
        for transport, spectator in seats:
            transport.write(request("GET", path))
            await asyncio.wait_for(spectator.sees(GREETING), PATIENCE_S)
        yield [spectator for _, spectator in seats]
    finally:
        for transport, _ in seats:
            transport.close()


async def send_at_pace(server, messages):
    """When each message was sent, and its answer."""
    sent = []
    async with connected(server) as [connection]:
        for message in messages:
            sent.append(time.perf_counter())
            await asyncio.gather(connection.send(message), asyncio.sleep(PACE_S))
    return sent, connection.answers


async def p99_delay_ms(spectators, sent, broadcasts):
    async with asyncio.timeout(PATIENCE_S):
        await asyncio.sleep(PACE_S)
        for spectator in spectators:
            await spectator.sees(broadcasts[-1])
    arrivals = [spectator.take_arrivals(broadcasts) for spectator in spectators]
    return 1000 * p99([at - since for times in arrivals for at, since in zip(times, sent, strict=True)])


async def declare(server, match, spectators):
    """Play a round. Gives the p99 delay, and the bytes that each declaration sent to every spectator."""
    commits = [match.to_come.pop(0) for _ in range(DECLARATIONS_A_ROUND)]
    sent, answers = await send_at_pace(server, [request_for(match, commit) for commit in commits])
    broadcasts = []
    for commit, answer in zip(commits, answers, strict=True):
        check_answer(commit, answer)
        events = msgspec.json.decode(answer)["events"]
        broadcasts.append(
            b"".join(b"id: %d\ndata: %b\n\n" % (e["seq"], msgspec.json.encode(e)) for e in events)
        )
    return await p99_delay_ms(spectators, sent, broadcasts), broadcasts


async def broadcast(server, broadcasts, spectators):
    sent, _ = await send_at_pace(server, [request("POST", "/broadcasts", body) for body in broadcasts])
    return await p99_delay_ms(spectators, sent, broadcasts)


def stream_of(match):
    return f"/matches/{match.id}/stream?after={match.to_come[0][0].seq - 1}"


async def measure(postgres):
    queries, ours, bares, counts = shared_counter(), [], [], []
    async with new_database(postgres) as (url, db):
        match = await store(db, bot_match(), through=200)
        with running(flattop, url, queries) as server, running(bare.broadcasting) as bare_server:
            async with seated(server, stream_of(match), HANDFUL) as handful:
                await declare(server, match, handful)
                queries.value = 0
                await declare(server, match, handful)
                handful_count = queries.value
            empty = server.process.memory_info().rss
            async with (
                seated(server, stream_of(match), CROWD) as crowd,
                seated(bare_server, "/stream", CROWD) as bare_crowd,
            ):
                for _ in range(ROUNDS):
                    queries.value = 0
                    delay_ms, broadcasts = await declare(server, match, crowd)
                    counts.append(queries.value)
                    ours.append(delay_ms)
                    bares.append(await broadcast(bare_server, broadcasts, bare_crowd))
                kb_each = (server.process.memory_info().rss - empty) / CROWD / 1000

    work = f"p99 delay to {CROWD:,} spectators"
    counted = f"queries for {DECLARATIONS_A_ROUND} declarations, with {CROWD:,} spectators"
    return [
        Figure(work, "ms", median(ours), "bare broadcast", median(bares), at_most=2),
        # A poll falls inside one count and not another, and each player's first request looks up a token.
        Figure(counted, "queries", median(counts), f"with {HANDFUL} spectators", handful_count, at_most=1.2),
        Figure("server memory for each spectator", "KB", kb_each, "a fixed limit", MOST_KB, at_most=1),
    ]
