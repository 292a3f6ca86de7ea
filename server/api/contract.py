"""What each route states about itself: who may call it, what it takes and what it answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from http import HTTPStatus
from typing import NamedTuple

from litestar import Litestar
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler
from litestar.routes import HTTPRoute


class Access(StrEnum):
    """Who may call a route. `admit` enforces it before the route runs."""

    PUBLIC = auto()
    """Anybody. It shows no more than a spectator may see, and a token is ignored."""
    FILTERED = auto()
    """Anybody. It covers many matches, and leaves out what the caller may not see."""
    HOLDER = auto()
    """Anybody with a token. It shows only what is the caller's own."""
    VIEWER = auto()
    """Whoever may see the match in the path, as far as they may see it."""
    MEMBER = auto()
    """Its match's players and referees, whom `LivePlay.commit` checks, or its tournament's entrants."""
    INSIDER = auto()
    """That match's players and referees, and the organiser."""
    OFFICIAL = auto()
    """That match's or tournament's referees, and the organiser."""
    ORGANISER = auto()
    VENUE = auto()
    """The holder of a publishing token, which no other route accepts."""

    @property
    def needs_token(self) -> bool:
        return self not in (Access.PUBLIC, Access.FILTERED, Access.VIEWER)


@dataclass(frozen=True)
class Contract:
    """`body` and `answer` are JSON types. `problems` are those that the rest doesn't already imply."""

    access: Access
    body: object = None
    answer: object = None
    problems: tuple[HTTPStatus, ...] = ()
    takes_file: bool = False
    """The body is a file. Its bytes tell its kind, whatever its Content-Type says."""
    downloads: tuple[str, ...] = ()
    """The media types of an answer that is a file."""
    may_be_signed: bool = False

    @property
    def shapes(self) -> list[object]:
        return [shape for shape in (self.body, self.answer) if shape is not None]


class Operation(NamedTuple):
    method: str
    path: str
    handler: HTTPRouteHandler
    contract: Contract


def contract(
    access: Access,
    *,
    body: object = None,
    answer: object = None,
    problems: tuple[HTTPStatus, ...] = (),
    takes_file: bool = False,
    downloads: tuple[str, ...] = (),
    may_be_signed: bool = False,
) -> dict[str, Contract]:
    """The `opt` of a route. The server won't start with a route that lacks it."""
    return {"contract": Contract(access, body, answer, problems, takes_file, downloads, may_be_signed)}


def contract_of(handler: BaseRouteHandler) -> Contract | None:
    stated: Contract | None = handler.opt.get("contract")
    return stated


def contracts(app: Litestar) -> Iterator[Operation]:
    """Every route of the application, with what it states."""
    for route in app.routes:
        if not isinstance(route, HTTPRoute):
            raise TypeError(f"{route.path} is not an HTTP route, so no access rule would guard it")
        for handler in route.route_handlers:
            if handler.resolve_before_request() is not app.before_request:
                raise TypeError(f"{route.path} has a hook of its own in place of the one that admits callers")
            for method in sorted(handler.http_methods - {"OPTIONS"}):
                stated = contract_of(handler)
                if stated is None:
                    raise TypeError(f"{method} {route.path} states no access rule")
                yield Operation(method, route.path_format, handler, stated)
