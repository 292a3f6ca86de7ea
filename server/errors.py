"""The reasons, other than the game's own rules, for which a request is turned down."""

from http import HTTPStatus


class Rejection(Exception):
    """The message is shown to the caller."""

    status: HTTPStatus


class Malformed(Rejection):
    status = HTTPStatus.BAD_REQUEST


class Unidentified(Rejection):
    status = HTTPStatus.UNAUTHORIZED


class Forbidden(Rejection):
    status = HTTPStatus.FORBIDDEN


class NotFound(Rejection):
    status = HTTPStatus.NOT_FOUND


class Conflict(Rejection):
    status = HTTPStatus.CONFLICT


class TooLarge(Rejection):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class TooMany(Rejection):
    status = HTTPStatus.TOO_MANY_REQUESTS


class Unavailable(Rejection):
    """The database didn't answer, so a write may or may not have been stored."""

    status = HTTPStatus.SERVICE_UNAVAILABLE
