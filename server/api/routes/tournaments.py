"""Routes that read tournaments, and the referees' queue."""

from collections.abc import Callable
from typing import Annotated
from uuid import UUID

from litestar import get
from litestar.params import FromPath, QueryParameter
from msgspec import Struct

from domain.record.receipt import Receipt
from server.api.answers import EventLine, Json, event_lines, json
from server.api.contract import Access, contract
from server.api.parameters import Before
from server.api.request import ApiRequest
from server.tournaments import summaries
from server.tournaments.disputes import DisputeQueue, dispute_queue
from server.tournaments.reading import TournamentPage
from server.tournaments.rounds import Pairings, pairings_for
from server.tournaments.summaries import ShownStandings, TournamentOverview, Waiting
from server.tournaments.visibility import TournamentView

TOURNAMENT = "/tournaments/{tournament_id:uuid}"
MOST_TOURNAMENTS_A_PAGE = 100


class TournamentRecord(Struct):
    """`events` stop short of `seq` where the next one tells of a match that the caller may not see."""

    events: list[EventLine]
    seq: int
    receipt: Receipt | None


@get("/tournaments", opt=contract(Access.FILTERED, answer=TournamentPage))
async def list_tournaments(
    request: ApiRequest,
    before: Before = None,
    limit: Annotated[int, QueryParameter(ge=1, le=MOST_TOURNAMENTS_A_PAGE)] = 50,
) -> Json:
    """The tournaments that the caller may see, newest first."""
    start = str(before) if before else None
    return json(await request.services.tournaments.page(request.caller, before=start, limit=limit))


@get(TOURNAMENT, opt=contract(Access.VIEWER, answer=TournamentOverview))
async def read_tournament(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """A tournament's set-up, referees and teams, and who the caller is in it."""
    return await _read(request, tournament_id, summaries.overview_for)


@get(f"{TOURNAMENT}/pairings", opt=contract(Access.VIEWER, answer=Pairings))
async def read_pairings(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """Each round's pairings and byes, with the results so far."""
    return await _read(request, tournament_id, pairings_for)


@get(f"{TOURNAMENT}/standings", opt=contract(Access.VIEWER, answer=ShownStandings))
async def read_standings(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """The table, from the results as they stand now."""
    return await _read(request, tournament_id, summaries.standings_for)


@get(f"{TOURNAMENT}/events", opt=contract(Access.VIEWER, answer=TournamentRecord))
async def read_tournament_events(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """The tournament's own record, and a receipt for it."""

    def record_for(view: TournamentView) -> TournamentRecord:
        receipt = request.services.tournaments.receipt_for(view)
        return TournamentRecord(event_lines(view.events), view.tournament.seq, receipt)

    return await _read(request, tournament_id, record_for)


@get(f"{TOURNAMENT}/waiting", opt=contract(Access.HOLDER, answer=Waiting))
async def list_waiting(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """The caller's unfinished matches, and whose move it is."""
    return await _read(request, tournament_id, summaries.waiting_for)


@get("/disputes", opt=contract(Access.HOLDER, answer=DisputeQueue))
async def list_disputes(request: ApiRequest) -> Json:
    """The open disputes of every match that the caller referees, oldest first."""
    return json(await dispute_queue(request.services.db, request.services.match_reader, request.caller))


async def _read(call: ApiRequest, tournament_id: UUID, bulletin: Callable[[TournamentView], Struct]) -> Json:
    """A view goes through every match of the tournament, and may have to replay them."""
    async with call.ration.turn():
        return json(bulletin(await call.services.tournaments.view(str(tournament_id), call.caller)))


ROUTES = (
    list_tournaments,
    read_tournament,
    read_pairings,
    read_standings,
    read_tournament_events,
    list_waiting,
    list_disputes,
)
