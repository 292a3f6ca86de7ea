"""Creating a match in which the bot has a seat."""

from collections.abc import Collection
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import DiceKind, Setup
from domain.model.setup.units import Player
from domain.model.vocabulary import SYSTEM, Side
from domain.setup.catalogue import stock_sheet
from domain.setup.resolve import resolve
from server.errors import Phrase, TooMany
from server.matches.callers import grant_tokens
from server.matches.retries import attempt_at
from server.services import Services
from server.store import seats
from server.store.database import Queries

SPARRING_PACE_MS: Final = 300
MOST_SEATS_AN_HOUR: Final = 200


class PracticeMatch(Struct, frozen=True):
    """The visitor plays red with `token`, and can try refereeing with `referee`."""

    id: str
    token: str
    referee: str


def stock_setup(scenario: ScenarioId, title: str, dice: DiceKind = DiceKind.SERVER) -> Setup:
    """A stock set-up in which each captain, whose id is their side's, commands the whole side."""
    stock = stock_sheet(scenario)
    players = tuple(_promoted(player) for player in stock.players)
    return resolve(replace(stock, title=title, players=players, dice=dice))


def _promoted(player: Player) -> Player:
    return replace(player, commands_side=player.id == player.side)


async def seat_bot(services: Services, setup: Setup, sides: Collection[Side], pace_ms: int) -> str:
    """Returns the new match's id."""
    async with services.db.transaction() as transaction:
        match_id = (await services.play.create(setup, within=transaction)).receipt.match
        for side in sides:
            await seats.take(transaction, match_id, side, pace_ms)
    return match_id


async def open_practice_match(
    services: Services, scenario: ScenarioId, dice: DiceKind, key: str | None = None
) -> PracticeMatch:
    if await seats.taken_in_the_last_hour(services.db) >= MOST_SEATS_AN_HOUR:
        raise TooMany(Phrase("demo_busy", most=MOST_SEATS_AN_HOUR))
    setup = stock_setup(scenario, "A visitor against the bot", dice)
    match_id, referee = services.demo_mint.id(key), setup.referees[0].id
    issued = services.demo_mint.tokens(key, match_id, [Side.RED, referee])

    async def seat_both(transaction: Queries) -> None:
        await seats.take(transaction, match_id, Side.BLUE, SPARRING_PACE_MS)
        await grant_tokens(transaction, match_id, issued)

    await services.play.create_once(match_id, setup, attempt_at(setup, SYSTEM, key), seat_both)
    return PracticeMatch(match_id, issued[Side.RED], issued[referee])
