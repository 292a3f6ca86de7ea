"""The bot as a player: it holds a token, and declares through the store as anybody does."""

import asyncio
import logging
import time
from dataclasses import dataclass, field
from random import Random
from typing import Final, NoReturn

from domain.model.state import Match
from server.bots.bot import next_declaration
from server.errors import Conflict, RequestError
from server.matches.callers import ORGANISER, Caller, issue_tokens
from server.services import Services
from server.store import seats

POLL_S: Final = 0.1

log = logging.getLogger(__name__)


async def sign_in(services: Services, scope: str, holder: str) -> Caller:
    """Tokens are kept only as hashes, so the bot takes a new one."""
    return await services.callers.identify((await issue_tokens(services.db, scope, [holder]))[holder])


async def current(services: Services, match_id: str) -> Match:
    return (await services.match_reader.view(match_id, ORGANISER)).match()


async def declare_once(services: Services, match_id: str, caller: Caller, random: Random) -> bool:
    """False if the match isn't waiting for this caller, who must command a whole side."""
    match = await current(services, match_id)
    player = match.game.players.get(caller.grant.holder) if caller.grant else None
    move = player and next_declaration(match, player.side, random)
    if move:
        await services.play.commit(match_id, caller, move[1], after=match.seq)
    return bool(move)


async def play_out(services: Services, match_id: str, callers: list[Caller], random: Random) -> None:
    while any([await declare_once(services, match_id, caller, random) for caller in callers]):
        pass


@dataclass
class _SeatState:
    caller: Caller
    due: float = 0.0
    idle_at: int | None = None


@dataclass
class BotRunner:
    """Plays every seat that the bot has, each at its own pace. The seats are in the database."""

    services: Services
    _random: Random = field(default_factory=Random)
    _states: dict[tuple[str, str], _SeatState] = field(default_factory=dict)

    async def run(self) -> NoReturn:
        while True:
            try:
                await self._go_round()
            except RequestError as error:
                log.warning("The bot waits: %s", error)
                await asyncio.sleep(1)
            await asyncio.sleep(POLL_S)

    async def _go_round(self) -> None:
        for seat in await seats.in_play(self.services.db):
            key = (seat.match_id, seat.player)
            # Taken out while it is in use, so that after a failure the bot signs in afresh.
            state = self._states.pop(key, None) or _SeatState(await sign_in(self.services, *key))
            if state.idle_at != seat.seq and state.due <= time.monotonic():
                await self._take_turn(seat, state)
            self._states[key] = state

    async def _take_turn(self, seat: seats.Seat, state: _SeatState) -> None:
        try:
            declared = await declare_once(self.services, seat.match_id, state.caller, self._random)
        except Conflict:
            return
        if declared:
            state.due = time.monotonic() + seat.pace_ms / 1000
        else:
            state.idle_at = seat.seq
