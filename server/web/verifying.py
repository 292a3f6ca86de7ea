"""What /verify asks of the server: the page as one file, and an audit of a file that it doesn't keep."""

import asyncio
from http import HTTPStatus
from threading import BoundedSemaphore
from typing import Final

from litestar import MediaType, Response, get, post
from msgspec import Raw

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.disconnection import unless_disconnected
from server.api.request import ApiRequest
from server.api.routes.files import FileName
from server.errors import Malformed, TooLarge, TooMany
from server.replay.single_file import checker_file
from server.web import file_audit
from server.web.shell import SAFETY_HEADERS

MOST_WAITING: Final = 4
UPLOAD_S: Final = 60
AUDIT_S: Final = 60

_places: Final = BoundedSemaphore(MOST_WAITING)


@get("/verify/saved", opt=contract(Access.PUBLIC))
async def save_checker(request: ApiRequest) -> Response[bytes]:
    headers = SAFETY_HEADERS | {"Content-Disposition": 'attachment; filename="flattop-verify.html"'}
    content = await asyncio.to_thread(checker_file, request.language)
    return Response(content, media_type=MediaType.HTML, headers=headers)


@post(
    "/verify/audit",
    status_code=HTTPStatus.OK,
    request_max_body_size=file_audit.MOST_BYTES,
    opt=contract(Access.PUBLIC),
)
async def audit_file(request: ApiRequest, name: FileName = "upload") -> Json:
    if not _places.acquire(blocking=False):
        raise TooMany("Other files are waiting to be audited. Try again in a minute.")
    try:
        content = await _uploaded(request)
        # The audits are a caller of their own, so that they can't take the spectators' places.
        running = request.services.jobs.run(
            __name__, file_audit.audit_as_json, content, name, request.language
        )
        async with asyncio.timeout(AUDIT_S):
            return json(Raw(await unless_disconnected(request.receive, running)))
    except TimeoutError:
        raise TooLarge(f"The audit was stopped after {AUDIT_S} seconds. Use `flattop verify`.") from None
    finally:
        _places.release()


async def _uploaded(request: ApiRequest) -> bytes:
    try:
        async with asyncio.timeout(UPLOAD_S):
            content = await request.bounded_body(once=True)
    except TimeoutError:
        raise Malformed(f"The file took more than {UPLOAD_S} seconds to arrive.") from None
    if not content:
        raise Malformed("The body must be a record or an archive.")
    return content
