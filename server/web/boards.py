"""What a tournament's pages ask for, again and again."""

from uuid import UUID

from litestar import get
from litestar.params import FromPath

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.tournaments.board import board_for


@get("/tournaments/{tournament_id:uuid}/board", opt=contract(Access.VIEWER))
async def read_board(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    return json(board_for(await request.services.tournaments.view(str(tournament_id), request.caller)))
