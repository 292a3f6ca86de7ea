"""Routes that say what can be declared, and what would come of it. Neither records anything."""

from http import HTTPStatus
from typing import Annotated

from litestar import get, post
from litestar.params import QueryParameter
from msgspec import Raw, Struct

from domain.advice.preview import Forecast, preview
from domain.advice.shapes import CheckOdds, MoveForecast, Option, SailForecast
from domain.advice.trial import is_waivable
from domain.model.declarations import Declaration
from domain.model.events.combat import Reaction
from domain.model.refusal import Refusal
from domain.model.rolls import Roll
from domain.model.spot import SpotModifiers
from domain.model.state import Match
from domain.rules.turn.clock import as_of
from domain.text.narration import Language, Narrator
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.foreseen import ForeseenEvent, foreseen
from server.api.parameters import At
from server.api.problems import Problem, problem_for
from server.api.request import ApiRequest, from_json
from server.errors import NotFound
from server.jobs.options import Question, listed
from server.matches.visibility import View

By = Annotated[str | None, QueryParameter(max_length=40, description="As this player or referee.")]
About = Annotated[str | None, QueryParameter(max_length=40, description="Only for this unit or carrier.")]
Brief = Annotated[bool, QueryParameter(description="Leave out ground, courses and aims.")]
Spots = Annotated[str, QueryParameter(description="A referee's modifiers for the odds, as a JSON list.")]


class OptionList(Struct):
    seq: int
    by: str | None
    options: list[Option]


class Preview(Struct, omit_defaults=True):
    """`next_roll`, its `prompt`, `complete` and `events` are for real dice only."""

    seq: int
    legal: bool
    refusal: Problem | None = None
    waivable: bool = False
    checks: tuple[CheckOdds, ...] = ()
    move: MoveForecast | None = None
    sail: SailForecast | None = None
    launch: ForeseenEvent | None = None
    reaction: Reaction | None = None
    next_roll: Roll | None = None
    prompt: str | None = None
    complete: bool = False
    events: list[ForeseenEvent] = []


@get("/matches/{match_id:uuid}/options", opt=contract(Access.VIEWER, answer=OptionList))
async def list_options(
    request: ApiRequest,
    unit: About = None,
    by: By = None,
    at: At = None,
    brief: Brief = False,
    modifiers: Spots = "[]",
) -> Json:
    """The declarations that are legal now, with their odds and the ground that they can reach."""
    spots = from_json(modifiers, SpotModifiers, "`modifiers`")
    match = request.view.match() if at is None else await request.rationed(_moment, request.view, at)
    by = _author(request.view, match, by)
    if unit not in (None, *match.game.units, *(carrier.id for carrier in match.game.carriers.values())):
        raise NotFound(f"This match has no unit or carrier {unit!r}.")
    if by is None:
        return json(OptionList(match.seq, by, []))
    asked = Question.about(
        as_of(match, _time_of(request, at, match)), by, unit, brief, request.language, spots
    )
    return json({"seq": match.seq, "by": by, "options": Raw(await request.job(listed, asked))})


@post(
    "/matches/{match_id:uuid}/previews",
    status_code=HTTPStatus.OK,
    opt=contract(Access.VIEWER, body=Declaration, answer=Preview),
)
async def preview_declaration(request: ApiRequest, by: By = None, at: At = None) -> Json:
    """What a declaration needs and would come to, or the rule that forbids it. No die is drawn."""
    return await request.rationed(_previewed, request, at, by, await request.parsed(Declaration))


def _previewed(request: ApiRequest, at: int | None, by: str | None, declaration: Declaration) -> Json:
    match = _moment(request.view, at)
    author = _author(request.view, match, by) or next(iter(match.ledger.referees))
    now = _time_of(request, at, match)
    try:
        return json(_told(preview(match, declaration, author, now), match, request.language))
    except Refusal as refusal:
        waivable = is_waivable(match, declaration, refusal)
        return json(Preview(match.seq, False, problem_for(request, refusal), waivable))


def _moment(view: View, at: int | None) -> Match:
    """Nothing can be declared in the middle of a commit, so `at` stands for the end of its own."""
    return view.match(at if at is None or at > view.seq else view.end_of_commit(at))


def _time_of(request: ApiRequest, at: int | None, match: Match) -> str:
    """The past is advised on at its own time, as is what a delayed spectator sees."""
    is_now = at is None and not request.view.delay_s
    return request.view.time.at if is_now else match.at


def _author(view: View, match: Match, by: str | None) -> str | None:
    if by not in (None, *match.game.players, *match.ledger.referees):
        raise NotFound(f"This match has no player or referee {by!r}.")
    return by or view.member


def _told(forecast: Forecast, match: Match, language: Language) -> Preview:
    narrator, roll = Narrator(match, language), forecast.next_roll
    return Preview(
        seq=match.seq,
        legal=True,
        checks=forecast.checks,
        move=forecast.move,
        sail=forecast.sail,
        launch=foreseen([forecast.launch], narrator)[0] if forecast.launch else None,
        reaction=forecast.reaction,
        next_roll=roll,
        prompt=None if roll is None else narrator.roll_needed(roll),
        complete=forecast.complete,
        events=foreseen(forecast.events, narrator),
    )


ROUTES = (list_options, preview_declaration)
