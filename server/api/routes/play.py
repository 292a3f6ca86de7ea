"""Routes that add to a match's record."""

from http import HTTPStatus

from litestar import post

from domain.model.declarations import Declaration
from domain.model.refusal import Refusal
from domain.model.rulings import Command, Dispute, Ruling
from server.api.answers import Committed, Json, event_lines, json
from server.api.contract import Access, Contract, contract
from server.api.parameters import ExpectedHead, IdempotencyKey
from server.api.request import ApiRequest


def _commits(body: object) -> dict[str, Contract]:
    problems = (HTTPStatus.CONFLICT, HTTPStatus.UNPROCESSABLE_ENTITY)
    return contract(Access.MEMBER, body=body, answer=Committed, problems=problems)


@post("/matches/{match_id:uuid}/declarations", opt=_commits(Declaration))
async def declare(request: ApiRequest, key: IdempotencyKey = None, after: ExpectedHead = None) -> Json:
    """Make a declaration. A referee may declare for either side."""
    return await _commit(request, await request.parsed(Declaration), key, after)


@post("/matches/{match_id:uuid}/disputes", opt=_commits(Dispute))
async def dispute(request: ApiRequest, key: IdempotencyKey = None, after: ExpectedHead = None) -> Json:
    """Dispute an event, or the refusal of a declaration."""
    return await _commit(request, await request.parsed(Dispute), key, after)


@post("/matches/{match_id:uuid}/rulings", opt=_commits(Ruling))
async def rule(request: ApiRequest, key: IdempotencyKey = None, after: ExpectedHead = None) -> Json:
    """Make a ruling. The rules refuse one from anybody but a referee."""
    return await _commit(request, await request.parsed(Ruling), key, after)


async def _commit(call: ApiRequest, command: Command, key: str | None, after: int | None) -> Json:
    try:
        accepted = await call.services.play.commit(call.match_id, call.caller, command, key=key, after=after)
    except Refusal:
        await call.look()  # The refusal is worded with the names in the match.
        raise
    return json(Committed(event_lines(accepted.events), accepted.receipt))


ROUTES = (declare, dispute, rule)
