"""Routes for a referee: the entries and rulings that stand, and previews. None records anything."""

from http import HTTPStatus
from itertools import islice
from typing import Annotated

from litestar import get, post
from litestar.params import QueryParameter
from msgspec import Struct
from msgspec.structs import replace

from domain.advice.exchange import Exchange, lay_out
from domain.advice.questions import facts_to_ask
from domain.advice.ruling import moment_to_amend, preview_ruling
from domain.advice.shapes import CheckOdds
from domain.advice.trial import is_waivable, tried
from domain.model.corrections import Correction
from domain.model.declarations import Declaration, Spoken
from domain.model.events.combat import Reaction
from domain.model.refusal import Refusal
from domain.model.rolls import Roll
from domain.model.rulings import Ruling
from domain.model.state import Entry, Match, State, snapshot
from domain.projection.lineage import Lineage
from domain.rules.referee.undo import Undo, start_of_last_entry, undo_last, undo_ruling
from domain.text.narration import Language, Narrator
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.foreseen import ForeseenEvent, foreseen
from server.api.parameters import LAST_SEQ
from server.api.problems import Problem, problem_for
from server.api.request import ApiRequest
from server.errors import NotFound
from server.matches.visibility import View

Limit = Annotated[int, QueryParameter(ge=1, le=5000, description="The most entries to list.")]
Amending = Annotated[int | None, QueryParameter(ge=2, le=LAST_SEQ, description="In place of this entry.")]


class StandingEntry(Struct, omit_defaults=True):
    """It is a `declaration` or a `correction`."""

    seq: int
    by: str
    text: str
    declaration: Declaration | None = None
    correction: Correction | None = None


class EntryList(Struct):
    """Latest first. A rewind to `undo_to` takes back the last entry, and all that came after it.

    A ruling with the fields of `undo` takes back the last thing done, be it an entry or a ruling.
    """

    seq: int
    entries: list[StandingEntry]
    undo_to: int | None
    undo: Undo | None


class PastRuling(Struct):
    """A ruling with the fields of `undo` takes it back."""

    seq: int
    by: str
    reason: str
    voided: bool
    undo: Undo | None


class RulingList(Struct):
    """Latest first."""

    seq: int
    rulings: list[PastRuling]


class ExchangePreview(Struct, omit_defaults=True):
    """Once there is no `next_roll`, the `declarations` can be made in order."""

    seq: int
    legal: bool
    facts: tuple[str, ...]
    refusal: Problem | None = None
    waivable: bool = False
    declarations: list[Declaration] = []
    checks: list[CheckOdds] = []
    reaction: Reaction | None = None
    next_roll: Roll | None = None
    prompt: str | None = None
    events: list[ForeseenEvent] = []


class RulingPreview(Struct, omit_defaults=True):
    """`state` is what the ruling would leave. `removed` and `added` are entries, and `voids` are rulings."""

    seq: int
    legal: bool
    refusal: Problem | None = None
    events: list[ForeseenEvent] = []
    state: State | None = None
    removed: list[StandingEntry] = []
    added: list[StandingEntry] = []
    voids: list[int] = []


@get("/matches/{match_id:uuid}/entries", opt=contract(Access.VIEWER, answer=EntryList))
async def list_entries(request: ApiRequest, limit: Limit = 100) -> Json:
    """The declarations and corrections that the game as it stands was built from."""
    return json(await request.rationed(_entry_list, request.view.match(), limit, request.language))


@get("/matches/{match_id:uuid}/rulings", opt=contract(Access.VIEWER, answer=RulingList))
async def list_rulings(request: ApiRequest) -> Json:
    """Every ruling, with whether it has been voided and whether it can be taken back."""
    return json(await request.rationed(_ruling_list, request.view.match()))


