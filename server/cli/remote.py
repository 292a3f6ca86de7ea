"""Reaching a server over HTTP, for the commands that take `--server`."""

import argparse
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import httpx
import msgspec

from server.cli.database import add_data_argument
from server.failure import Failure
from server.terminal import printable

# Not the organiser's own variable, which is this machine's secret and no other server's business.
TOKEN_VARIABLE: Final = "FLATTOP_TOKEN"
# A large workbook or import takes a while before its first byte.
_TIMEOUT: Final = httpx.Timeout(3600, connect=10)


class Declined(Failure):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _Problem(msgspec.Struct):
    detail: str


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    add_data_argument(where)
    where.add_argument(
        "--server", type=_address, metavar="URL", help=f"a server elsewhere; any token is in {TOKEN_VARIABLE}"
    )


@contextmanager
def asking(
    server: str, method: str, path: str, params: dict[str, str | None], content: bytes | None = None
) -> Iterator[httpx.Response]:
    """A successful answer, whose body is yet to be read."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise Failure(f"{TOKEN_VARIABLE} must hold one token")
    try:
        with httpx.stream(
            method,
            f"{server}/api/v1{path}",
            params={name: value for name, value in params.items() if value is not None},
            headers={"Authorization": f"Bearer {token}"} if token else {},
            content=content,
            timeout=_TIMEOUT,
        ) as answer:
            if not answer.is_success:
                raise Declined(_why(server, answer), answer.status_code)
            yield answer
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Failure(f"{server} could not be reached, or broke off: {error}") from None


def _why(server: str, answer: httpx.Response) -> str:
    if answer.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        return f"{server} needs a valid token for that: put it in {TOKEN_VARIABLE}"
    try:
        detail = msgspec.json.decode(answer.read(), type=_Problem).detail
    except msgspec.DecodeError:
        return f"{server} answered {answer.status_code}, and not as Flattop would: check the address"
    return "\n".join(map(printable, detail.splitlines()))


def _address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text):
        raise argparse.ArgumentTypeError("give an address such as http://127.0.0.1:8000")
    return text.rstrip("/")
