"""A join link and its QR code. The token comes in a header, so it reaches no URL and no log."""

from http import HTTPStatus
from typing import Annotated

import segno
from litestar import get, post
from msgspec import Meta, Struct

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.matches.issuing import next_token


class Destination(Struct, forbid_unknown_fields=True):
    """`origin` is the server's address as the browser knows it."""

    origin: Annotated[str, Meta(max_length=300, pattern=r"^https?://[!-~]+$(?!\n)")]
    path: Annotated[str, Meta(max_length=100, pattern=r"^/[a-z0-9/-]*$(?!\n)")]


class Reissue(Struct, forbid_unknown_fields=True):
    key: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$(?!\n)")]


class NextToken(Struct):
    scope: str
    token: str


class JoinLink(Struct):
    """`code` is an image, as a `data:` URL."""

    link: str
    code: str


@post("/join-links", status_code=HTTPStatus.OK, opt=contract(Access.HOLDER, body=Destination))
async def make_join_link(request: ApiRequest) -> Json:
    """The link is for the caller's own token, so a token that has been replaced is never printed."""
    wanted = await request.parsed(Destination)
    link = f"{request.services.site.address or wanted.origin}{wanted.path}#token={request.token}"
    return json(JoinLink(link, await request.rationed(_qr_code, link)))


@get("/join-address", opt=contract(Access.HOLDER))
async def read_join_address(request: ApiRequest) -> Json:
    """The address that join links will have, or null if it is the one that the page was opened at."""
    return json(request.services.site.address)


@post("/next-token", status_code=HTTPStatus.OK, opt=contract(Access.HOLDER, body=Reissue))
async def foresee_token(request: ApiRequest) -> Json:
    """It stores nothing, and the token is good only once a referee has reissued their own under that key."""
    wanted, grant = await request.parsed(Reissue), request.caller.grant
    return json(grant and NextToken(grant.scope, next_token(request.services.admin.mint, grant, wanted.key)))


def _qr_code(link: str) -> str:
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
