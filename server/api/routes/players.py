"""The route that reads a player's or a team's record."""

from http import HTTPStatus
from typing import Annotated

from litestar import get
from litestar.params import QueryParameter

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.tournaments.players import PlayerRecord


@get("/player", opt=contract(Access.FILTERED, answer=PlayerRecord, problems=(HTTPStatus.NOT_FOUND,)))
async def read_player(
    request: ApiRequest,
    name: Annotated[str, QueryParameter(max_length=200, description="A player's or a team's whole name.")],
) -> Json:
    """The totals and head-to-head records of whoever goes by this name, from what the caller may see."""
    return json(await request.services.players.record(name, request.caller))


ROUTES = (read_player,)
