"""Routes for those who run matches."""

from http import HTTPStatus

from litestar import delete, post, put
from litestar.params import FromPath
from msgspec import Struct

from domain.model.setup.sheet import SetupSheet
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.parameters import IdempotencyKey
from server.api.request import ApiRequest
from server.matches.admin import Issued, Opened

TOKEN = "/matches/{match_id:uuid}/tokens/{holder:str}"


class Privacy(Struct, forbid_unknown_fields=True):
    private: bool
    """True hides it from spectators, and false publishes it."""


@post(
    "/matches",
    opt=contract(
        Access.ORGANISER,
        body=SetupSheet,
        answer=Opened,
        problems=(HTTPStatus.CONFLICT, HTTPStatus.UNPROCESSABLE_ENTITY),
    ),
)
async def create_match(request: ApiRequest, key: IdempotencyKey = None) -> Json:
    """Create a match from a set-up. Its tokens are shown only to this request, and to a retry of it."""
    return json(await request.services.admin.open_match(await request.parsed(SetupSheet), key))


@put("/matches/{match_id:uuid}/privacy", opt=contract(Access.ORGANISER, body=Privacy, answer=Privacy))
async def set_privacy(request: ApiRequest) -> Json:
    """Publish a match, or withdraw it."""
    privacy = await request.parsed(Privacy)
    await request.services.admin.set_private(request.match_id, privacy.private)
    return json(privacy)


@post(TOKEN, opt=contract(Access.OFFICIAL, answer=Issued))
async def issue_token(request: ApiRequest, holder: FromPath[str], key: IdempotencyKey = None) -> Json:
    """Give a player or referee a new token, which revokes any that they had."""
    return json(await request.services.admin.issue_token(request.view, holder, key))


@delete(TOKEN, opt=contract(Access.OFFICIAL, problems=(HTTPStatus.CONFLICT,)))
async def revoke_token(request: ApiRequest, holder: FromPath[str]) -> None:
    """Revoke a player's or referee's token."""
    await request.services.admin.revoke_token(request.view, holder)


ROUTES = (create_match, set_privacy, issue_token, revoke_token)
