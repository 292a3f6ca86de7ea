"""Routes for the set-ups that the organiser keeps by name."""

from http import HTTPStatus
from uuid import UUID

from litestar import delete, get, post
from litestar.params import FromPath
from msgspec import Struct

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.matches.saved_setups import AsSent, SavedSetup, SetupName, SetupToSave

SAVED = "/setups/{setup_id:uuid}"


class SetupList(Struct):
    setups: list[SetupName]


@get("/setups", opt=contract(Access.ORGANISER, answer=SetupList))
async def list_saved_setups(request: ApiRequest) -> Json:
    """The saved set-ups, in the order of their names."""
    return json(SetupList(await request.services.saved_setups.names()))


@post(
    "/setups",
    opt=contract(Access.ORGANISER, body=SetupToSave, answer=SetupName, problems=(HTTPStatus.CONFLICT,)),
)
async def save_setup(request: ApiRequest) -> Json:
    """Save a set-up with its catalogue. Case, width and spaces make no difference to its name."""
    wanted, sent = await request.parsed(SetupToSave), await request.decoded(AsSent)
    return json(await request.services.saved_setups.save(wanted, sent))


@get(SAVED, opt=contract(Access.ORGANISER, answer=SavedSetup, problems=(HTTPStatus.NOT_FOUND,)))
async def read_saved_setup(request: ApiRequest, setup_id: FromPath[UUID]) -> Json:
    """Its `setup` is a body for `POST /matches`."""
    return json(await request.services.saved_setups.read(setup_id))


@delete(SAVED, opt=contract(Access.ORGANISER))
async def delete_saved_setup(request: ApiRequest, setup_id: FromPath[UUID]) -> None:
    """Delete it, if it is there. What was started from it stays as it is."""
    await request.services.saved_setups.delete(setup_id)


ROUTES = (list_saved_setups, save_setup, read_saved_setup, delete_saved_setup)
