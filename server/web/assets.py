"""Serves the static files: to pages under an address that changes with them, and under a lasting one."""

import gzip
from functools import cache

from litestar import Response, get
from litestar.params import FromPath

from server.api.contract import Access, contract
from server.api.etags import unless_unchanged
from server.api.request import ApiRequest
from server.errors import NotFound
from server.replay.assets import Asset, find_asset, static_version
from server.web.shell import SAFETY_HEADERS

# No policy for content: it governs only documents, and would be a tenth of all that a page loads.
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable", "X-Content-Type-Options": "nosniff"}


@get("/assets/{version:str}/{path:path}", opt=contract(Access.PUBLIC))
async def read_versioned_asset(
    request: ApiRequest, version: FromPath[str], path: FromPath[str]
) -> Response[bytes]:
    if version != static_version():
        raise NotFound("That file belongs to another version of the pages. Reload the page.")
    media_type, content = _asset(path)
    headers = _FOR_GOOD
    if media_type.startswith("text/"):
        headers = headers | {"Vary": "Accept-Encoding"}
        if request.takes_gzip:
            content, headers = _compressed(content), headers | {"Content-Encoding": "gzip"}
    return Response(content, media_type=media_type, headers=headers)


@get("/static/{path:path}", opt=contract(Access.PUBLIC))
async def read_asset(request: ApiRequest, path: FromPath[str]) -> Response[bytes]:
    media_type, content = _asset(path)
    return unless_unchanged(request, content, media_type, SAFETY_HEADERS)


def _asset(path: str) -> Asset:
    asset = find_asset(path)
    if asset is None:
        raise NotFound("There is no such file.")
    return asset


_compressed = cache(gzip.compress)
