"""A venue's connection to the public server."""

import gzip
from collections.abc import Sequence
from http import HTTPStatus
from typing import Final, TypeVar

import httpx
import msgspec

from server.publishing.updates import Copies, Update, Updated, Updates

PATIENCE_S: Final = 10
SLOWEST_BYTES_A_SECOND: Final = 4000
_FROM_A_PROXY: Final = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)

T = TypeVar("T")


class Outage(Exception):
    """The server didn't answer as Flattop would. What was sent may have been stored."""


class TokenRefused(Exception):
    """Trying again won't help."""


class _Problem(msgspec.Struct):
    detail: str


class Link:
    """`http` has the token, and keeps its connection open."""

    def __init__(self, http: httpx.AsyncClient, server: str) -> None:
        self._http = http
        self._address = f"{server}/api/v1/publishing/copies"

    async def copies(self, believed: Copies) -> Copies:
        answer = await self._ask("GET", {"If-None-Match": believed.etag})
        return believed if answer.status_code == HTTPStatus.NOT_MODIFIED else _decoded(answer, Copies)

    async def send(self, updates: Sequence[Update]) -> Updated:
        body = gzip.compress(msgspec.json.encode(Updates(list(updates))))
        headers = {"Content-Type": "application/json", "Content-Encoding": "gzip"}
        return _decoded(await self._ask("POST", headers, body), Updated)

    async def _ask(self, method: str, headers: dict[str, str], body: bytes = b"") -> httpx.Response:
        timeout = httpx.Timeout(PATIENCE_S + len(body) / SLOWEST_BYTES_A_SECOND, connect=PATIENCE_S)
        try:
            return await self._http.request(
                method, self._address, headers=headers, content=body, timeout=timeout
            )
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Outage(
                f"could not be reached, or broke off: {str(error).removesuffix('.') or 'no answer'}"
            ) from None


def _decoded(answer: httpx.Response, shape: type[T]) -> T:
    status = answer.status_code
    try:
        if answer.is_success:
            return msgspec.json.decode(answer.content, type=shape)
        detail = msgspec.json.decode(answer.content, type=_Problem).detail
    except (msgspec.DecodeError, UnicodeDecodeError):
        if status in _FROM_A_PROXY:
            raise Outage(f"is down, and its proxy answered {status}") from None
        raise Outage(f"answered {status}, and not as Flattop would: check the address") from None
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        raise TokenRefused
    if status == HTTPStatus.NOT_FOUND:
        raise Outage("has nowhere to publish to: check the address, and that its Flattop is as new as this")
    raise Outage(f"answered {status}: {detail[:300].removesuffix('.')}")
