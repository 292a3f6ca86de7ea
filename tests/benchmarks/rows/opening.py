"""What a real browser fetches to open a stock replay, and to open it again: directly, and through nginx."""

import asyncio
import re
from contextlib import closing
from types import SimpleNamespace
from typing import NamedTuple

from tests.benchmarks.rig.figures import Figure
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.support.browser import Visitor, find_chromium, launch_chromium
from tests.support.cable import Cable
from tests.support.nginx import nginx_before

MOST_KB = 250
MOST_REQUESTS = 4
SETTLING_MS = 1500


class Traffic(NamedTuple):
    """`kb` is all that the browser was sent, with its headers."""

    kb: float
    requests: int


def open_twice(browser, url, path):
    with closing(Cable()) as cable:
        cable.plug_into(SimpleNamespace(url=url))
        visitor = Visitor(browser, cable.url)
        visits = [traffic_of(visitor, path, cable) for _ in range(2)]
        assert visitor.leave() == []
        return visits


def traffic_of(visitor, path, cable):
    cable.asked.clear()
    cable.answered.clear()
    with visitor.open(path) as page:
        page.wait_for_selector(".viewer")
        page.wait_for_timeout(SETTLING_MS)
    return Traffic(len(cable.answered) / 1000, len(re.findall(rb" HTTP/1\.1\r\n", cable.asked)))


def figures(server, path):
    with launch_chromium(find_chromium()) as browser, nginx_before(server.url) as proxy:
        for way, url in (("directly", server.url), ("through nginx", proxy)):
            first, again = open_twice(browser, url, path)
            yield Figure(f"opening a stock replay {way}", "KB", first.kb, "the limit", MOST_KB, at_most=1)
            yield Figure(
                "opening it again", "requests", again.requests, "the limit", MOST_REQUESTS, at_most=1
            )


async def measure(postgres):
    async with new_database(postgres) as (url, db):
        match = await store(db, bot_match())
        with running(flattop, url) as server:
            return await asyncio.to_thread(list, figures(server, f"/matches/{match.id}"))
