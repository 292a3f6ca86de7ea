"""Routes for a match that is being prepared."""

from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from litestar import delete, get, post, put
from litestar.params import FromPath, QueryParameter
from msgspec import Struct

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.setup.units import Player
from domain.setup.resolve import draft as make_out
from domain.text.narration import Language
from server.api.answers import Committed, Json, event_lines, json
from server.api.contract import Access, contract
from server.api.parameters import LAST_SEQ, IdempotencyKey
from server.api.problems import FieldProblem, field_problems
from server.api.request import ApiRequest
from server.matches.admin import Issued
from server.matches.drafts import Draft, points_by_player
from server.matches.visibility import Role

DRAFT = "/drafts/{draft_id:uuid}"
OFFICIALS_ONLY = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT)

Revision = Annotated[
    int | None, QueryParameter(ge=1, le=LAST_SEQ, description="Answer 409 unless this is still the revision.")
]


class Review(Struct):
    """All that is wrong with a set-up, and the build points of each unit and each player."""

    faults: list[FieldProblem]
    unit_points: dict[str, int]
    player_points: dict[str, int]


class ShownDraft(Struct):
    """A player gets their own `player`, and no `setup` or `review`. `tokens` are for those just added."""

    id: str
    revision: int
    started: bool
    title: str | None
    scenario: ScenarioId
    role: Role
    member: str | None
    player: Player | None
    setup: SetupSheet | None
    review: Review | None
    tokens: dict[str, str]


class DraftList(Struct):
    drafts: list[ShownDraft]


@post("/reviews", status_code=HTTPStatus.OK, opt=contract(Access.HOLDER, body=SetupSheet, answer=Review))
async def review_setup(request: ApiRequest) -> Json:
    """Check a set-up, and store nothing."""
    return json(await request.rationed(_review, await request.decoded(SetupSheet), request.language))


@post(
    "/drafts",
    opt=contract(Access.ORGANISER, body=SetupSheet, answer=ShownDraft, problems=(HTTPStatus.CONFLICT,)),
)
async def create_draft(request: ApiRequest, key: IdempotencyKey = None) -> Json:
    """Save a set-up, faults and all, and issue its tokens. They stay good when the match starts."""
    sheet = await request.parsed(SetupSheet)
    return await _in_full(request, await request.services.drafts.create(sheet, key))


@get("/drafts", opt=contract(Access.ORGANISER, answer=DraftList))
async def list_drafts(request: ApiRequest) -> Json:
    """The drafts that have yet to start, last edited first, without their set-ups."""
    return json(DraftList([_shown(draft, None) for draft in await request.services.drafts.unstarted()]))


@get(DRAFT, opt=contract(Access.HOLDER, answer=ShownDraft, problems=(HTTPStatus.NOT_FOUND,)))
async def read_draft(request: ApiRequest, draft_id: FromPath[UUID]) -> Json:
    """A draft, for those who are in it. Once it has `started`, its id is the match's."""
    return await _in_full(request, await request.services.drafts.read(str(draft_id), request.caller))


@put(DRAFT, opt=contract(Access.HOLDER, body=SetupSheet, answer=ShownDraft, problems=OFFICIALS_ONLY))
async def edit_draft(
    request: ApiRequest, draft_id: FromPath[UUID], revision: Revision = None, key: IdempotencyKey = None
) -> Json:
    """Replace a draft's set-up. For its referees and the organiser."""
    sheet = await request.decoded(SetupSheet)
    edited = await request.services.drafts.edit(str(draft_id), request.caller, sheet, revision, key)
    return await _in_full(request, edited)


@delete(DRAFT, opt=contract(Access.ORGANISER, problems=OFFICIALS_ONLY))
async def discard_draft(request: ApiRequest, draft_id: FromPath[UUID]) -> None:
    """Throw a draft away, and revoke its tokens."""
    await request.services.drafts.discard(str(draft_id), request.caller)


@post(DRAFT + "/tokens/{holder:str}", opt=contract(Access.HOLDER, answer=Issued, problems=OFFICIALS_ONLY))
async def issue_draft_token(
    request: ApiRequest, draft_id: FromPath[UUID], holder: FromPath[str], key: IdempotencyKey = None
) -> Json:
    """Give a player or referee a new token, which revokes their old one."""
    return json(
        Issued(holder, await request.services.drafts.issue_token(str(draft_id), request.caller, holder, key))
    )


@post(
    f"{DRAFT}/start",
    opt=contract(
        Access.HOLDER, answer=Committed, problems=(*OFFICIALS_ONLY, HTTPStatus.UNPROCESSABLE_ENTITY)
    ),
)
async def start_draft(
    request: ApiRequest, draft_id: FromPath[UUID], revision: Revision = None, key: IdempotencyKey = None
) -> Json:
    """Write event 1. From here on, every name in the set-up is permanent."""
    started = await request.services.drafts.start(str(draft_id), request.caller, revision, key)
    return json(Committed(event_lines(started.events), started.receipt))


def _review(sheet: SetupSheet, language: Language) -> Review:
    setup, faults = make_out(sheet)
    return Review(
        field_problems(faults, language), {u.id: u.cost for u in setup.units}, points_by_player(setup)
    )


async def _in_full(call: ApiRequest, draft: Draft) -> Json:
    if draft.role is Role.PLAYER:
        return json(_shown(draft, None))
    return json(_shown(draft, await call.ration.run(_review, draft.sheet, call.language)))


def _shown(draft: Draft, review: Review | None) -> ShownDraft:
    """With no `review`, in brief."""
    row, sheet = draft.row, draft.sheet
    return ShownDraft(
        id=row.id,
        revision=row.revision,
        started=row.started,
        title=sheet.title,
        scenario=sheet.scenario,
        role=draft.role,
        member=draft.member,
        player=draft.player,
        setup=None if review is None else sheet,
        review=review,
        tokens=draft.tokens,
    )


ROUTES = (
    review_setup,
    create_draft,
    list_drafts,
    read_draft,
    edit_draft,
    discard_draft,
    issue_draft_token,
    start_draft,
)
