"""Routes that bring histories in, and adopt them."""

import asyncio
from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from litestar import post
from litestar.params import FromPath, QueryParameter

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.parameters import IdempotencyKey
from server.api.request import ApiRequest
from server.api.routes.files import FileName
from server.api.routes.organising import TournamentCommit, tournament_commit
from server.api.routes.tournaments import TOURNAMENT
from server.imports.archive import MOST_ARCHIVE_BYTES, parse_archive
from server.imports.importer import LONGEST_ORIGIN, Imported
from server.imports.inspection import inspect_apart
from server.matches.admin import Opened

Origin = Annotated[
    str | None,
    QueryParameter(max_length=LONGEST_ORIGIN, description="Shown as where it came from. By default, `name`."),
]
Private = Annotated[bool, QueryParameter(description="Keep all that is new from spectators.")]


@post(
    "/imports",
    status_code=HTTPStatus.OK,
    request_max_body_size=MOST_ARCHIVE_BYTES,
    opt=contract(
        Access.ORGANISER,
        takes_file=True,
        answer=Imported,
        problems=(HTTPStatus.CONFLICT, HTTPStatus.UNPROCESSABLE_ENTITY),
    ),
)
async def import_file(
    request: ApiRequest, name: FileName = "upload", origin: Origin = None, private: Private = False
) -> Json:
    """The body is a record or an archive. It is verified, and then stored whole or not at all."""
    content = await request.bounded_body(once=True)
    found = await request.job(inspect_apart, content, name)
    inspection = found.reading_from(await asyncio.to_thread(parse_archive, content, name))
    return json(await request.services.importer.store(inspection, origin=origin, private=private))


@post(
    "/matches/{match_id:uuid}/adoption",
    opt=contract(Access.ORGANISER, answer=Opened, problems=(HTTPStatus.CONFLICT,)),
)
async def adopt_match(request: ApiRequest, key: IdempotencyKey = None) -> Json:
    """Take over an imported match, so that play and rulings go on here. Everybody gets a new token."""
    return json(await request.services.admin.adopt_match(request.view, key))


@post(
    f"{TOURNAMENT}/adoption",
    opt=contract(Access.ORGANISER, answer=TournamentCommit, problems=(HTTPStatus.CONFLICT,)),
)
async def adopt_tournament(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None
) -> Json:
    """Take over an imported tournament and its matches. Every team and referee gets a new token."""
    return tournament_commit(await request.services.tournament_writer.adopt(str(tournament_id), key))


ROUTES = (import_file, adopt_match, adopt_tournament)
