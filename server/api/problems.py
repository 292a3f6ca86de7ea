"""Every error, as an RFC 9457 problem document."""

import logging
import traceback
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Struct

from domain.model.causes import Cause
from domain.model.refusal import Detail, DiceNeeded, Refusal, Stale, TournamentRefusal
from domain.model.rolls import Roll
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause, SetupError, SetupFault
from domain.model.state import Entry, Match
from domain.model.tournament_causes import TournamentCause
from domain.rules.referee.reentry import NoLongerFits
from domain.rules.referee.roster import UnfitUnit
from domain.text.narration import Language, explain_fault, explain_refusal, explain_tournament_refusal
from domain.text.narration.narrator import tell_entry
from server.api.language import language_of
from server.command_error import UNREADABLE
from server.errors import RequestError
from server.files.faults import FileError
from server.matches.visibility import View

MEDIA_TYPE = "application/problem+json"
UNPROCESSABLE = HTTPStatus.UNPROCESSABLE_ENTITY
STATUS_HEADERS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "5"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}

log = logging.getLogger(__name__)


class FieldProblem(Struct, frozen=True):
    field: str
    flaw: SetupCause
    details: dict[str, Detail]
    rule: Rule | None
    detail: str


class Misfit(Struct, frozen=True):
    """A later entry that a ruling would make illegal. `text` is the entry in words."""

    seq: int
    rule: Rule
    cause: Cause
    detail: str
    text: str


class LineProblem(Struct, frozen=True):
    """Of an uploaded file. With no `line`, it is about the whole file."""

    line: int | None
    detail: str


class Problem(Struct, frozen=True, omit_defaults=True):
    """A refusal adds `rule`, `cause`, `details`, and any `roll` that it wants. A bad set-up adds `faults`."""

    title: str
    status: int
    detail: str
    rule: Rule | None = None
    cause: Cause | None = None
    objection: TournamentCause | None = None
    details: dict[str, Detail] | None = None
    roll: Roll | None = None
    faults: list[FieldProblem] = []
    misfits: list[Misfit] = []
    mistakes: list[LineProblem] = []
    # With `mistakes`: the file was read, and doesn't verify.
    inconsistent: bool = False


def answer_problem(call: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = problem_for(call, error)
    # Its frames may hold an upload, in a cycle that would last until the next full collection.
    traceback.clear_frames(error.__traceback__)
    headers = STATUS_HEADERS.get(problem.status, {})
    if isinstance(error, HTTPException):
        headers = headers | (error.headers or {})
    return Response(
        msgspec.json.encode(problem), status_code=problem.status, media_type=MEDIA_TYPE, headers=headers
    )


def problem_for(call: Request[Any, Any, Any], error: Exception) -> Problem:
    match error:
        case Refusal():
            view: View | None = call.scope.get("auth")
            return _refused(error, language_of(call), view.match() if view else None)
        case SetupError():
            return _faulty_setup(error, language_of(call))
        case TournamentRefusal(cause=cause, details=details):
            detail = explain_tournament_refusal(error, language_of(call))
            return Problem(
                UNPROCESSABLE.phrase, UNPROCESSABLE.value, detail, objection=cause, details=details
            )
        case FileError():
            return _faulty_file(error, language_of(call))
        case RequestError():
            return _plain(error.status, error.told(language_of(call)))
        case ValidationException(extra=list(faults)):
            return _plain(400, "; ".join(f"{_sent_as(call, f.get('key'))}: {f['message']}" for f in faults))
        case HTTPException() if error.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            return _plain(error.status_code, error.detail)
        case _:
            asked = {"method": call.scope.get("method"), "path": call.scope["path"]}
            log.error("A request failed.", extra=asked, exc_info=error)
            return _plain(500, "The server went wrong. Its log has the cause.")


def _plain(status: int, detail: str) -> Problem:
    return Problem(HTTPStatus(status).phrase, int(status), detail)


def _sent_as(call: Request[Any, Any, Any], argument: str) -> str:
    """Litestar names a parameter as the route's function does, which may not be as the caller did."""
    parameter = call.route_handler.parsed_fn_signature.parameters.get(argument)
    return getattr(parameter and parameter.kwarg_definition, "name", None) or argument


def _refused(refusal: Refusal, language: Language, match: Match | None) -> Problem:
    misfits = refusal.misfits if isinstance(refusal, NoLongerFits) else []
    status = HTTPStatus.CONFLICT if isinstance(refusal, Stale) else UNPROCESSABLE
    return Problem(
        title=status.phrase,
        status=status.value,
        detail=explain_refusal(refusal, language, match),
        rule=refusal.rule,
        cause=refusal.cause,
        details=refusal.details,
        roll=refusal.roll if isinstance(refusal, DiceNeeded) else None,
        faults=field_problems(refusal.error.faults, language) if isinstance(refusal, UnfitUnit) else [],
        misfits=[_misfit(misfit.entry, misfit.refusal, language, match) for misfit in misfits],
    )


def _misfit(entry: Entry, refusal: Refusal, language: Language, match: Match | None) -> Misfit:
    # The fields that a unit's faults lie in are those of another request, so they go unnamed.
    faults = refusal.error.faults if isinstance(refusal, UnfitUnit) else []
    why = " ".join(explain_fault(fault, language) for fault in faults)
    detail = why or explain_refusal(refusal, language, match)
    return Misfit(entry.seq, refusal.rule, refusal.cause, detail, tell_entry(entry, language, match))


def _faulty_file(error: FileError, language: Language) -> Problem:
    faults = [LineProblem(fault.line, fault.said_in(language)) for fault in error.faults]
    return Problem(
        title=UNPROCESSABLE.phrase,
        status=UNPROCESSABLE.value,
        detail=error.told(language),
        mistakes=faults,
        inconsistent=error.exit_code != UNREADABLE,
    )


def _faulty_setup(error: SetupError, language: Language) -> Problem:
    faults = field_problems(error.faults, language)
    detail = "\n".join(f"{fault.field}: {fault.detail}" for fault in faults)
    return Problem(UNPROCESSABLE.phrase, UNPROCESSABLE.value, detail, faults=faults)


def field_problems(faults: list[SetupFault], language: Language) -> list[FieldProblem]:
    return [
        FieldProblem(fault.field, fault.cause, fault.details, fault.rule, explain_fault(fault, language))
        for fault in faults
    ]
