"""Routes for what goes on in the hall during a round: its results and its timer."""

from uuid import UUID

from litestar import post
from litestar.params import FromPath

from domain.tournament import commands
from server.api.answers import Json
from server.api.contract import Access
from server.api.parameters import ExpectedHead, IdempotencyKey
from server.api.request import ApiRequest
from server.api.routes.organising import commit, commits
from server.api.routes.tournaments import TOURNAMENT


@post(f"{TOURNAMENT}/results", opt=commits(commands.ResultSheet, Access.MEMBER))
async def report_result(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Hand in a slip. A referee's counts at once, and a team's once the other team sends the same."""
    assert request.caller.grant
    member = request.caller.grant.holder
    command = commands.ReportResult(member, await request.parsed(commands.ResultSheet))
    # A tournament has one set of keys, and no team may use up another caller's.
    return await commit(request, tournament_id, command, key and f"{member}\n{key}", after)


@post(f"{TOURNAMENT}/timer", opt=commits(commands.SetTimer, Access.OFFICIAL))
async def set_timer(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Start, stop or clear the round timer. It is only shown, and ends no match."""
    return await commit(request, tournament_id, await request.parsed(commands.SetTimer), key, after)


ROUTES = (report_result, set_timer)
