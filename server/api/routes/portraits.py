"""Routes for units' portraits, in a match and in its draft."""

import asyncio
import gzip
from collections.abc import Collection
from hashlib import sha256
from http import HTTPStatus
from typing import Annotated, Final
from uuid import UUID

import msgspec
from litestar import MediaType, Response, delete, get, put
from litestar.params import FromPath, QueryParameter
from litestar.types import ASGIApp
from msgspec import Struct

from server.api.answers import Json, json
from server.api.contract import Access, Contract, contract
from server.api.etags import is_held
from server.api.request import ApiRequest
from server.api.routes.drafts import DRAFT
from server.api.routes.pictures import StoredPicture
from server.api.spools import LongAnswer
from server.files.pictures import MOST_UPLOAD_BYTES
from server.matches.portraits import Album, Figure

OF_MATCH: Final = "/matches/{match_id:uuid}/portraits"
OF_DRAFT: Final = f"{DRAFT}/portraits"
UNIT: Final = "/{unit:str}"
HELD_DIGITS: Final = 12
_PROBLEMS: Final = (HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT)

Held = Annotated[
    str,
    QueryParameter(
        max_length=4000,
        description=f"The first {HELD_DIGITS} digits of the hashes of pictures to leave out, between commas.",
    ),
]


class ShownPortraits(Struct):
    """`portraits` has each unit's hash, and `pictures` each hash's JPEG. The caller may change `own`."""

    portraits: dict[str, str]
    own: list[Figure]
    pictures: dict[str, bytes]


def _upload(access: Access) -> dict[str, Contract]:
    return contract(access, takes_file=True, answer=StoredPicture, problems=_PROBLEMS)


@get(OF_MATCH, opt=contract(Access.VIEWER, answer=ShownPortraits))
async def read_portraits(request: ApiRequest, held: Held = "") -> ASGIApp:
    """Every portrait that the caller may see, with its picture."""
    return await _show(request, Album.of_match(request.view), held.split(","))


@put(OF_MATCH + UNIT, request_max_body_size=MOST_UPLOAD_BYTES, opt=_upload(Access.INSIDER))
async def set_portrait(request: ApiRequest, unit: FromPath[str]) -> Json:
    """The body is a JPEG, PNG or WebP, whose middle square becomes the portrait. It adds no event."""
    return await _set(request, Album.of_match(request.view), unit)


@delete(OF_MATCH + UNIT, opt=contract(Access.INSIDER, problems=_PROBLEMS))
async def remove_portrait(request: ApiRequest, unit: FromPath[str]) -> None:
    """Delete a unit's portrait, if it has one."""
    await request.services.portraits.take_away(Album.of_match(request.view), unit)


@get(OF_DRAFT, opt=contract(Access.HOLDER, answer=ShownPortraits, problems=_PROBLEMS))
async def read_draft_portraits(request: ApiRequest, draft_id: FromPath[UUID], held: Held = "") -> ASGIApp:
    """A draft's portraits. A player is shown only those of their own units."""
    return await _show(request, await _of_draft(request, draft_id), held.split(","))


@put(OF_DRAFT + UNIT, request_max_body_size=MOST_UPLOAD_BYTES, opt=_upload(Access.HOLDER))
async def set_draft_portrait(request: ApiRequest, draft_id: FromPath[UUID], unit: FromPath[str]) -> Json:
    """Give a unit a portrait before its match starts. The draft's revision stays as it is."""
    return await _set(request, await _of_draft(request, draft_id), unit)


@delete(OF_DRAFT + UNIT, opt=contract(Access.HOLDER, problems=_PROBLEMS))
async def remove_draft_portrait(request: ApiRequest, draft_id: FromPath[UUID], unit: FromPath[str]) -> None:
    """Delete the portrait of a draft's unit, if it has one."""
    await request.services.portraits.take_away(await _of_draft(request, draft_id), unit)


async def _of_draft(request: ApiRequest, draft_id: UUID) -> Album:
    return Album.of_draft(await request.services.drafts.read(str(draft_id), request.caller))


async def _set(request: ApiRequest, album: Album, unit: str) -> Json:
    album.require_own(unit)  # Before the body, which may be long.
    upload = await request.bounded_body(once=True)
    return json(StoredPicture(await request.services.portraits.set(album, unit, upload, request.ration)))


async def _show(request: ApiRequest, album: Album, held: Collection[str]) -> ASGIApp:
    """A browser may keep the answer, but must ask each time whether it may still show it."""
    services = request.services
    answer = ShownPortraits(await services.portraits.shown(album), list(album.own.values()), {})
    etag = f'W/"{sha256(msgspec.json.encode(answer)).hexdigest()[:32]}"'
    headers = {"etag": etag, "cache-control": "private, no-cache", "vary": "Accept-Encoding"}
    if is_held(request, etag):
        unchanged = Response(b"", status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
        return unchanged.to_asgi_response(None, request)
    wanted = [digest for digest in answer.portraits.values() if digest[:HELD_DIGITS] not in held]
    answer.pictures = await services.pictures.contents(album.id, wanted)
    body = msgspec.json.encode(answer)
    if request.takes_gzip:
        # It takes back what base64 added.
        body, headers["content-encoding"] = await asyncio.to_thread(gzip.compress, body, 1, mtime=0), "gzip"
    headers["content-type"] = MediaType.JSON
    return LongAnswer(body, [(name.encode(), value.encode()) for name, value in headers.items()])


ROUTES = (
    read_portraits,
    set_portrait,
    remove_portrait,
    read_draft_portraits,
    set_draft_portrait,
    remove_draft_portrait,
)
