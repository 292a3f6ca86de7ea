"""After a restore, play goes on under new commitments, or players would meet rolls that they had seen."""

from domain.model.rulings import Resume
from server.matches.callers import ORGANISER
from server.matches.play import LivePlay
from server.store import resumptions


async def resume_restored(play: LivePlay) -> int:
    """Resume each match that is owed it, and say how many. Every server does this before it answers."""
    resumed = 0
    for owed in await resumptions.owed(play.db):
        if (await play.cache.current(owed.match_id)).match.game.result is None:
            await play.commit(owed.match_id, ORGANISER, Resume(), key=owed.key)
            resumed += 1
        await resumptions.settle(play.db, owed)
    return resumed
