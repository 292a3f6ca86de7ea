"""Reads a database's URL, as libpq's users write it, into what asyncpg takes.

asyncpg sends any parameter that it doesn't know to the server as a setting. Postgres refuses those, and a
proxy may ignore them, so each of libpq's own is dealt with here.
"""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from server.command_error import CommandError

VARIABLE: Final = "FLATTOP_DATABASE_URL"
MALFORMED: Final = (
    f"{VARIABLE} must look like postgresql://user:password@host:5432/name, "
    "with any / ? # [ ] or % in the password percent-encoded"
)
CONNECT_TIMEOUT_S: Final = 10
HIGHEST_PORT: Final = 65_535
MOST_OF_A_NUMBER: Final = 32_767  # Linux takes no more for a keepalive's seconds.
UNCHECKED_MODES: Final = ("disable", "allow", "prefer")
CHOICES: Final = {
    "sslmode": (*UNCHECKED_MODES, "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
    "target_session_attrs": ("any", "read-write", "read-only", "primary", "standby", "prefer-standby"),
}
# Other drivers' ways to write an `sslmode`.
SYNONYMS: Final = {
    ("ssl", "true"): "require",
    ("ssl", "require"): "require",
    ("requiressl", "1"): "require",
    ("sslmode", "no-verify"): "require",
    ("sslmode", "verify_ca"): "verify-ca",
    ("sslmode", "verify_full"): "verify-full",
}
# They tune another driver, or label the URL, and protect nothing.
IGNORED: Final = (
    *("client_encoding", "fallback_application_name", "load_balance_hosts", "sslcompression"),
    *("pgbouncer", "connection_limit", "pool_timeout", "supa", "uselibpqcompat"),
)
TLS_PARAMETERS: Final = (
    *("sslmode", "sslrootcert", "sslcrl", "sslcert", "sslkey", "sslpassword", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version"),
)
# What asyncpg can't be asked for: libpq's variable for each, and the values that ask for nothing.
UNSUPPORTED: Final = {
    "gssencmode": ("PGGSSENCMODE", ("disable", "prefer")),
    "hostaddr": ("PGHOSTADDR", ()),
    "require_auth": ("PGREQUIREAUTH", ()),
    "requirepeer": ("PGREQUIREPEER", ()),
    "sslcertmode": ("PGSSLCERTMODE", ("allow",)),
    "sslcrldir": ("PGSSLCRLDIR", ()),
    "sslsni": ("PGSSLSNI", ("1",)),
}
KEEPALIVES: Final[tuple[str, ...]] = (
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
)


@dataclass(frozen=True)
class DatabaseUrl:
    """`parameters` are those left in `dsn`. `warnings` tell of protection that isn't as it was asked for."""

    dsn: str = field(repr=False)
    parameters: dict[str, str] = field(repr=False)
    connect_timeout_s: int | None
    keepalives: dict[str, int]
    trusts_system: bool
    needs_tls: bool
    warnings: list[str]


def named_url() -> str:
    """Empty if there is none. Windows's `set` keeps quotes, and a provider may show a whole command."""
    value = os.environ.get(VARIABLE, "")
    quoted = re.fullmatch(r"""\s*(?:psql\s+)?(['"])(.+)\1\s*""", value)
    return quoted[2] if quoted else value


def read_url(url: str) -> DatabaseUrl:
    parts, parameters = _split(url)
    _respell(parameters)
    warnings = _drop_unsupported(parameters)
    timeout = _number("connect_timeout", parameters.pop("connect_timeout", str(CONNECT_TIMEOUT_S)))
    keepalives = {name: _number(name, parameters.pop(name)) for name in KEEPALIVES if name in parameters}
    needs_tls = parameters.pop("channel_binding", None) == "require"
    if needs_tls:
        if parameters.get("sslmode") == "disable":
            raise CommandError(f"{VARIABLE} can't have both channel_binding=require and sslmode=disable")
        # Both keep out a server that only poses as the database.
        parameters["sslmode"] = "verify-full"
        warnings.append(
            "Flattop's driver has no channel binding, so for channel_binding=require it checks the "
            "database's certificate and name instead, as sslmode=verify-full does"
        )
    trusts_system = _settle_trust(parameters, warnings)
    dsn = parts._replace(query=urlencode(parameters)).geturl()
    return DatabaseUrl(dsn, parameters, timeout or None, keepalives, trusts_system, needs_tls, warnings)


def given(parameters: dict[str, str], name: str) -> str | None:
    """A TLS parameter, which libpq also takes from the environment."""
    return parameters.get(name) or os.environ.get(f"PG{name.replace('_', '').upper()}") or None


def default_file(name: str) -> str | None:
    """One of the files that asyncpg uses unasked, if it is there."""
    path = os.path.expanduser(Path("~", ".postgresql", name))  # noqa: PTH111 (there may be no home)
    return path if os.access(path, os.F_OK) else None


def _split(url: str) -> tuple[SplitResult, dict[str, str]]:
    try:
        parts = urlsplit(url.strip())
        parameters = dict(parse_qsl(parts.query, strict_parsing=True))
    except ValueError:
        # The parser's own message may quote part of a password.
        raise CommandError(MALFORMED) from None
    if parts.scheme not in ("postgresql", "postgres"):
        raise CommandError(MALFORMED)
    # A larger one would wrap round, and so reach another server.
    ports = re.findall(r":(\d+)(?:,|$)", parts.netloc.rpartition("@")[2]) + parameters.get("port", "").split(
        ","
    )
    if any(port.isdecimal() and int(port) > HIGHEST_PORT for port in ports):
        raise CommandError(f"the port in {VARIABLE} can't be above {HIGHEST_PORT}")
    # asyncpg would take the host to begin at the first @, though a name or a password may hold one.
    netloc = parts.netloc.replace("@", "%40", max(parts.netloc.count("@") - 1, 0))
    return parts._replace(netloc=netloc), parameters


def _respell(parameters: dict[str, str]) -> None:
    for (name, value), mode in SYNONYMS.items():
        if parameters.get(name) == value:
            del parameters[name]
            if parameters.setdefault("sslmode", mode) in UNCHECKED_MODES:
                raise CommandError(f"{VARIABLE} has {name}={value}, and an sslmode that doesn't require TLS")
    for name, choices in CHOICES.items():
        if parameters.get(name, choices[0]) not in choices:
            raise CommandError(f"{name} in {VARIABLE} must be one of {', '.join(choices)}")


def _drop_unsupported(parameters: dict[str, str]) -> list[str]:
    """The environment may be meant for other programs, so what it asks for is only warned of."""
    for name in IGNORED:
        parameters.pop(name, None)
    warnings = []
    for name, (variable, harmless) in UNSUPPORTED.items():
        if parameters.pop(name, None) not in (None, *harmless):
            raise CommandError(
                f"Flattop's driver can't do what {name} in {VARIABLE} asks: remove it, "
                "and use sslmode=verify-full to be sure of the server"
            )
        if os.environ.get(variable, "") not in ("", *harmless):
            warnings.append(f"{variable} has no effect, as Flattop's driver can't do what it asks")
    if os.environ.get("PGCHANNELBINDING") == "require" and "channel_binding" not in parameters:
        warnings.append(f"PGCHANNELBINDING has no effect: put channel_binding=require in {VARIABLE}")
    warnings += [
        f"{name} in {VARIABLE} has no effect on TLS: use sslmode"
        for name in parameters
        if name.lower().startswith("ssl") and name not in TLS_PARAMETERS
    ]
    return warnings


def _settle_trust(parameters: dict[str, str], warnings: list[str]) -> bool:
    """Whether the system's authorities vouch for the server. They sign for anybody, so its name must fit."""
    mode, root = given(parameters, "sslmode"), given(parameters, "sslrootcert")
    if parameters.get("sslrootcert") == "system" and mode is None:
        return True
    has_root = bool(root or default_file("root.crt") or "service" in parameters)
    if mode is None or mode in UNCHECKED_MODES or (mode == "require" and not has_root):
        if unused := [name for name in ("sslrootcert", "sslcrl") if given(parameters, name)]:
            warnings.append(
                f"the database's certificate is not checked, although {unused[0]} is set: "
                f"put sslmode=verify-full in {VARIABLE}"
            )
        return False
    if has_root:
        return root == "system"
    if mode == "verify-ca":
        raise CommandError(f"sslmode=verify-ca needs sslrootcert=FILE in {VARIABLE}: get the provider's CA")
    return True


def _number(name: str, text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 6 and int(text) <= MOST_OF_A_NUMBER):
        raise CommandError(f"{name} in {VARIABLE} must be a whole number from 0 to {MOST_OF_A_NUMBER}")
    return int(text)
