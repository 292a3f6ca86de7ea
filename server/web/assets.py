"""Serves the static files."""

from http import HTTPStatus
from zlib import crc32

from litestar import Response, get
from litestar.params import FromPath

from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.errors import NotFound
from server.replay.assets import find_asset
from server.web.shell import SAFETY_HEADERS


@get("/static/{path:path}", opt=contract(Access.PUBLIC))
async def read_asset(request: ApiRequest, path: FromPath[str]) -> Response[bytes]:
    asset = find_asset(path)
    if asset is None:
        raise NotFound("There is no such file.")
    headers = SAFETY_HEADERS | {"ETag": f'"{len(asset.content):x}-{crc32(asset.content):x}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(b"", status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    return Response(asset.content, media_type=asset.media_type, headers=headers)
