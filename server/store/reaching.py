"""A command's own connection, whose every failure is one line with no password in it."""

import os
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final
from urllib.parse import urlsplit

import asyncpg

from server.command_error import CommandError
from server.store.connector import Connector, Session
from server.store.database import OUTAGES
from server.store.url import MALFORMED, VARIABLE, DatabaseUrl, given

WRONG_NAME: Final = (62, 64)  # OpenSSL's codes for a host name, and an address, that a certificate lacks.
TLS_FILES: Final = ("sslrootcert", "sslcrl", "sslcert", "sslkey")


async def connect(url: str) -> Session:
    connector = Connector(url)
    try:
        return await connector.connect()
    except (*OUTAGES, asyncpg.PostgresError, ValueError, IndexError, OverflowError) as error:
        raise CommandError(_why_not(error, connector.url)) from None


@contextmanager
def explained(done: str) -> Iterator[None]:
    try:
        yield
    except (*OUTAGES, asyncpg.PostgresError) as error:
        raise CommandError(f"the database could not be {done}: {_first_line(error)}") from None


def _why_not(error: Exception, url: DatabaseUrl) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return _distrusted(error)
        case asyncpg.TargetServerAttributeNotMatched():
            wanted = given(url.parameters, "target_session_attrs")
            return f"no host in {VARIABLE} is {wanted}, as target_session_attrs asks"
        case asyncpg.ClientConfigurationError():
            return f"{VARIABLE} can't be used: {_first_line(error)}"
        case ValueError() | IndexError() | OverflowError():
            return MALFORMED  # The parser's own message may quote part of a password.
        case _ if "@" in urlsplit(url.dsn).path + urlsplit(url.dsn).fragment:
            return MALFORMED  # A / or # cut the password short, and the rest was taken for the name.
        case asyncpg.InvalidPasswordError() if "%" in (urlsplit(url.dsn).password or ""):
            return f"{_refused(error)}; if the password itself has a %, write that as %25 in {VARIABLE}"
        case asyncpg.PostgresError():
            return _refused(error)
        case FileNotFoundError() | PermissionError() | IsADirectoryError() if name := _unreadable_file(url):
            return f"the file that {name} names can't be read: {given(url.parameters, name)}"
        case _:
            return f"the database can't be reached: {_unreached(error, url)}"


def _refused(error: Exception) -> str:
    return f"the database refused the connection: {_first_line(error)}"


def _unreached(error: Exception, url: DatabaseUrl) -> str:
    match error:
        case ssl.SSLError():
            reason = error.reason.replace("_", " ").lower() if error.reason else "no key or certificate"
            return f"TLS could not be set up ({reason}): check the ssl parameters, and the files they name"
        case socket.gaierror():
            return f"its host's name was not found ({error.strerror})"
        case TimeoutError() if error.errno is None:
            return f"it did not answer in {url.connect_timeout_s} s; connect_timeout can give it longer"
        case OSError(errno=int(number)):
            return os.strerror(number)
        case _:
            return _first_line(error)


def _distrusted(error: ssl.SSLCertVerificationError) -> str:
    if error.verify_code in WRONG_NAME:
        fault = f"is for another host: use the provider's own name for it in {VARIABLE}"
    else:
        fault = (
            f"is not trusted ({error.verify_message}): "
            f"if its provider has a CA file, name that with sslrootcert=FILE in {VARIABLE}"
        )
    return f"the database's certificate {fault}"


def _unreadable_file(url: DatabaseUrl) -> str | None:
    for name in TLS_FILES:
        path = given(url.parameters, name)
        if path and path != "system" and not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113
            return name
    return None


def _first_line(error: Exception) -> str:
    """The lines after it may quote a row, and so a seed."""
    return str(error).partition("\n")[0] or "it did not answer"
