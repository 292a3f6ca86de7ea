"""One Chromium for all browser tests. Each visitor has their own profile, and must leave no complaint."""

import asyncio
import os

import pytest

from server.demo.bot_runner import BotRunner
from tests.support.browser import Visitor, find_chromium, launch_chromium
from tests.support.cable import Cable


@pytest.fixture(scope="package")
def chromium():
    path = find_chromium()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    # Playwright runs an event loop on this thread, which must be gone before any async test starts.
    with launch_chromium(path) as browser:
        yield browser


@pytest.fixture
def visit(chromium, server):
    """`visit(path, token=, language=, phone=, secure=, at=, expected=)` opens a page: see `Visitor`."""
    visitors = []

    def open_page(path, token=None, *, at=server, **options):
        visitors.append(Visitor(chromium, at.url, **options))
        return visitors[-1].open(path, token)

    yield open_page
    complaints = [complaint for visitor in visitors for complaint in visitor.leave()]
    assert complaints == []


@pytest.fixture
def cable():
    relay = Cable()
    yield relay
    relay.close()


@pytest.fixture
def demo(server, monkeypatch):
    """The shared server with the bot at work, which spares staging a whole demo."""

    async def start():
        return asyncio.create_task(BotRunner(server.services).run())

    async def stop(task):
        task.cancel()
        await asyncio.wait([task])

    monkeypatch.setitem(vars(server.services.site), "demo", True)
    bot = server.run(start())
    yield
    server.run(stop(bot))
