"""Ids for what a form adds, made as they are for a roster file."""

from http import HTTPStatus
from typing import Annotated, Literal

from litestar import post
from msgspec import Meta, Struct

from domain.model.setup.sheet import MOST_UNITS
from domain.model.vocabulary import Id
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.files.ids import Ids

_MOST_BYTES = 128 * 1024


class WantedIds(Struct, forbid_unknown_fields=True):
    kind: Literal["ability", "player", "referee", "team", "unit"]
    names: Annotated[list[Annotated[str, Meta(max_length=120)]], Meta(max_length=2 * MOST_UNITS)]
    taken: list[Id]


@post(
    "/ids",
    status_code=HTTPStatus.OK,
    request_max_body_size=_MOST_BYTES,
    opt=contract(Access.PUBLIC, body=WantedIds),
)
async def make_ids(request: ApiRequest) -> Json:
    wanted = await request.parsed(WantedIds)
    ids = Ids(wanted.kind, wanted.taken)
    return json([ids.new(name) for name in wanted.names])
