"""The bot as a player: it holds a token, and declares through the store as anybody does."""

import asyncio
import logging
import time
from dataclasses import dataclass, field
from random import Random
from typing import Final, NoReturn

from domain.model.declarations import Declaration
from domain.model.refusal import Refusal
from domain.model.state import Match
from server.bots.bot import next_declaration
from server.bots.device import Device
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
    view = await services.match_reader.view(match_id, ORGANISER)
    match, device = view.match(), Device(services.demo_mint.secret_for(match_id))
    player = match.game.players.get(caller.grant.holder) if caller.grant else None
    if player is None:
        return False
    is_captain = match.game.captain(player.side) == player.id
    declaration: Declaration | None = device.answer(match, view.events(), player.side) if is_captain else None
    if declaration is None and (move := next_declaration(match, player.side, random)):
        declaration = move[1]
    if declaration is None:
        return False
    signed = device.sign(match, player.id, declaration) if match.setup.requires_signatures else None
    await services.play.commit(match_id, caller, declaration, after=match.seq, signed=signed)
    return True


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
        except Refusal:  # Somebody else's key holds the seat, and only a ruling can change that.
            declared = False
        if declared:
            # It paces its moves, but never keeps a roll waiting.
            is_rolling = (await current(self.services, seat.match_id)).ledger.waiting is not None
            state.due = time.monotonic() + (0 if is_rolling else seat.pace_ms / 1000)
        else:
            state.idle_at = seat.seq
