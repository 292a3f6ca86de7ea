"""Every error, as an RFC 9457 problem document."""

import logging
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Struct

from domain.causes import Cause
from domain.refusal import Detail, DiceNeeded, Refusal
from domain.rolls import Roll
from domain.rules import Rule
from domain.setup.faults import Flaw, SetupError
from server.errors import Rejection

MEDIA_TYPE = "application/problem+json"
STATUS_HEADERS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "5"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}

log = logging.getLogger(__name__)


class FieldProblem(Struct, frozen=True):
    field: str
    flaw: Flaw
    details: dict[str, Detail]
    rule: Rule | None
    detail: str


class Problem(Struct, frozen=True, omit_defaults=True):
    """A refusal adds `rule`, `cause`, `details`, and any `roll` that it wants. A bad set-up adds `faults`."""

    title: str
    status: int
    detail: str
    rule: Rule | None = None
    cause: Cause | None = None
    details: dict[str, Detail] | None = None
    roll: Roll | None = None
    faults: list[FieldProblem] | None = None


def answer_problem(call: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = problem_for(call, error)
    headers = STATUS_HEADERS.get(problem.status, {})
    if isinstance(error, HTTPException):
        headers = headers | (error.headers or {})
    return Response(
        msgspec.json.encode(problem), status_code=problem.status, media_type=MEDIA_TYPE, headers=headers
    )


def problem_for(call: Request[Any, Any, Any], error: Exception) -> Problem:
    match error:
        case Refusal():
            return _refused(error)
        case SetupError():
            return _faulty(error)
        case Rejection():
            return _plain(error.status, str(error))
        case ValidationException(extra=list(faults)):
            return _plain(400, "; ".join(f"{_sent_as(call, f.get('key'))}: {f['message']}" for f in faults))
        case HTTPException() if error.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            return _plain(error.status_code, error.detail)
        case _:
            log.error("%s %r failed", call.scope.get("method"), call.scope["path"], exc_info=error)
            return _plain(500, "The server went wrong. Its log has the cause.")


def _plain(status: int, detail: str) -> Problem:
    return Problem(HTTPStatus(status).phrase, int(status), detail)


def _sent_as(call: Request[Any, Any, Any], argument: str) -> str:
    """Litestar names a parameter as the route's function does, which may not be as the caller did."""
    parameter = call.route_handler.parsed_fn_signature.parameters.get(argument)
    return getattr(parameter and parameter.kwarg_definition, "name", None) or argument


def _refused(refusal: Refusal) -> Problem:
    return Problem(
        title="Refused by the rules",
        status=HTTPStatus.UNPROCESSABLE_ENTITY.value,
        detail=f"{refusal.rule}: {refusal.cause}",
        rule=refusal.rule,
        cause=refusal.cause,
        details=refusal.details,
        roll=refusal.roll if isinstance(refusal, DiceNeeded) else None,
    )


def _faulty(error: SetupError) -> Problem:
    faults = [FieldProblem(f.field, f.flaw, f.details, f.rule, f"{f.flaw} {f.details}") for f in error.faults]
    return Problem(
        title="The set-up can't be played",
        status=HTTPStatus.UNPROCESSABLE_ENTITY.value,
        detail=" ".join(f"{fault.field}: {fault.detail}" for fault in faults),
        faults=faults,
    )
