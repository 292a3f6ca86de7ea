"""Routes for the pictures that are kept beside a match's record."""

from http import HTTPStatus
from typing import Annotated, Final

from litestar import delete, get, post
from litestar.params import PathParameter
from litestar.types import ASGIApp
from msgspec import Struct

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.api.spools import LongAnswer
from server.files.pictures import MEDIA_TYPE, MOST_UPLOAD_BYTES
from server.matches.pictures import uploader_in

PICTURES: Final = "/matches/{match_id:uuid}/pictures"
PictureHash = Annotated[str, PathParameter(pattern="^[0-9a-f]{64}$", description="Its SHA-256.")]

# Nothing may keep a picture, as it can be removed or made private, and nothing may take it for a page.
_HEADERS: Final = (
    (b"content-type", MEDIA_TYPE.encode()),
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'none'; sandbox"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
)


class StoredPicture(Struct):
    """`picture` is the SHA-256 of what was stored, by which an entry names it."""

    picture: str


@post(
    PICTURES,
    request_max_body_size=MOST_UPLOAD_BYTES,
    opt=contract(
        Access.MEMBER,
        takes_file=True,
        answer=StoredPicture,
        problems=(HTTPStatus.CONFLICT,),
    ),
)
async def add_picture(request: ApiRequest) -> Json:
    """The body is a JPEG, PNG or WebP. It is stored as an upright JPEG with no metadata. A retry is safe."""
    # No commit follows to check the token, and an outsider's body is not worth reading.
    services = request.services
    caller = await services.callers.identify(request.token)
    uploader = uploader_in(await services.match_reader.view(request.match_id, caller))
    digest = await services.pictures.add(
        request.match_id, uploader, await request.bounded_body(once=True), request.ration
    )
    return json(StoredPicture(digest))


@get(
    f"{PICTURES}/{{picture:str}}",
    opt=contract(Access.VIEWER, downloads=(MEDIA_TYPE,), problems=(HTTPStatus.GONE,)),
)
async def read_picture(request: ApiRequest, picture: PictureHash) -> ASGIApp:
    """A portrait, or a picture named by an event, that the caller may see. One that was removed gets 410."""
    return LongAnswer(await request.services.pictures.read(request.view, picture), _HEADERS)


@delete(f"{PICTURES}/{{picture:str}}", opt=contract(Access.ORGANISER))
async def remove_picture(request: ApiRequest, picture: PictureHash) -> None:
    """Remove a picture for good. The record keeps any hash of it, and still verifies."""
    await request.services.pictures.remove(request.view, picture)


ROUTES = (add_picture, read_picture, remove_picture)
