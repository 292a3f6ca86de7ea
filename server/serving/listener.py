"""The listening socket, which every worker shares."""

import errno
import socket
import sys
from contextlib import suppress

from server.command_error import CommandError

BACKLOG = 2048
UNACKNOWLEDGED_MS = 30_000
OPEN_FILES = 20_000


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=BACKLOG)
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"--host {host} is not an address of this machine") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"port {port} is taken: stop what is using it, or choose another --port"
            ) from None
        why = str(error.strerror).partition(" (while")[0]
        raise CommandError(f"can't listen on {host} port {port}: {why}") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Otherwise a closed connection lingers for as long as its reader leaves data unread.
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    return listener


def address_of(listener: socket.socket) -> str:
    """A URL that reaches the server from this machine."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def allow_many_connections() -> None:
    """Each spectator takes a file descriptor, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
