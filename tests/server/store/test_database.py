import asyncio
from urllib.parse import urlsplit

import asyncpg
import pytest

from server.errors import Unavailable
from server.store.database import POOL_SIZE, open_database
from tests.support.postgres import query


@pytest.fixture
async def db(database_url):
    async with open_database(database_url) as opened:
        yield opened


async def backend(db):
    return (await db.fetch("SELECT pg_backend_pid()"))[0][0]


async def test_more_callers_than_connections_take_turns(db):
    backends = await asyncio.gather(*(backend(db) for _ in range(5 * POOL_SIZE)))
    assert len(set(backends)) <= POOL_SIZE


async def test_statements_that_fail_use_up_no_connections(db):
    for _ in range(POOL_SIZE + 1):
        with pytest.raises(asyncpg.DivisionByZeroError):
            await db.fetch("SELECT 1 / 0")
    assert await backend(db)


async def test_a_cancelled_transaction_leaves_nothing_open_for_the_next_caller(db):
    begun = asyncio.Event()

    async def dawdle():
        async with db.transaction() as transaction:
            await transaction.fetch("CREATE TABLE unfinished ()")
            begun.set()
            await transaction.fetch("SELECT pg_sleep(60)")

    dawdling = asyncio.create_task(dawdle())
    await begun.wait()
    dawdling.cancel()
    await asyncio.wait([dawdling])
    assert (await db.fetch("SELECT to_regclass('unfinished')"))[0][0] is None


async def test_a_connection_that_was_lost_while_idle_is_replaced(db, database_url):
    lost = await backend(db)
    query(database_url, "SELECT pg_terminate_backend($1, 9000)", lost)
    await asyncio.sleep(0.05)
    assert await backend(db) != lost


@pytest.mark.parametrize("gone", ["path", "user"])
async def test_a_database_or_account_that_has_gone_is_an_outage(postgres_url, gone):
    url = urlsplit(postgres_url)
    changes = {"path": {"path": "/gone"}, "user": {"netloc": f"gone@{url.netloc.rpartition('@')[2]}"}}
    async with open_database(url._replace(**changes[gone]).geturl()) as db:
        with pytest.raises(Unavailable):
            await db.ping()
