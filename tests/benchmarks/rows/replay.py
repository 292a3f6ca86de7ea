"""A cold replay of 5,000 events from Postgres, against `eventsourcing`'s of the same events."""

from server.matches.cache import MatchCache
from tests.benchmarks.rig import library
from tests.benchmarks.rig.figures import Figure, median_ms
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import new_database

EVENTS = 5000
ROUNDS = 21


async def replaying(db, record):
    """Gives a function that loads the match as a server does that has never seen it."""
    stored = await store(db, record)

    async def replay():
        held = await MatchCache(db, db).current(stored.id)
        assert held.match.seq == len(record)
        assert held.match.game.result

    return replay


async def measure(postgres):
    record = bot_match(events=EVENTS)
    async with new_database(postgres) as (_, db):
        with library.replaying(postgres, record) as library_replay:
            ours, theirs = await median_ms(ROUNDS, await replaying(db, record), library_replay)
    ours, theirs = (1000 * len(record) / ms for ms in (ours, theirs))
    work = f"speed of a cold replay of {EVENTS:,} events"
    return [Figure(work, "events a second", ours, "`eventsourcing`", theirs, at_least=5)]
