"""Routes by which the organiser runs a tournament."""

from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from litestar import delete, post, put
from litestar.params import FromPath, QueryParameter
from msgspec import Struct

from domain.model.setup.units import Referee
from domain.record.receipt import Receipt
from domain.tournament import commands
from domain.tournament.commands import AttachMatch, Command, PairRound, Uuid, WithdrawTeam
from domain.tournament.sheet import TournamentSheet
from domain.tournament.teams import Entrant, Team
from server.api.answers import EventLine, Json, event_lines, json
from server.api.contract import Access, Contract, contract
from server.api.parameters import ExpectedHead, IdempotencyKey
from server.api.request import ApiRequest
from server.api.routes.admin import Privacy
from server.api.routes.tournaments import TOURNAMENT
from server.matches.admin import Issued
from server.matches.blank_names import refuse_blank_names
from server.tournaments.rounds import RoundPreview
from server.tournaments.writing import AcceptedEvent

TOKEN = TOURNAMENT + "/tokens/{holder:str}"

InMatches = Annotated[
    bool, QueryParameter(description="Also revoke their tokens for single matches, and their players'.")
]


class TournamentPrivacy(Privacy):
    matches: list[Uuid] | None = None
    """The ids of the matches that go along with the tournament. By default, all of them do."""


class TournamentCommit(Struct):
    """`tokens` are for the teams and referees that have just joined, by their ids."""

    id: str
    events: list[EventLine]
    receipt: Receipt
    tokens: dict[str, str]


def commits(body: object, access: Access = Access.ORGANISER) -> dict[str, Contract]:
    problems = (HTTPStatus.CONFLICT, HTTPStatus.UNPROCESSABLE_ENTITY)
    return contract(access, body=body, answer=TournamentCommit, problems=problems)


@post("/tournaments", opt=commits(TournamentSheet))
async def create_tournament(request: ApiRequest, key: IdempotencyKey = None) -> Json:
    """Create a tournament, and give its referees their tokens."""
    return tournament_commit(
        await request.services.tournament_writer.create(await request.parsed(TournamentSheet), key=key)
    )


@post(f"{TOURNAMENT}/teams", opt=commits(Entrant))
async def enter_team(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Enter a team with its roster, if it has one, and give it its one token."""
    team = (await request.parsed(Entrant)).team
    return await commit(request, tournament_id, commands.EnterTeam(team), key, after)


@post(f"{TOURNAMENT}/rosters", opt=commits(Team))
async def change_roster(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Replace a team's name and roster, for the rounds that are yet to be paired."""
    team = await request.decoded(Team)
    view = await request.services.tournaments.view(str(tournament_id), request.caller)
    refuse_blank_names(team, view.tournament.teams.get(team.id))
    return await commit(request, tournament_id, commands.ChangeRoster(team), key, after)


@post(f"{TOURNAMENT}/withdrawals", opt=commits(WithdrawTeam))
async def withdraw_team(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Leave a team out of later rounds. Its results stand."""
    return await commit(request, tournament_id, await request.parsed(WithdrawTeam), key, after)


@post(f"{TOURNAMENT}/referees", opt=commits(Referee))
async def name_referee(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Name a referee for the rounds that are yet to be paired, and give them their token."""
    return await commit(
        request, tournament_id, commands.NameReferee(await request.parsed(Referee)), key, after
    )


@post(f"{TOURNAMENT}/rounds", opt=commits(PairRound))
async def pair_round(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Pair the next round, and create its matches."""
    return await commit(request, tournament_id, await _pairing(request), key, after)


@post(
    f"{TOURNAMENT}/rounds/previews",
    status_code=HTTPStatus.OK,
    opt=contract(
        Access.ORGANISER, body=PairRound, answer=RoundPreview, problems=(HTTPStatus.UNPROCESSABLE_ENTITY,)
    ),
)
async def preview_round(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """The round that the same request would pair, with warnings. Nothing is stored."""
    return json(await request.services.tournament_writer.preview(str(tournament_id), await _pairing(request)))


@post(f"{TOURNAMENT}/attachments", opt=commits(AttachMatch))
async def attach_match(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Count an existing match, such as one typed up from paper, in place of a pairing's own."""
    return await commit(request, tournament_id, await request.parsed(AttachMatch), key, after)


@post(f"{TOURNAMENT}/closure", opt=commits(None))
async def close_tournament(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Make the latest round the last. The table is final once its results are in."""
    return await commit(request, tournament_id, commands.Close(), key, after)


@put(f"{TOURNAMENT}/privacy", opt=contract(Access.ORGANISER, body=TournamentPrivacy, answer=Privacy))
async def set_tournament_privacy(request: ApiRequest, tournament_id: FromPath[UUID]) -> Json:
    """Publish a tournament with its matches, or withdraw them."""
    wanted = await request.parsed(TournamentPrivacy)
    await request.services.tournament_writer.set_private(str(tournament_id), wanted.private, wanted.matches)
    return json(Privacy(wanted.private))


@post(TOKEN, opt=contract(Access.ORGANISER, answer=Issued))
async def issue_tournament_token(
    request: ApiRequest,
    tournament_id: FromPath[UUID],
    holder: FromPath[str],
    key: IdempotencyKey = None,
    in_matches: InMatches = False,
) -> Json:
    """Give a team or referee a new token, which revokes the one that they had for the tournament."""
    writer = request.services.tournament_writer
    return json(await writer.issue_token(str(tournament_id), holder, key=key, in_matches=in_matches))


@delete(TOKEN, opt=contract(Access.ORGANISER))
async def revoke_tournament_token(
    request: ApiRequest, tournament_id: FromPath[UUID], holder: FromPath[str], in_matches: InMatches = False
) -> None:
    """Revoke a team's or referee's token."""
    await request.services.tournament_writer.revoke_token(str(tournament_id), holder, in_matches=in_matches)


async def _pairing(request: ApiRequest) -> PairRound:
    return await request.parsed(PairRound) if await request.bounded_body() else PairRound()


async def commit(
    call: ApiRequest, tournament_id: UUID, command: Command, key: str | None, after: int | None
) -> Json:
    return tournament_commit(
        await call.services.tournament_writer.commit(str(tournament_id), command, key=key, after=after)
    )


def tournament_commit(entered: AcceptedEvent) -> Json:
    return json(
        TournamentCommit(entered.id, event_lines([entered.recorded]), entered.receipt, entered.tokens)
    )


ROUTES = (
    create_tournament,
    enter_team,
    change_roster,
    withdraw_team,
    name_referee,
    pair_round,
    preview_round,
    attach_match,
    close_tournament,
    set_tournament_privacy,
    issue_tournament_token,
    revoke_tournament_token,
)
