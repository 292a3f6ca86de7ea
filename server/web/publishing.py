"""What the organiser's pages ask before they change what the public sees of a tournament."""

from http import HTTPStatus
from uuid import UUID

from litestar import get, post
from litestar.params import FromPath
from msgspec import Struct

from domain.tournament.commands import Uuid
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.tournaments.publishing import matches_of, public_standings

TOURNAMENT = "/organise/tournaments/{tournament_id:uuid}"


class PrivateMatches(Struct, forbid_unknown_fields=True):
    private: frozenset[Uuid] = frozenset()


@get(f"{TOURNAMENT}/matches", opt=contract(Access.ORGANISER))
async def list_tournament_matches(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    view = await request.services.tournaments.view(str(tournament_id), request.caller)
    return json(await matches_of(request.services.db, view))


@post(
    f"{TOURNAMENT}/public-standings",
    status_code=HTTPStatus.OK,
    opt=contract(Access.ORGANISER, body=PrivateMatches),
)
async def preview_public_standings(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    wanted = await request.parsed(PrivateMatches)
    view = await request.services.tournaments.view(str(tournament_id), request.caller)
    return json(public_standings(view, wanted.private))
