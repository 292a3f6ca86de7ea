"""Routes that read matches."""

from http import HTTPStatus
from typing import Annotated, Literal

from litestar import get
from litestar.params import QueryParameter
from litestar.types import ASGIApp
from msgspec import UNSET, Struct, UnsetType

from domain.model.setup.scenario import ScenarioId
from domain.model.state import State, snapshot
from domain.record.receipt import Receipt
from server.api import event_stream
from server.api.answers import Events, Json, event_lines, json
from server.api.contract import Access, contract
from server.api.event_stream import EventStream, record_lines
from server.api.parameters import After, At, Before, LastEventId
from server.api.request import ApiRequest
from server.errors import Conflict, Phrase
from server.matches.listing import Listing, listing_for
from server.matches.pieces import Encoding
from server.matches.reading import MatchPage
from server.matches.timekeeping import ClockWarning
from server.matches.visibility import Role

MOST_EVENTS_A_PAGE = 5000
MOST_MATCHES_A_PAGE = 200


class Overview(Struct):
    """`member` is the caller's id in the match. They see it through event `seq`, `delay_s` late.

    Only a referee or the organiser is given a `clock_warning`, and only while there is one.
    """

    match: Listing
    role: Role
    member: str | None
    seq: int
    delay_s: int
    clock_warning: ClockWarning | UnsetType = UNSET


@get("/matches", opt=contract(Access.FILTERED, answer=MatchPage))
async def list_matches(
    request: ApiRequest,
    q: Annotated[str, QueryParameter(max_length=200, description="Words of a title, scenario or name.")] = "",
    status: Annotated[
        Literal["live", "finished"] | None, QueryParameter(description="Only those being played, or over.")
    ] = None,
    scenario: Annotated[ScenarioId | None, QueryParameter(description="Only those of this scenario.")] = None,
    name: Annotated[
        str | None, QueryParameter(max_length=200, description="A player's or a team's whole name.")
    ] = None,
    sort: Annotated[
        Literal["newest", "closest"], QueryParameter(description="Which matches come first.")
    ] = "newest",
    before: Before = None,
    limit: Annotated[
        int, QueryParameter(ge=1, le=MOST_MATCHES_A_PAGE, description="The most matches to list.")
    ] = 50,
) -> Json:
    """The matches that the caller may see, newest first unless `sort` says otherwise."""
    page = await request.services.match_reader.page(
        request.caller,
        text=q,
        finished=None if status is None else status == "finished",
        scenario=scenario,
        name=name,
        closest=sort == "closest",
        before=str(before) if before else None,
        limit=limit,
    )
    return json(page)


@get("/matches/{match_id:uuid}", opt=contract(Access.VIEWER, answer=Overview))
async def read_match(request: ApiRequest) -> Json:
    """A match's listing, and who the caller is in it."""
    view = request.view
    return json(
        Overview(
            listing_for(view), view.role, view.member, view.seq, view.delay_s, view.clock_warning or UNSET
        )
    )


@get("/matches/{match_id:uuid}/state", opt=contract(Access.VIEWER, answer=State))
async def read_state(request: ApiRequest, at: At = None) -> Json:
    """The state of a match, now or after any earlier event."""
    view = request.view
    return json(snapshot(view.match() if at is None else await request.rationed(view.match, at)))


@get("/matches/{match_id:uuid}/events", opt=contract(Access.VIEWER, answer=Events))
async def read_events(
    request: ApiRequest,
    after: After = 0,
    limit: Annotated[
        int, QueryParameter(ge=1, le=MOST_EVENTS_A_PAGE, description="The most events to list.")
    ] = 1000,
) -> Json:
    """A page of a match's events."""
    return json(Events(event_lines(request.view.events(after, limit)), request.view.seq))


@get(
    "/matches/{match_id:uuid}/receipt",
    opt=contract(Access.VIEWER, answer=Receipt, problems=(HTTPStatus.CONFLICT,)),
)
async def read_receipt(request: ApiRequest) -> Json:
    """A receipt for the last event. A captain's device keeps one before it gives a share of joint dice."""
    if (receipt := request.services.signer.receipt_for(request.view)) is None:
        raise Conflict(Phrase("match_not_adopted"))
    return json(receipt)


@get("/matches/{match_id:uuid}/stream", media_type=event_stream.MEDIA_TYPE, opt=contract(Access.VIEWER))
async def follow_match(request: ApiRequest, after: After = 0, last_event_id: LastEventId = None) -> ASGIApp:
    """Server-sent events: each `data` is a line of the record, and its `id` the line's `seq`."""
    start = after if last_event_id is None else last_event_id
    return EventStream(request, start, Encoding(record_lines))


ROUTES = (list_matches, read_match, read_state, read_events, read_receipt, follow_match)
