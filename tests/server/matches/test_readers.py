"""However many read, and however slowly the database answers them, play has its connections."""

import asyncio
from contextlib import asynccontextmanager, contextmanager

from server.matches import cache, reading
from server.matches.callers import ANYBODY
from server.store import database
from server.store.database import POOL_SIZE
from tests.support.sheets import ADVANCE, DUEL, END_PHASE


@contextmanager
def entered(server, manager):
    server.run(manager.__aenter__())
    try:
        yield
    finally:
        server.run(manager.__aexit__(None, None, None))


@asynccontextmanager
async def flooded(*shares):
    """Each share has more callers than the whole pool has connections, and none of them finishes."""

    async def hold(share):
        async with share.transaction():
            await asyncio.Event().wait()

    callers = [asyncio.create_task(hold(share)) for share in shares for _ in range(2 * POOL_SIZE)]
    await asyncio.sleep(0)
    try:
        yield
    finally:
        for caller in callers:
            caller.cancel()
        await asyncio.gather(*callers, return_exceptions=True)


def test_a_flood_of_searches_is_told_to_wait_and_stops_nobody_playing_or_watching(server, monkeypatch):
    match = server.create(DUEL)
    with entered(server, flooded(server.services.db)):
        with match.stream("ren") as events:
            assert next(events)["seq"] == 1
        assert match.declare(ADVANCE, by="aoi")["receipt"]["seq"] == match.state()["seq"]
        assert match.post("declarations", END_PHASE, by="ren").status_code == 422
        assert server.http.get("/health").status_code == 200
        monkeypatch.setattr(database, "SHARE_PATIENCE_S", 0.01)
        refused = server.get("/matches", q="duel")
        assert (refused.status_code, "busy" in refused.text) == (429, True)


def test_a_declaration_needs_nothing_that_a_reader_can_hold(server, second_server):
    """Not even on a server that has never seen the match or the token, or that another has overtaken."""
    match, services = server.create(DUEL), server.services
    with entered(server, flooded(services.db, services.lookups)):
        first = match.declare(ADVANCE, by="aoi", key="once")
        match.through(second_server).declare(END_PHASE)
        assert match.declare(ADVANCE, by="aoi", key="once") == first
        match.declare(END_PHASE)


def test_a_crowd_loads_a_match_once_and_a_slow_load_holds_up_no_player(server, monkeypatch):
    match, other = server.create(DUEL), server.create(DUEL)
    catch_up, loads, began, may_load = cache._catch_up, [], asyncio.Event(), asyncio.Event()

    async def slow_for_the_first(db, held, head):
        if db is server.services.lookups and head.match_id == match.id:
            loads.append(head.seq)
            began.set()
            await may_load.wait()
        return await catch_up(db, held, head)

    async def open_together():
        crowd = asyncio.gather(*(server.services.match_reader.view(match.id, ANYBODY) for _ in range(50)))
        await began.wait()
        monkeypatch.setattr(reading, "LOADING_PATIENCE_S", 0.01)
        answers = [await asyncio.to_thread(other.get, "state", by) for by in (None, "aoi")]
        assert [answer.status_code for answer in answers] == [429, 200]
        declared = await asyncio.to_thread(match.declare, ADVANCE, by="aoi")
        may_load.set()
        assert {view.seq for view in await crowd} == {declared["receipt"]["seq"]}

    monkeypatch.setattr(cache, "_catch_up", slow_for_the_first)
    server.run(open_together())
    assert len(loads) == 1
    assert [event["seq"] for event in match.events()] == list(range(1, match.state()["seq"] + 1))
