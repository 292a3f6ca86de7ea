"""What a tournament's pages ask for, again and again."""

from uuid import UUID

from litestar import get
from litestar.params import FromPath

from server.api.answers import Json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.api.routes.tournaments import posted
from server.tournaments.board import board_for


@get("/tournaments/{tournament_id:uuid}/board", opt=contract(Access.VIEWER))
async def read_board(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    return await posted(request, tournament_id, board_for)
