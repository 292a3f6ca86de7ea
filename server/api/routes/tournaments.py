"""Routes that read tournaments."""

from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from litestar import get
from litestar.params import FromPath, QueryParameter
from litestar.response.base import ASGIResponse
from msgspec import Struct

from domain.record.receipt import Receipt
from server.api.answers import EventLine, Json, event_lines, json
from server.api.contract import Access, contract
from server.api.etags import is_held
from server.api.parameters import Before
from server.api.request import ApiRequest
from server.matches.signer import ReceiptSigner
from server.tournaments import summaries
from server.tournaments.bulletins import Render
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


class _Record(Struct, frozen=True):
    """Renders the record. It is equal for every request, which a closure would not be."""

    signer: ReceiptSigner

    def __call__(self, view: TournamentView) -> TournamentRecord:
        events = view.events
        last = events[-1]
        # What another server recorded gets no receipt.
        receipt = self.signer.sign(view.tournament.id, last) if last.seq > view.foreign_through else None
        return TournamentRecord(event_lines(events), view.tournament.seq, receipt)


@get("/tournaments", opt=contract(Access.FILTERED, answer=TournamentPage))
async def list_tournaments(
    request: ApiRequest,
    before: Before = None,
    limit: Annotated[
        int, QueryParameter(ge=1, le=MOST_TOURNAMENTS_A_PAGE, description="The most tournaments to list.")
    ] = 50,
) -> Json:
    """The tournaments that the caller may see, newest first."""
    start = str(before) if before else None
    return json(await request.services.tournaments.page(request.caller, before=start, limit=limit))


@get(TOURNAMENT, opt=contract(Access.VIEWER, answer=TournamentOverview))
async def read_tournament(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """A tournament's set-up, referees and teams, and who the caller is in it."""
    return await posted(request, tournament_id, summaries.overview_for)


@get(f"{TOURNAMENT}/pairings", opt=contract(Access.VIEWER, answer=Pairings))
async def read_pairings(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """Each round's pairings and byes, with the results so far."""
    return await posted(request, tournament_id, pairings_for)


@get(f"{TOURNAMENT}/standings", opt=contract(Access.VIEWER, answer=ShownStandings))
async def read_standings(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """The table, from the results as they stand now."""
    return await posted(request, tournament_id, summaries.standings_for)


@get(f"{TOURNAMENT}/events", opt=contract(Access.VIEWER, answer=TournamentRecord))
async def read_tournament_events(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """The tournament's own record, and a receipt for it."""
    return await posted(request, tournament_id, _Record(request.services.signer))


@get(f"{TOURNAMENT}/waiting", opt=contract(Access.HOLDER, answer=Waiting))
async def list_waiting(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """The caller's unfinished matches, and whose move it is."""
    return await posted(request, tournament_id, summaries.waiting_for)


async def posted(request: ApiRequest, tournament_id: UUID, render: Render) -> Json:
    """A browser may keep what is public, but must ask each time whether it still holds."""
    bulletin = await request.services.bulletins.read(str(tournament_id), request.caller, render)
    keeping = "no-store" if request.token else "no-cache"
    headers = {"cache-control": keeping, "etag": bulletin.etag, "vary": "Accept-Encoding, Authorization"}
    if is_held(request, bulletin.etag):
        return ASGIResponse(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    body = bulletin.content
    if request.takes_gzip:
        body, headers["content-encoding"] = bulletin.compressed, "gzip"
    return ASGIResponse(body=body, headers=headers)


ROUTES = (
    list_tournaments,
    read_tournament,
    read_pairings,
    read_standings,
    read_tournament_events,
    list_waiting,
)
