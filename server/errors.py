"""The reasons, other than the game's own rules, for which a request is turned down."""

from http import HTTPStatus

from domain.text.narration import Language, terms


class Reason:
    """One that a reader of the pages may meet, and so has a sentence in each language's rejections.toml."""

    def __init__(self, name: str, /, **details: str | int) -> None:
        self._name = name
        self._details = details

    def told(self, language: Language) -> str:
        return terms(language).say(f"rejection.{self._name}", self._details)

    def __str__(self) -> str:
        return self.told(Language.EN)


class Rejection(Exception):
    """The reason is shown to the caller. A plain string is for programmers, and stays in English."""

    status: HTTPStatus

    def __init__(self, reason: Reason | str) -> None:
        super().__init__(reason)
        self._reason = reason

    def told(self, language: Language) -> str:
        return self._reason.told(language) if isinstance(self._reason, Reason) else self._reason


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
