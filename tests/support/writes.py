"""Which of the server's routes store something, each as in "POST /matches/*/rulings"."""

import re

QUESTIONS = {
    "POST /files/catalogue",
    "POST /files/roster",
    "POST /files/setup",
    "POST /files/sheet",
    "POST /ids",
    "POST /join-links",
    "POST /matches/*/exchanges/previews",
    "POST /matches/*/previews",
    "POST /matches/*/rulings/previews",
    "POST /next-token",
    "POST /organise/tournaments/*/public-standings",
    "POST /reviews",
    "POST /tournaments/*/rounds/previews",
    "POST /verify/audit",
}
"""They take a body, but store nothing."""

_VARIABLE = re.compile(r"\{\w+\}|(?<=/pictures/).+|(?<=/portraits/).+|[0-9a-f-]{36}|(?<=/tokens/).+")


def write_route(method, path):
    """`path` may be a request's or a route's. None if it only reads."""
    route = f"{method} {_VARIABLE.sub('*', path.removeprefix('/api/v1'))}"
    return None if method in ("GET", "HEAD") or route in QUESTIONS else route
