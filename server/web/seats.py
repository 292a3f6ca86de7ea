"""What a token opens, for a browser that has kept it."""

from contextlib import suppress

from litestar import get
from msgspec import Struct

from domain.model.setup.scenario import ScenarioId
from domain.model.vocabulary import Side
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest
from server.errors import NotFound
from server.matches.callers import Caller
from server.matches.visibility import Role
from server.services import Services
from server.store.tokens import Grant
from server.tournaments.summaries import standings_for


class Holder(Struct, frozen=True):
    id: str
    name: str | None = None
    side: Side | None = None


class Seat(Struct, frozen=True):
    """`page` is where its holder plays, referees or waits."""

    page: str
    title: str | None
    scenario: ScenarioId
    role: Role
    holder: Holder
    finished: bool = False


@get("/seat", opt=contract(Access.HOLDER))
async def read_seat(request: ApiRequest) -> Json:
    """Null for the organiser, and for somebody whom a ruling has taken out of their match."""
    if grant := request.caller.grant:
        async with request.ration.turn():
            for seat_in in (_in_match, _in_tournament, _in_draft):
                with suppress(NotFound):
                    return json(await seat_in(request.services, grant))
    return json(None)


async def _in_match(services: Services, grant: Grant) -> Seat | None:
    view = await services.match_reader.view_in_passing(grant.scope, Caller(grant=grant))
    match = view.match()
    if view.role is Role.REFEREE:
        page = "table" if match.setup.board == "tape" else "referee"
        holder = Holder(grant.holder, match.ledger.referees[grant.holder].name)
    elif view.role is Role.PLAYER:
        player = match.game.players[grant.holder]
        page, holder = "play", Holder(player.id, player.name, player.side)
    else:
        return None
    finished = match.game.result is not None
    return Seat(
        f"/matches/{view.id}/{page}", match.setup.title, match.setup.scenario, view.role, holder, finished
    )


async def _in_tournament(services: Services, grant: Grant) -> Seat:
    view = await services.tournaments.view(grant.scope, Caller(grant=grant))
    tournament, sheet = view.tournament, view.tournament.sheet
    member = (tournament.referees if view.role is Role.REFEREE else tournament.teams)[grant.holder]
    holder, finished = Holder(member.id, member.name), standings_for(view).finished
    return Seat(
        f"/tournaments/{tournament.id}", sheet.title, sheet.setup.scenario, view.role, holder, finished
    )


async def _in_draft(services: Services, grant: Grant) -> Seat:
    draft = await services.drafts.read(grant.scope, Caller(grant=grant))
    if player := draft.player:
        holder = Holder(player.id, player.name, player.side)
    else:
        holder = Holder(
            grant.holder, next((r.name for r in draft.sheet.referees if r.id == grant.holder), None)
        )
    return Seat(f"/drafts/{grant.scope}", draft.sheet.title, draft.sheet.scenario, draft.role, holder)
