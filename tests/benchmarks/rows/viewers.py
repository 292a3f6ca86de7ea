"""Twenty viewers of a very long match, against one; and how soon a browser shows its board."""

import asyncio

from tests.benchmarks.rig.figures import Figure
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.viewers import arrive, fetch, paths_asked
from tests.benchmarks.rig.wire import PATIENCE_S
from tests.support.browser import Visitor, find_chromium, launch_chromium

EVENTS = 50_000
VIEWERS, APART_S = 20, 0.5
# How much of the history has come when a unit is first on the board.
ARRIVED = """() => {
  if (!document.querySelector(".board .marker")) return null;
  return [document.querySelector("progress")?.position ?? 1];
}"""


def share_arrived(server, match):
    with launch_chromium(find_chromium()) as browser:
        page = Visitor(browser, server.url).open(f"/matches/{match.id}")
        return page.wait_for_function(ARRIVED, timeout=1000 * PATIENCE_S).json_value()[0]


async def cpu_s(url, wanted, people):
    """Of a server that has never seen the match."""
    with running(flattop, url) as server:
        before = sum(server.process.cpu_times()[:2])
        await arrive(server.port, wanted, people, APART_S)
        return sum(server.process.cpu_times()[:2]) - before


async def measure(postgres):
    record = bot_match(events=EVENTS)
    async with new_database(postgres) as (url, db):
        match = await store(db, record)
        with running(flattop, url) as server:
            arrived = await asyncio.to_thread(share_arrived, server, match)
            paths = await asyncio.to_thread(paths_asked, server, match.id)
            wanted = [await fetch(server, path, len(record)) for path in paths]
        one, many = [await cpu_s(url, wanted, people) for people in (1, VIEWERS)]
    work = f"the server's processor time for {VIEWERS} viewers of {EVENTS:,} events"
    shown = "history that has arrived when the board shows"
    return [
        Figure(work, "s", many, "one viewer", one, at_most=2),
        Figure(shown, "events", arrived * len(record), "all of it", len(record), at_most=0.5),
    ]
