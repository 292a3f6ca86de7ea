import asyncio

import asyncpg
import pytest
from msgspec.structs import replace

from domain.model.events.match import PlayPaused
from domain.record.lines import write_line
from server.errors import Unavailable
from server.store import records
from server.store.appends import MOST_IN_A_GROUP, Append, Attempt, GroupCommit
from server.store.database import open_database
from tests.support.client import PATIENCE_S
from tests.support.sheets import DUEL


@pytest.fixture
async def db(server):
    async with open_database(server.database_url) as opened:
        yield opened


async def next_in(db, match_id, **fields):
    head = await records.read_head(db, match_id)
    event = write_line(head.hash, head.seq + 1, "2099-01-01T00:00:00.000Z", "system", PlayPaused())
    return Append(head, replace(head, seq=event.seq, hash=event.hash), [event], **fields)


async def transaction_of(db, append):
    """The one that stored it, if any did."""
    stored = "SELECT xmin::text FROM events WHERE match_id = $1 AND line = $2"
    rows = await db.fetch(stored, append.after.match_id, append.events[0].line)
    return rows[0][0] if rows else None


async def store_together(db, appends):
    return await asyncio.gather(*map(GroupCommit(db).store, appends), return_exceptions=True)


async def test_appends_that_are_ready_together_share_a_transaction_as_far_as_a_group_goes(server, db):
    appends = [await next_in(db, server.create(DUEL).id) for _ in range(MOST_IN_A_GROUP + 1)]
    assert set(await store_together(db, appends)) == {True}
    *group, last = [await transaction_of(db, append) for append in appends]
    assert len(set(group)) == 1
    assert last not in (None, group[0])


@pytest.mark.parametrize("fault", ["overtaken", "revoked", "key used"])
async def test_an_append_that_fails_takes_no_other_with_it(server, db, fault):
    first, second, last = (server.create(DUEL).id for _ in range(3))
    attempt = Attempt("aoi", "key", b"request")
    assert await GroupCommit(db).store(await next_in(db, second, attempt=attempt))
    sound = await next_in(db, second)
    failing = {
        "overtaken": replace(sound, before=replace(sound.before, hash="0" * 64)),
        "revoked": replace(sound, token=bytes(32)),
        "key used": replace(sound, attempt=attempt),
    }[fault]
    appends = [await next_in(db, first), failing, await next_in(db, last)]

    assert await store_together(db, appends) == [True, False, True]
    assert [bool(await transaction_of(db, append)) for append in appends] == [True, False, True]
    assert await records.read_head(db, second) == sound.before


async def test_an_error_in_one_append_is_raised_to_its_caller_alone(server, db):
    first, second, last = [await next_in(db, server.create(DUEL).id) for _ in range(3)]
    appends = [first, replace(second, attempt=Attempt("aoi", "\0", b"request")), last]
    before, error, after = await store_together(db, appends)
    assert (before, after) == (True, True)
    assert isinstance(error, asyncpg.DataError)
    assert [bool(await transaction_of(db, append)) for append in appends] == [True, False, True]


async def test_a_group_whose_answer_is_lost_tells_nobody_that_it_was_not_stored(server, db, monkeypatch):
    """Whoever was told so would decide again, and make their declaration twice."""
    appends, fetch_each = [await next_in(db, server.create(DUEL).id) for _ in range(2)], db.fetch_each

    async def answer_lost(*args):
        await fetch_each(*args)
        raise Unavailable("The connection was lost.")

    monkeypatch.setattr(db, "fetch_each", answer_lost)
    assert list(map(type, await store_together(db, appends))) == [Unavailable] * 2


async def test_of_two_appends_to_one_head_only_the_one_that_was_stored_is_told_so(server, db):
    first = await next_in(db, server.create(DUEL).id)
    rival = replace(first, after=replace(first.after, hash="0" * 64))
    assert await store_together(db, [first, rival]) == [True, False]


async def test_a_match_that_another_writer_holds_keeps_only_itself_waiting(server, db):
    held, free = [await next_in(db, server.create(DUEL).id) for _ in range(2)]
    group_commit = GroupCommit(db)
    async with asyncio.timeout(PATIENCE_S), db.transaction() as other:
        await other.fetch("SELECT FROM matches WHERE match_id = $1 FOR UPDATE", held.before.match_id)
        waiting, passing = (asyncio.create_task(group_commit.store(append)) for append in (held, free))
        assert await passing
        assert not waiting.done()
    assert await waiting


async def test_a_caller_who_gives_up_does_not_cancel_the_group(server, db):
    appends = [await next_in(db, server.create(DUEL).id) for _ in range(2)]
    group_commit = GroupCommit(db)
    leaving, staying = (asyncio.create_task(group_commit.store(append)) for append in appends)
    await asyncio.sleep(0)
    leaving.cancel()
    assert await staying
