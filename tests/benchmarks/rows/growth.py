"""A declaration late in a long match against an early one, and in a full database against a small one."""

from statistics import median

from domain.model.setup.scenario import ScenarioId
from tests.benchmarks.rig.figures import Figure
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import check_answer, connected, request_for
from tests.support.postgres import query

LATE, EARLY = 50_000, 500
MANY, FEW = 10_000, 100
ROUNDS = 3
DECLARATIONS = 100
EVENTS_IN_EACH_STORED = 100
COPY_MATCH = """
    WITH copies AS MATERIALIZED (SELECT gen_random_uuid() AS id FROM generate_series(1, $2)),
    heads AS (
        INSERT INTO matches SELECT id, seq, hash, seed, private FROM copies, matches WHERE match_id = $1
    ), listed AS (
        INSERT INTO listings SELECT id, created_at, finished, disputed, members, words, summary,
                                    referees, dispute_keys, disputes
        FROM copies, listings WHERE match_id = $1
    ), granted AS (
        INSERT INTO tokens SELECT sha256(digest || uuid_send(id)), id, holder
        FROM copies, tokens WHERE scope = $1
    ), keyed AS (
        INSERT INTO idempotency_keys SELECT id, 'red', md5(n::text), sha256(uuid_send(id)), n, n
        FROM copies, generate_series(1, 20) AS n
    )
    INSERT INTO events SELECT id, seq, line FROM copies, events WHERE match_id = $1
"""


async def fill(url, db, matches):
    """Nothing reads these matches, so Postgres may copy one, which is far quicker than playing them."""
    first = await store(db, bot_match(scenario=ScenarioId.HEX_SKIRMISH), through=EVENTS_IN_EACH_STORED)
    query(url, COPY_MATCH, first.id, matches - 1)
    query(url, "VACUUM ANALYZE")
    query(url, "CHECKPOINT")


async def by_turns(servers, matches):
    """The median milliseconds of a declaration in each of two matches, which declare alternately."""
    async with connected(servers[0]) as [first], connected(servers[1]) as [second]:
        for number in range(DECLARATIONS):
            for match, connection in zip(matches, (first, second), strict=True):
                await connection.send(request_for(match, match.to_come[number]))
                check_answer(match.to_come[number], connection.answers[-1])
    return median(first.milliseconds), median(second.milliseconds)


async def measure(postgres):
    long, stock = bot_match(events=LATE + 10 * DECLARATIONS), bot_match()
    lengths, sizes = [], []
    async with new_database(postgres) as (full_url, full), new_database(postgres) as (url, small):
        await fill(full_url, full, MANY)
        await fill(url, small, FEW)
        with running(flattop, full_url) as full_server, running(flattop, url) as server:
            for _ in range(ROUNDS):
                matches = [await store(db, stock, through=1) for db in (full, small)]
                sizes.append(await by_turns([full_server, server], matches))
            for _ in range(ROUNDS):
                matches = [await store(small, long, through=seq) for seq in (LATE, EARLY)]
                lengths.append(await by_turns([server, server], matches))
    late, early = map(median, zip(*lengths, strict=True))
    many, few = map(median, zip(*sizes, strict=True))
    return [
        Figure(
            f"time to declare after {LATE:,} events", "ms", late, f"after {EARLY} events", early, at_most=1.3
        ),
        Figure(
            f"time to declare with {MANY:,} matches stored",
            "ms",
            many,
            f"with {FEW} matches",
            few,
            at_most=1.3,
        ),
    ]
