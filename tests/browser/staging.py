"""Matches worth looking at, played through the real server."""

from itertools import count
from random import Random

from domain.model.vocabulary import Side
from server.bots.bot import next_declaration
from server.matches.callers import ORGANISER
from tests.support.sheets import sheet


def let_bots_play(server, match, declarations=None, seed=1):
    """So many declarations, or else to the end."""
    services, random = server.services, Random(seed)

    async def play():
        for _ in count() if declarations is None else range(declarations):
            current = (await services.match_reader.view(match.id, ORGANISER)).match()
            move = next(filter(None, (next_declaration(current, side, random) for side in Side)), None)
            if move is None:
                return
            caller = await services.callers.identify(match.tokens[move[0]])
            await services.play.commit(match.id, caller, move[1])

    server.run(play())
    return match


def from_sheet(server, name, declarations=None, **fields):
    """One of the example score sheets, or its first few declarations."""
    written = sheet(name)
    match = server.create(written["setup"], **fields)
    for declaration in written["declarations"][:declarations]:
        match.declare(declaration)
    return match
