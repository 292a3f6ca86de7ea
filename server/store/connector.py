"""Opens every connection to a database, and learns how far away it is and whether a pooler is in between."""

import asyncio
import socket
import ssl
import time
from contextlib import suppress
from functools import cached_property
from typing import Final, TypeAlias

import asyncpg

from server.store.url import CONNECT_TIMEOUT_S, default_file, given, read_url

Session: TypeAlias = "asyncpg.Connection[asyncpg.Record]"

CACHED_STATEMENTS: Final = 100
# By each system's own name for the option.
TCP_OPTIONS: Final = {
    "keepalives_idle": ("TCP_KEEPIDLE", "TCP_KEEPALIVE"),
    "keepalives_interval": ("TCP_KEEPINTVL",),
    "keepalives_count": ("TCP_KEEPCNT",),
}


class Connector:
    """`handshake_s` is how long the last connection took. Until there is one, the database counts as far."""

    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.handshake_s = (self.url.connect_timeout_s or CONNECT_TIMEOUT_S) / 2
        self._is_pooled: bool | None = None

    async def connect(self, command_timeout: float | None = None) -> Session:
        """Behind a pooler no statement is kept prepared, as the next may run in another session."""
        async with asyncio.timeout(self.url.connect_timeout_s):
            if self._is_pooled is None:
                connection = await self._open(command_timeout, CACHED_STATEMENTS)
                try:
                    self._is_pooled = await _is_pooled(connection)
                finally:
                    if self._is_pooled is not False:
                        connection.terminate()
                if not connection.is_closed():
                    return connection
            return await self._open(command_timeout, 0 if self._is_pooled else CACHED_STATEMENTS)

    async def _open(self, command_timeout: float | None, cached_statements: int) -> Session:
        begun = time.monotonic()
        connection: Session = await asyncpg.connect(
            self.url.dsn,
            ssl=self._system_trust if self.url.trusts_system else None,
            timeout=None,  # type: ignore[call-overload]
            command_timeout=command_timeout,
            statement_cache_size=cached_statements,
        )
        self.handshake_s = time.monotonic() - begun
        transport: asyncio.Transport = connection._transport  # type: ignore[attr-defined]
        if self.url.needs_tls and not transport.get_extra_info("ssl_object"):
            connection.terminate()
            raise ConnectionError("channel_binding=require needs TLS, which a Unix socket doesn't have")
        _keep_alive(transport.get_extra_info("socket"), self.url.keepalives)
        return connection

    @cached_property
    def _system_trust(self) -> ssl.SSLContext:
        """asyncpg can't add the system's authorities to its own context, and adds nothing to another."""
        parameters = self.url.parameters
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_default_certs()
        context.set_alpn_protocols(["postgresql"])
        if revoked := given(parameters, "sslcrl") or default_file("root.crl"):
            context.load_verify_locations(revoked)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if certificate := given(parameters, "sslcert") or default_file("postgresql.crt"):
            key = given(parameters, "sslkey") or default_file("postgresql.key")
            context.load_cert_chain(certificate, key, lambda: parameters.get("sslpassword", ""))
        if oldest := given(parameters, "ssl_min_protocol_version"):
            context.minimum_version = _tls_version(oldest)
        if newest := given(parameters, "ssl_max_protocol_version"):
            context.maximum_version = _tls_version(newest)
        return context


async def _is_pooled(connection: Session) -> bool:
    """A pooler makes up the process id that it gives a client. Its mode can't be told for certain."""
    found = await connection.execute(f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}")
    return found != "SELECT 1"


def _tls_version(name: str) -> ssl.TLSVersion:
    try:
        return ssl.TLSVersion[name.replace(".", "_")]
    except KeyError:
        raise asyncpg.ClientConfigurationError(f"No such TLS version: {name}") from None


def _keep_alive(tcp: socket.socket, keepalives: dict[str, int]) -> None:
    """As in libpq, they are on unless turned off, and an option that the system lacks has no effect."""
    if tcp.family not in (socket.AF_INET, socket.AF_INET6) or not keepalives.get("keepalives", 1):
        return
    tcp.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for parameter, names in TCP_OPTIONS.items():
        option = next((getattr(socket, name) for name in names if hasattr(socket, name)), None)
        if option and keepalives.get(parameter):
            with suppress(OSError):
                tcp.setsockopt(socket.IPPROTO_TCP, option, keepalives[parameter])
