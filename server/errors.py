"""The reasons, other than the game's own rules, for which a request is turned down."""

from http import HTTPStatus

from domain.text.narration import Language, terms


class Phrase:
    """One that a reader of the pages may meet, and so has a sentence in each language's rejections.toml."""

    def __init__(self, name: str, /, **details: str | int) -> None:
        self._name = name
        self._details = details

    def told(self, language: Language) -> str:
        return terms(language).say(f"rejection.{self._name}", self._details)

    def __str__(self) -> str:
        return self.told(Language.EN)


class RequestError(Exception):
    """The reason is shown to the caller. A plain string is for programmers, and stays in English."""

    status: HTTPStatus

    def __init__(self, reason: Phrase | str) -> None:
        super().__init__(reason)
        self._reason = reason

    def told(self, language: Language) -> str:
        return self._reason.told(language) if isinstance(self._reason, Phrase) else self._reason


class Malformed(RequestError):
    status = HTTPStatus.BAD_REQUEST


class Unidentified(RequestError):
    status = HTTPStatus.UNAUTHORIZED


class Forbidden(RequestError):
    status = HTTPStatus.FORBIDDEN


class NotFound(RequestError):
    status = HTTPStatus.NOT_FOUND


class Conflict(RequestError):
    status = HTTPStatus.CONFLICT


class TooLarge(RequestError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class TooMany(RequestError):
    status = HTTPStatus.TOO_MANY_REQUESTS


class Unavailable(RequestError):
    """The database didn't answer, so a write may or may not have been stored."""

    status = HTTPStatus.SERVICE_UNAVAILABLE
