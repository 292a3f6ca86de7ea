"""Spares a caller an answer that they already hold."""

from hashlib import sha256
from http import HTTPStatus

from litestar import Response

from server.api.request import ApiRequest


def is_held(request: ApiRequest, etag: str) -> bool:
    """The comparison is weak, as a proxy that compresses an answer puts `W/` before its tag."""
    held = request.headers.get("if-none-match", "").split(",")
    return etag.removeprefix("W/") in (tag.strip().removeprefix("W/") for tag in held)


def unless_unchanged(
    request: ApiRequest, content: bytes, media_type: str, headers: dict[str, str]
) -> Response[bytes]:
    headers = headers | {"ETag": f'"{sha256(content).hexdigest()[:16]}"'}
    if is_held(request, headers["ETag"]):
        return Response(b"", status_code=HTTPStatus.NOT_MODIFIED, media_type=media_type, headers=headers)
    return Response(content, media_type=media_type, headers=headers)
