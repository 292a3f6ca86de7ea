"""What `flattop serve --demo` shows: a match that bots play through the real store."""

import uuid
from contextlib import suppress
from random import Random

from domain.setup.resolve import resolve
from domain.setup.sheet import SetupSheet
from domain.state import Match
from domain.vocabulary import Side
from server.bots.bot import next_declaration
from server.errors import Conflict
from server.matches.callers import ORGANISER, issue_tokens
from server.services import Services

SHEET = SetupSheet(title="Bot against bot")


async def stage_demo(services: Services) -> str:
    """Returns the id of the match. A later start finds the same one, and finishes it if need be."""
    match_id = str(uuid.UUID(services.notary.public_key[:32], version=4))
    with suppress(Conflict):
        await services.play.create(resolve(SHEET), match_id=match_id)
    await play_bots(services, match_id, Random())
    return match_id


async def play_bots(services: Services, match_id: str, random: Random) -> None:
    """Take every player's seat, and play until nobody has anything to declare."""

    async def current() -> Match:
        return (await services.library.view(match_id, ORGANISER)).match()

    match = await current()
    tokens = await issue_tokens(services.db, match_id, match.game.players)
    callers = {player: await services.callers.identify(token) for player, token in tokens.items()}
    while move := next(filter(None, (next_declaration(match, side, random) for side in Side)), None):
        author, declaration = move
        await services.play.commit(match_id, callers[author], declaration)
        match = await current()