@post(
    "/matches/{match_id:uuid}/exchanges/previews",
    status_code=HTTPStatus.OK,
    opt=contract(Access.OFFICIAL, body=Exchange, answer=ExchangePreview),
)
async def preview_exchange(request: ApiRequest, amending: Amending = None) -> Json:
    """Lays out an attack, its reactions and their dice as the declarations to make. No die is drawn."""
    return await request.rationed(_previewed_exchange, request, await request.parsed(Exchange), amending)


@post(
    "/matches/{match_id:uuid}/rulings/previews",
    status_code=HTTPStatus.OK,
    opt=contract(Access.OFFICIAL, body=Ruling, answer=RulingPreview),
)
async def try_ruling(request: ApiRequest) -> Json:
    """What a ruling would do, or why it is refused. No die is drawn, and no seed revealed."""
    return await request.rationed(_previewed_ruling, request, await request.parsed(Ruling))


def _previewed_exchange(request: ApiRequest, exchange: Exchange, amending: int | None) -> Json:
    by = _referee(request.view)
    match = request.view.match() if amending is None else moment_to_amend(request.view.match(), amending)
    if match is None:
        raise NotFound(f"Event {amending} is not an entry that stands.")
    seq = match.seq if amending is None else amending - 1
    now = request.view.time.at if amending is None else match.at
    facts = facts_to_ask(match, exchange.declaration, by)
    try:
        layout = lay_out(match, exchange, by, now, alone=amending is not None)
    except Refusal as refusal:
        bare = replace(exchange.declaration, dice=())
        waivable = isinstance(tried(match, bare, by), Refusal) and is_waivable(match, bare, refusal)
        return json(ExchangePreview(seq, False, facts, problem_for(request, refusal), waivable))
    narrator, roll = Narrator(match, request.language), layout.next_roll
    return json(
        ExchangePreview(
            seq=seq,
            legal=True,
            facts=facts,
            declarations=layout.declarations,
            checks=layout.checks,
            reaction=layout.reaction,
            next_roll=roll,
            prompt=None if roll is None else narrator.roll_needed(roll),
            events=foreseen(layout.events, narrator),
        )
    )


def _previewed_ruling(request: ApiRequest, ruling: Ruling) -> Json:
    match, now = request.view.match(), request.view.time_of(ruling)
    try:
        ruled = preview_ruling(match, ruling, _referee(request.view), now)
    except Refusal as refusal:
        return json(RulingPreview(match.seq, False, problem_for(request, refusal)))
    narrator = Narrator(ruled.match, request.language)
    return json(
        RulingPreview(
            seq=match.seq,
            legal=True,
            events=foreseen(ruled.events, narrator),
            state=snapshot(ruled.match),
            removed=[_listed(entry, narrator) for entry in ruled.removed],
            added=[_listed(entry, narrator) for entry in ruled.added],
            voids=ruled.voids,
        )
    )


def _entry_list(match: Match, limit: int, language: Language) -> EntryList:
    narrator, last = Narrator(match, language), start_of_last_entry(match)
    entries = [_listed(entry, narrator) for entry in islice(match.entries(), limit)]
    return EntryList(match.seq, entries, None if last is None else last.seq - 1, undo_last(Lineage(match)))


def _ruling_list(match: Match) -> RulingList:
    lineage = Lineage(match)
    rulings = [
        PastRuling(
            note.seq, note.by, note.reason, note.seq in lineage.voided_rulings, undo_ruling(lineage, note.seq)
        )
        for note in reversed(match.ledger.rulings)
    ]
    return RulingList(match.seq, rulings)


def _referee(view: View) -> str:
    """The organiser is no member of a match, and is answered as its first referee would be."""
    return view.member or next(iter(view.match().ledger.referees))


def _listed(entry: Entry, narrator: Narrator) -> StandingEntry:
    if isinstance(entry.act, Spoken):
        return StandingEntry(entry.seq, entry.author, narrator.declaration(entry.act), declaration=entry.act)
    return StandingEntry(entry.seq, entry.author, narrator.correction(entry.act), correction=entry.act)


ROUTES = (list_entries, list_rulings, preview_exchange, try_ruling)
