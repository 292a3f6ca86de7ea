"""The page of a 128-team tournament in its last round: one request, and then a crowd's while slips come."""

import asyncio
import time
from statistics import median

from tests.benchmarks.rig.figures import Figure, in_turns, p99
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import HOST, connected
from tests.support.client import Client
from tests.support.tournaments import RemoteTournament

TEAMS, ROUNDS = 128, 7
VIEWERS, POLL_S, POLLS = 2000, 4, 4
REQUESTS = 300


def get(path, *headers):
    return "\r\n".join([f"GET {path} HTTP/1.1", f"Host: {HOST}", *headers, "", ""]).encode()


def staged(server):
    """Every earlier round was recorded. Also gives the seconds that each round took to pair."""
    cup, pairing_s = RemoteTournament(Client(server.url), [f"t{n}" for n in range(TEAMS)], rounds=ROUNDS), []
    for number in range(1, ROUNDS + 1):
        began = time.perf_counter()
        cup.post("rounds/previews")
        pairing_s.append(time.perf_counter() - began)
        fixtures = cup.pair()
        for fixture in fixtures if number < ROUNDS else ():
            fixture.concede(max(fixture.red, fixture.blue))
    return cup, fixtures, pairing_s


async def one_at_a_time(server, message):
    async with connected(server) as [connection]:
        await connection.send_each([message] * REQUESTS)
    return median(connection.milliseconds)


async def crowd(server, cup, fixtures):
    """Each viewer, and each team with its token, asks as its page does. A slip comes every second."""
    page = f"{cup.path}/board"
    tokens = [[f"Authorization: Bearer {cup.tokens[team]}"] for f in fixtures for team in (f.red, f.blue)]

    async def watch(connection, start_s, headers):
        await asyncio.sleep(start_s)
        for _ in range(POLLS):
            held = [f"If-None-Match: {connection.etag}"] if connection.etag and not headers else []
            await connection.send(get(page, "Accept-Encoding: gzip", *headers, *held))
            await asyncio.sleep(POLL_S)

    def desk():
        for fixture in fixtures[: POLL_S * POLLS]:
            cup.report(fixture, "red", number=ROUNDS).raise_for_status()
            time.sleep(1)

    async with connected(server, VIEWERS + TEAMS) as connections:
        await asyncio.gather(
            asyncio.to_thread(desk),
            *(watch(c, POLL_S * n / VIEWERS, []) for n, c in enumerate(connections[:VIEWERS])),
            *(watch(c, POLL_S * n / TEAMS, tokens[n]) for n, c in enumerate(connections[VIEWERS:])),
        )
    return [waited for connection in connections for waited in connection.milliseconds]


async def measure(postgres):
    async with new_database(postgres) as (url, _):
        with running(flattop, url) as server:
            cup, fixtures, pairing_s = staged(server)
            asked = [
                get("/health"),
                get(f"{cup.path}/board", "Accept-Encoding: gzip"),
                get(f"/api/v1{cup.path}/standings"),
            ]
            times = await in_turns(5, *(lambda each=each: one_at_a_time(server, each) for each in asked))
            health, board, table = map(median, times)
            waits = await crowd(server, cup, fixtures)
    return [
        Figure(f"the unchanged page of {TEAMS} teams", "ms", board, "`/health`", health, at_most=3),
        Figure("its unchanged standings", "ms", table, "`/health`", health, at_most=3),
        Figure(
            f"p99 wait of {VIEWERS:,} viewers and {TEAMS} teams, none refused, with a slip a second",
            *("ms", p99(waits), "the time between their requests", 1000 * POLL_S),
            at_most=0.25,
        ),
        Figure(f"the slowest pairing of {TEAMS} teams", "s", max(pairing_s), "a second", 1, at_most=1.5),
    ]
