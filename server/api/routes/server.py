"""Routes about the server itself."""

from http import HTTPStatus
from typing import Literal

from litestar import get
from msgspec import Struct

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest


class Health(Struct):
    status: Literal["ok"]


class PublicKey(Struct):
    """`key` is in hex, as `flattop verify --key` takes it."""

    algorithm: Literal["Ed25519"]
    key: str


@get("/health", opt=contract(Access.PUBLIC, answer=Health, problems=(HTTPStatus.SERVICE_UNAVAILABLE,)))
async def check_health(request: ApiRequest) -> Json:
    """Answers 200 when the database does, and has room on its disk."""
    await request.services.lookups.ping()
    return json(Health("ok"))


@get("/key", opt=contract(Access.PUBLIC, answer=PublicKey))
async def read_key(request: ApiRequest) -> Json:
    """The public half of the key that signs receipts."""
    return json(PublicKey("Ed25519", request.services.signer.public_key))


@get("/openapi.json", opt=contract(Access.PUBLIC))
async def read_schema(request: ApiRequest) -> Json:
    """This schema."""
    return json(request.app.state["openapi"]())


ROUTES = (read_key, read_schema)
