"""What /verify asks of the server: the page as one file, and an audit of a file that it doesn't keep."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from threading import BoundedSemaphore
from typing import Final

from litestar import MediaType, Response, get, post
from msgspec import Raw

from domain.text.narration import Language
from server.api.answers import Json, json
from server.api.contract import Access, contract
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
_one_at_a_time: Final = ThreadPoolExecutor(1)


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
        job = _one_at_a_time.submit(_audited, await _uploaded(request), name, request.language)
    except BaseException:
        _places.release()
        raise
    # The place is held for as long as the job, even if its caller hangs up.
    job.add_done_callback(lambda _: _places.release())
    return json(Raw(await asyncio.wrap_future(job)))


async def _uploaded(request: ApiRequest) -> bytes:
    try:
        async with asyncio.timeout(UPLOAD_S):
            content = await request.bounded_body()
    except TimeoutError:
        raise Malformed(f"The file took more than {UPLOAD_S} seconds to arrive.") from None
    if not content:
        raise Malformed("The body must be a record or an archive.")
    return content


def _audited(content: bytes, name: str, language: Language) -> bytes:
    """A stranger's set-up may make the rules slow. Unlike a thread, a process can be stopped."""
    command = [sys.executable, "-P", "-m", file_audit.__name__, language, name.replace("\0", "")]
    try:
        done = subprocess.run(command, input=content, stdout=subprocess.PIPE, timeout=AUDIT_S)
    except subprocess.TimeoutExpired:
        raise TooLarge(f"The audit was stopped after {AUDIT_S} seconds. Use `flattop verify`.") from None
    if done.returncode == file_audit.TOO_LARGE:
        raise TooLarge(f"The file holds too much: {file_audit.LIMITS}. Use `flattop verify`.")
    done.check_returncode()
    return done.stdout
