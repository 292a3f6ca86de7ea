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
from server.command_error import UNREADABLE, CommandError
from server.terminal import printable

# Not the organiser's own variable, which is this machine's secret and no other server's business.
TOKEN_VARIABLE: Final = "FLATTOP_TOKEN"
# A large workbook or import takes a while before its first byte.
_TIMEOUT: Final = httpx.Timeout(3600, connect=10)


class RemoteError(CommandError):
    def __init__(self, message: str, status: int, exit_code: int = 1) -> None:
        super().__init__(message, exit_code)
        self.status = status


class _Problem(msgspec.Struct):
    detail: str
    mistakes: list[object] = []
    inconsistent: bool = False


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    add_data_argument(where)
    where.add_argument(
        "--server",
        type=server_address,
        metavar="URL",
        help=f"a server elsewhere; any token is in {TOKEN_VARIABLE}",
    )


@contextmanager
def asking(
    server: str, method: str, path: str, params: dict[str, str | None], content: bytes | None = None
) -> Iterator[httpx.Response]:
    """A successful answer, whose body is yet to be read."""
    try:
        with httpx.stream(
            method,
            f"{server}/api/v1{path}",
            params={name: value for name, value in params.items() if value is not None},
            headers=authorization(),
            content=content,
            timeout=_TIMEOUT,
        ) as answer:
            if not answer.is_success:
                raise _declined(server, answer)
            yield answer
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CommandError(f"{server} could not be reached, or broke off: {error}") from None


def authorization() -> dict[str, str]:
    """The header that carries the token, if there is one."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise CommandError(f"{TOKEN_VARIABLE} must hold one token")
    return {"Authorization": f"Bearer {token}"} if token else {}


def not_flattop(server: str) -> CommandError:
    return CommandError(f"{server} didn't answer as Flattop would: check the address")


def _declined(server: str, answer: httpx.Response) -> RemoteError:
    status = answer.status_code
    if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        return RemoteError(f"{server} needs a valid token for that: put it in {TOKEN_VARIABLE}", status)
    try:
        problem = msgspec.json.decode(answer.read(), type=_Problem)
    except msgspec.DecodeError:
        return RemoteError(f"{server} answered {status}, and not as Flattop would: check the address", status)
    why = "\n".join(map(printable, problem.detail.splitlines()))
    return RemoteError(why, status, UNREADABLE if problem.mistakes and not problem.inconsistent else 1)


def server_address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text):
        raise argparse.ArgumentTypeError("give an address such as http://127.0.0.1:8000")
    return text.rstrip("/")
