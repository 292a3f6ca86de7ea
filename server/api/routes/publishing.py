"""Routes by which a venue keeps copies here, and by which the organiser lets it."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from litestar import MediaType, Response, delete, get, post
from litestar.params import PathParameter
from msgspec.json import encode

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.etags import is_held
from server.api.parameters import IdempotencyKey
from server.api.request import ApiRequest
from server.matches.admin import Issued
from server.publishing.tokens import Venues
from server.publishing.updates import MOST_BYTES, Copies, Updated, Updates, read_updates

TOKEN = "/publishing/tokens/{holder:str}"
Venue = Annotated[
    str,
    PathParameter(
        pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$(?!\n)",
        description="The venue's name, which its copies show as their origin.",
    ),
]


@get("/publishing/tokens", opt=contract(Access.ORGANISER, answer=Venues))
async def list_venues(request: ApiRequest) -> Json:
    """The venues that may publish here."""
    return json(await request.services.venue_tokens.holders())


@post(TOKEN, opt=contract(Access.ORGANISER, answer=Issued))
async def issue_venue_token(request: ApiRequest, holder: Venue, key: IdempotencyKey = None) -> Json:
    """Give a venue a token that can only publish. It revokes any that the venue had."""
    return json(await request.services.venue_tokens.issue(holder, key))


@delete(TOKEN, opt=contract(Access.ORGANISER))
async def revoke_venue_token(request: ApiRequest, holder: Venue) -> None:
    """Revoke a venue's token. Its copies stay."""
    await request.services.venue_tokens.revoke(holder)


@get("/publishing/copies", opt=contract(Access.VENUE, answer=Copies))
async def list_copies(request: ApiRequest) -> Response[bytes]:
    """How far each of the caller's copies has come."""
    copies = await request.services.receiver.copies_of(_venue(request))
    headers = {"ETag": copies.etag, "Cache-Control": "no-store"}
    if is_held(request, headers["ETag"]):
        return Response(b"", status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    return Response(encode(copies), media_type=MediaType.JSON, headers=headers)


@post(
    "/publishing/copies",
    status_code=HTTPStatus.OK,
    request_max_body_size=MOST_BYTES,
    opt=contract(Access.VENUE, body=Updates, answer=Updated),
)
async def update_copies(request: ApiRequest) -> Json:
    """Each update is checked, and stored or refused by itself. The body may be in gzip. A retry is safe."""
    is_packed = request.headers.get("content-encoding") == "gzip"
    body = await asyncio.to_thread(read_updates, await request.bounded_body(once=True), is_packed=is_packed)
    return json(await request.services.receiver.take(_venue(request), body.updates))


def _venue(request: ApiRequest) -> str:
    assert request.caller.grant is not None
    return request.caller.grant.holder


ROUTES = (list_venues, issue_venue_token, revoke_venue_token, list_copies, update_copies)
