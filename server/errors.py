"""The errors that end a request, other than a refusal by the rules."""

from http import HTTPStatus

from domain.text.narration import Language, terms


class Phrase:
    """A cause that a reader of the pages may meet, and so has a sentence in each language's errors.toml."""

    def __init__(self, name: str, /, **details: str | int) -> None:
        self._name = name
        self._details = details

    def told(self, language: Language) -> str:
        return terms(language).say(f"request_cause.{self._name}", self._details)

    def __str__(self) -> str:
        return self.told(Language.EN)


class RequestError(Exception):
    """The cause is shown to the caller. A plain string is for programmers, and stays in English."""

    status: HTTPStatus

    def __init__(self, cause: Phrase | str) -> None:
        super().__init__(cause)
        self._cause = cause

    def told(self, language: Language) -> str:
        return self._cause.told(language) if isinstance(self._cause, Phrase) else self._cause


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


class Gone(RequestError):
    status = HTTPStatus.GONE


class TooLarge(RequestError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class TooMany(RequestError):
    status = HTTPStatus.TOO_MANY_REQUESTS


class Unavailable(RequestError):
    """The database didn't answer, so a write may or may not have been stored."""

    status = HTTPStatus.SERVICE_UNAVAILABLE
