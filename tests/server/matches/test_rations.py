import asyncio
import time
from threading import Event

import pytest

from server.errors import TooMany
from server.matches import rations
from server.matches.rations import Ration


def spin(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


async def test_past_the_burst_a_job_is_followed_by_a_rest_that_keeps_it_to_its_share(monkeypatch):
    monkeypatch.setattr(rations, "BURST_S", 0)
    ration, began = Ration(share=0.1), time.monotonic()
    await ration.run(spin, 0.02)
    assert await ration.run(time.monotonic) - began >= 0.19


async def test_hanging_up_does_not_free_the_turn_while_the_job_still_runs(monkeypatch):
    monkeypatch.setattr(rations, "PATIENCE_S", 0.01)
    ration, began, done = Ration(share=1), Event(), Event()
    asking = asyncio.create_task(ration.ask(lambda: (began.set(), done.wait(60))))
    await asyncio.to_thread(began.wait)
    asking.cancel()
    with pytest.raises(TooMany):
        await ration.ask(int)
    done.set()
    assert await ration.run(int, "7") == 7
