"""The sides that the demo's bot plays."""

from typing import NamedTuple

from server.store.database import Queries


class Seat(NamedTuple):
    """The bot is `player`, and waits `pace_ms` between declarations. The match is at event `seq`."""

    match_id: str
    player: str
    pace_ms: int
    seq: int


async def take(db: Queries, match_id: str, player: str, pace_ms: int) -> None:
    await db.fetch(
        "INSERT INTO bot_seats (match_id, player, pace_ms) VALUES ($1, $2, $3)", match_id, player, pace_ms
    )


async def in_play(db: Queries) -> list[Seat]:
    rows = await db.fetch(
        """SELECT match_id::text, player, pace_ms, seq
           FROM bot_seats JOIN matches USING (match_id) JOIN listings USING (match_id)
           WHERE NOT finished ORDER BY taken_at, player"""
    )
    return [Seat(*row) for row in rows]


async def taken_in_the_last_hour(db: Queries) -> int:
    rows = await db.fetch(
        "SELECT count(*) FROM bot_seats WHERE taken_at BETWEEN now() - interval '1 hour' AND now()"
    )
    return int(rows[0][0])
