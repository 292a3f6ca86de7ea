"""The routes by which a visitor to the demo plays the bot."""

from http import HTTPStatus
from typing import Literal

from litestar import get, post
from msgspec import Struct

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import DiceKind
from domain.model.vocabulary import Written
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.parameters import IdempotencyKey
from server.api.request import ApiRequest
from server.demo.seating import PracticeMatch, open_practice_match
from server.errors import NotFound


class Challenge(Written, frozen=True):
    scenario: ScenarioId = ScenarioId.CARRIER_BATTLE
    """The scenario whose stock set-up is played against the bot."""
    dice: Literal["server", "joint"] = "server"
    """Whether the `server` rolls alone, or together with both captains (`joint`)."""


class Demo(Struct):
    running: bool


@get("/demo", opt=contract(Access.PUBLIC, answer=Demo))
async def read_demo(request: ApiRequest) -> Json:
    """Whether this server was started with `--demo`."""
    return json(Demo(request.services.site.demo))


@post(
    "/demo/matches",
    opt=contract(
        Access.PUBLIC,
        body=Challenge,
        answer=PracticeMatch,
        problems=(
            HTTPStatus.NOT_FOUND,
            HTTPStatus.CONFLICT,
            HTTPStatus.TOO_MANY_REQUESTS,
            HTTPStatus.SERVICE_UNAVAILABLE,
        ),
    ),
)
async def challenge_the_bot(request: ApiRequest, key: IdempotencyKey = None) -> Json:
    """Start a stock match against the bot. Only on a server that was started with `--demo`."""
    if not request.services.site.demo:
        raise NotFound("The bot plays only on a server that was started with --demo.")
    asked = await request.parsed(Challenge)
    return json(await open_practice_match(request.services, asked.scenario, DiceKind(asked.dice), key))


ROUTES = (read_demo, challenge_the_bot)
