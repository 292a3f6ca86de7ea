"""Readers who take a long answer slowly. Each is held up at the first byte of its body."""

import asyncio
import gc
from contextlib import ExitStack, contextmanager
from weakref import ref

import pytest

from server.api import answers, spools
from server.exports.export import Export
from server.matches import cache
from tests.support.sheets import ADVANCE, DUEL
from tests.support.waiting import eventually


@pytest.fixture
def stalled(empty_server, monkeypatch):
    """Opens a download that gets no further than its headers, until the block ends."""
    send, may_go_on, waiting = spools.Spool.send, asyncio.Event(), []

    async def held_up(spool, *arguments):
        if spool.size:
            waiting.append(spool)
            await may_go_on.wait()
        await send(spool, *arguments)

    async def release():
        may_go_on.set()

    @contextmanager
    def downloads(*paths):
        with ExitStack() as stack:
            stack.callback(lambda: empty_server.run(release()))
            opened, bodies = [], []
            for path in paths:
                opened.append(stack.enter_context(empty_server.http.stream("GET", f"/api/v1{path}")))
                eventually(lambda: len(waiting) == len(opened))
            yield bodies
            empty_server.run(release())
            bodies += [answer.read() for answer in opened]

    monkeypatch.setattr(spools.Spool, "send", held_up)
    monkeypatch.setattr(answers, "LONG_BYTES", 1000)
    return downloads


def test_a_slow_reader_keeps_no_match_in_memory_and_gets_the_whole_answer(empty_server, stalled, monkeypatch):
    histories, begin = [], cache.History.__init__
    monkeypatch.setattr(cache.History, "__init__", lambda self: histories.append(ref(self)) or begin(self))
    monkeypatch.setattr(cache, "MOST_MATCHES", 1)
    match = empty_server.create(DUEL)
    paths = ["/export", *(f"{match.path}/{what}" for what in ("export", "export?format=zip", "events"))]
    with stalled(*paths) as bodies:
        empty_server.create(DUEL, private=True).declare(ADVANCE)
        gc.collect()
        assert [history() for history in histories[:-1]] == [None, None]
    assert bodies == [empty_server.http.get(f"/api/v1{path}").content for path in paths]


def test_one_file_is_made_for_all_who_want_the_same_and_nobody_gets_a_stale_one(
    empty_server, stalled, monkeypatch
):
    made, chunks = [], Export.chunks
    monkeypatch.setattr(Export, "chunks", lambda export: made.append(export.format) or chunks(export))
    match = empty_server.create(DUEL, spectator_delay_s=100_000)
    unseen = match.declare(ADVANCE)["receipt"]["hash"].encode()
    path = f"{match.path}/export"
    with stalled(path, path, path, f"{path}?format=txt") as bodies:
        assert made == ["jsonl", "txt"]
        monkeypatch.undo()
        assert unseen in match.get("export", "aoi").content
        assert unseen not in match.get("export").content
        empty_server.clock.advance(100_001)
        assert unseen in match.get("export").content
        match.set_private(True)
        assert match.get("export").status_code == 404
        assert ".private" in match.get("export", "aoi").headers["content-disposition"]
    assert bodies[0] == bodies[1] == bodies[2] != bodies[3]


def test_downloads_past_the_room_are_refused_until_one_ends(empty_server, stalled, monkeypatch):
    monkeypatch.setattr(spools, "MOST_BYTES", 1)
    match = empty_server.create(DUEL)
    with stalled(f"{match.path}/export"):
        for refused in (match.get("export", format="csv"), match.get("events")):
            assert (refused.status_code, "being downloaded" in refused.text) == (429, True)
        match.declare(ADVANCE)
    eventually(lambda: match.get("export", format="csv").status_code == 200)
