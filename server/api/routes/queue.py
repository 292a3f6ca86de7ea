"""Routes that read a referee's queue."""

from typing import Annotated, Final

from litestar import get
from litestar.params import QueryParameter

from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.tournaments.disputes import DisputeQueue, WaitingQueue, dispute_queue, waiting_queue

MOST_A_PAGE: Final = 200

Before = Annotated[
    str | None,
    QueryParameter(max_length=100, pattern="^[!-~]+$", description="The `next` of the page before."),
]


@get("/disputes", opt=contract(Access.HOLDER, answer=DisputeQueue))
async def list_disputes(
    request: ApiRequest,
    before: Before = None,
    limit: Annotated[int | None, QueryParameter(ge=1, le=MOST_A_PAGE, description="Otherwise, all.")] = None,
) -> Json:
    """The open disputes of every match that the caller referees, oldest first."""
    return json(await dispute_queue(request.services.db, request.caller, before, limit))


@get("/waiting", opt=contract(Access.HOLDER, answer=WaitingQueue))
async def list_held_up_matches(
    request: ApiRequest,
    before: Before = None,
    limit: Annotated[int, QueryParameter(ge=1, le=MOST_A_PAGE, description="The most matches to list.")] = 50,
) -> Json:
    """Whom each match that the caller referees is waiting for, and for how long. The longest comes first."""
    services = request.services
    return json(await waiting_queue(services.db, services.match_reader, request.caller, before, limit))


ROUTES = (list_disputes, list_held_up_matches)
