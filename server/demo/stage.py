"""Setting the demo's stage. Whatever is there from an earlier start is found, not made again."""

import asyncio
import hashlib
import uuid
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Final, NoReturn

from msgspec import Struct

from domain.model.setup.scenario import ScenarioId
from domain.model.vocabulary import Side
from server.demo.bot_runner import play_out, sign_in
from server.demo.cast import give_portraits, with_names
from server.demo.cup import stage_cup
from server.demo.seating import seat_bot, stock_setup
from server.errors import Conflict, RequestError
from server.services import Services
from server.store import seats

EXHIBITION_PACE_MS: Final = 3000
INTERVAL_S: Final = 2
REPLAYS: Final = {
    ScenarioId.HEX_SKIRMISH: "Bots: a hex skirmish",
    ScenarioId.DOLL_CARRIER_BATTLE: "Bots: a doll carrier battle",
    ScenarioId.CARRIER_BATTLE: "Bots: a carrier battle",
}


class Stage(Struct, frozen=True):
    tournament: str
    replays: dict[ScenarioId, str]
    live: str


async def stage_demo(services: Services) -> Stage:
    """The home page lists the newest first, so what is best to see is made last."""
    tournament = await stage_cup(services)
    replays = {scenario: await _replay(services, scenario, title) for scenario, title in REPLAYS.items()}
    return Stage(tournament, replays, await _exhibition(services))


async def keep_exhibiting(services: Services) -> NoReturn:
    """Another match follows the last only while some page is open, so that an idle demo piles up none."""
    while True:
        await asyncio.sleep(INTERVAL_S)
        if services.streams.followers:
            with suppress(RequestError):
                await _exhibition(services)


async def _replay(services: Services, scenario: ScenarioId, title: str) -> str:
    name = hashlib.sha256(f"{services.signer.public_key}:{scenario}".encode()).digest()
    match_id = str(uuid.UUID(bytes=name[:16], version=4))
    setup = with_names(stock_setup(scenario, title))
    with suppress(Conflict):
        await services.play.create(setup, match_id=match_id)
    await give_portraits(services.db, match_id, setup)
    await play_out(services, match_id, [await sign_in(services, match_id, side) for side in Side], Random())
    return match_id


async def _exhibition(services: Services) -> str:
    """A match in progress in which the bot has both seats. A new one starts only if the last has ended."""
    for match_id, count in Counter(seat.match_id for seat in await seats.in_play(services.db)).items():
        if count == len(Side):
            return match_id
    setup = with_names(stock_setup(ScenarioId.CARRIER_BATTLE, "Bot against bot"))
    match_id = await seat_bot(services, setup, list(Side), EXHIBITION_PACE_MS)
    await give_portraits(services.db, match_id, setup)
    return match_id
