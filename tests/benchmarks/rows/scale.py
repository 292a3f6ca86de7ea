"""Replay and audit of 50,000 events, against those of 5,000."""

from tests.benchmarks.rig.figures import Figure, median_ms
from tests.benchmarks.rig.matches import bot_match
from tests.benchmarks.rig.servers import new_database
from tests.benchmarks.rows.audit import auditing
from tests.benchmarks.rows.replay import replaying

LONG, SHORT = 50_000, 5000
REPLAY_ROUNDS = 9
AUDIT_ROUNDS = 5


async def measure(postgres):
    records = [bot_match(events=LONG), bot_match(events=SHORT)]
    async with new_database(postgres) as (_, db):
        replays = await median_ms(REPLAY_ROUNDS, *[await replaying(db, record) for record in records])
    audits = await median_ms(AUDIT_ROUNDS, *map(auditing, records))
    return [
        Figure(f"time to {work} {LONG:,} events", "ms", long_ms, f"{SHORT:,} events", short_ms, at_most=12)
        for work, (long_ms, short_ms) in {"replay": replays, "audit": audits}.items()
    ]
