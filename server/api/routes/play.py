"""Routes that add to a match's record."""

from http import HTTPStatus

from litestar import post

from domain.model.declarations import Declaration
from domain.model.refusal import Refusal
from domain.model.rulings import Command, Dispute, NewKey, Ruling, Statement
from server.api.answers import Committed, Json, event_lines, json
from server.api.contract import Access, Contract, contract
from server.api.parameters import ExpectedHead, IdempotencyKey
from server.api.request import ApiRequest
from server.api.signatures import signature_on


def _commits(body: object, access: Access = Access.MEMBER) -> dict[str, Contract]:
    problems = (HTTPStatus.CONFLICT, HTTPStatus.UNPROCESSABLE_ENTITY)
    return contract(
        access, body=body, answer=Committed, problems=problems, may_be_signed=access is Access.MEMBER
    )


@post("/matches/{match_id:uuid}/declarations", opt=_commits(Declaration))
async def declare(request: ApiRequest, key: IdempotencyKey = None, after: ExpectedHead = None) -> Json:
    """Make a declaration. A referee may declare for either side."""
    return await _commit(request, await request.decoded(Declaration), key, after)


@post("/matches/{match_id:uuid}/disputes", opt=_commits(Dispute))
async def dispute(request: ApiRequest, key: IdempotencyKey = None, after: ExpectedHead = None) -> Json:
    """Dispute an event or the refusal of a declaration, or appeal against a ruling."""
    return await _commit(request, await request.parsed(Dispute), key, after)


@post("/matches/{match_id:uuid}/statements", opt=_commits(Statement))
async def make_statement(request: ApiRequest, key: IdempotencyKey = None, after: ExpectedHead = None) -> Json:
    """Answer an open dispute, or add to it."""
    return await _commit(request, await request.parsed(Statement), key, after)


@post("/matches/{match_id:uuid}/rulings", opt=_commits(Ruling))
async def rule(request: ApiRequest, key: IdempotencyKey = None, after: ExpectedHead = None) -> Json:
    """Make a ruling. The rules refuse one from anybody but a referee."""
    return await _commit(request, await request.parsed(Ruling), key, after)


@post("/matches/{match_id:uuid}/keys", opt=_commits(NewKey, Access.ORGANISER))
async def vouch_for_key(request: ApiRequest, key: IdempotencyKey = None, after: ExpectedHead = None) -> Json:
    """Accept a referee's new key, on the organiser's word."""
    return await _commit(request, await request.parsed(NewKey), key, after)


async def _commit(call: ApiRequest, command: Command, key: str | None, after: int | None) -> Json:
    signed = None if call.caller.organiser else await signature_on(call)
    try:
        accepted = await call.services.play.commit(
            call.match_id, call.caller, command, key=key, after=after, signed=signed
        )
    except Refusal:
        await call.look()  # The refusal is worded with the names in the match.
        raise
    return json(Committed(event_lines(accepted.events), accepted.receipt))


ROUTES = (declare, dispute, make_statement, rule, vouch_for_key)
