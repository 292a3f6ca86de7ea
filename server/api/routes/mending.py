"""Routes by which the organiser puts a tournament's field and rounds right."""

from uuid import UUID

from litestar import post
from litestar.params import FromPath

from domain.tournament import commands
from server.api.answers import Json
from server.api.parameters import ExpectedHead, IdempotencyKey
from server.api.request import ApiRequest
from server.api.routes.organising import commit, commits
from server.api.routes.tournaments import TOURNAMENT


@post(f"{TOURNAMENT}/unpairings", opt=commits(commands.UnpairRound))
async def unpair_round(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Take back the latest round. Its matches stay on record, and count for nothing."""
    return await commit(request, tournament_id, await request.parsed(commands.UnpairRound), key, after)


@post(f"{TOURNAMENT}/returns", opt=commits(commands.ReturnTeam))
async def return_team(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Bring a team that has withdrawn back into later rounds."""
    return await commit(request, tournament_id, await request.parsed(commands.ReturnTeam), key, after)


@post(f"{TOURNAMENT}/removals", opt=commits(commands.RemoveTeam))
async def remove_team(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Remove a team that was entered by mistake and has no place in any round, and end its token."""
    return await commit(request, tournament_id, await request.parsed(commands.RemoveTeam), key, after)


@post(f"{TOURNAMENT}/absences", opt=commits(commands.SitOut))
async def note_absence(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Say which of the rounds to come a team will sit out."""
    return await commit(request, tournament_id, await request.parsed(commands.SitOut), key, after)


@post(f"{TOURNAMENT}/separations", opt=commits(commands.KeepApart))
async def note_separation(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Keep two teams apart in Swiss rounds, or let them meet again."""
    return await commit(request, tournament_id, await request.parsed(commands.KeepApart), key, after)


@post(f"{TOURNAMENT}/advances", opt=commits(commands.UpholdAdvance))
async def uphold_advance(
    request: ApiRequest, tournament_id: FromPath[UUID], key: IdempotencyKey = None, after: ExpectedHead = None
) -> Json:
    """Let a team stay in a knockout, though the result that it went on by has been overturned."""
    return await commit(request, tournament_id, await request.parsed(commands.UpholdAdvance), key, after)


ROUTES = (unpair_round, return_team, remove_team, note_absence, note_separation, uphold_advance)
