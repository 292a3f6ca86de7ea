"""Routes that help to settle a dispute: the case file on an event, and the luck report."""

from typing import Annotated

import msgspec
from litestar import get
from litestar.params import PathParameter, QueryParameter
from msgspec import Struct
from msgspec.structs import asdict

from domain.audit.authors import Signers
from domain.audit.case_file import case_file
from domain.audit.luck import Luck, Rarity, luck_of
from domain.model.rule_ids import Rule
from domain.model.state import Case, State, snapshot
from domain.record.receipt import Receipt
from domain.rules.referee.disputes import deciders
from domain.rules.referee.undo import Undo
from domain.text.narration import Language, Line, Narrator, terms
from domain.text.narration.proof import ToldFinding, tell_finding, tell_luck
from domain.text.rulebook import Article, rulebook
from server.api.answers import EventLine, Json, event_lines, json
from server.api.contract import Access, contract
from server.api.parameters import LAST_SEQ
from server.api.request import ApiRequest
from server.errors import Malformed
from server.files.signers import read_signers
from server.matches.visibility import View

SignerClaims = Annotated[
    list[str] | None,
    QueryParameter(max_items=60, description="`ID=KEY`: a key that you know to be that author's."),
]
HeldReceipts = Annotated[
    list[str] | None,
    QueryParameter(max_items=20, description="A receipt, as JSON, to hold the record against."),
]


class Retrial(Struct):
    """The declaration that a dispute says was refused. With no `rule`, the rules allow it at that moment."""

    declaration: str
    rule: Rule | None
    refusal: str | None


class ToldCase(Struct):
    """`events` and their `narration` are the command that led to event `seq`. `rewind_to` would void it.

    A reaction comes with its attack. A ruling with the fields of `undo` takes back both, if they still stand.
    `deciders` are the referees who may settle the `dispute`.
    """

    seq: int
    dispute: Case | None
    events: list[EventLine]
    narration: list[Line]
    rules: list[Article]
    before: State
    after: State
    audit: list[ToldFinding]
    refused: Retrial | None
    rewind_to: int | None
    undo: Undo | None
    deciders: list[str]


class ToldLuck(Luck, frozen=True):
    verdict: Rarity
    text: str


class LuckReport(Struct):
    sides: list[ToldLuck]
    text: str


@get("/matches/{match_id:uuid}/cases/{seq:int}", opt=contract(Access.VIEWER, answer=ToldCase))
async def read_case(
    request: ApiRequest,
    seq: Annotated[int, PathParameter(ge=1, le=LAST_SEQ)],
    signer: SignerClaims = None,
    receipt: HeldReceipts = None,
) -> Json:
    """The case file on an event. For a `disputed` event, it is on the event that is challenged."""
    try:
        signers = read_signers(signer or ())
        receipts = [msgspec.json.decode(text, type=Receipt) for text in receipt or ()]
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"A signer or a receipt can't be read: {error}") from None
    return json(await request.rationed(_told_case, request.view, seq, request.language, signers, receipts))


@get("/matches/{match_id:uuid}/luck", opt=contract(Access.VIEWER, answer=LuckReport))
async def read_luck(request: ApiRequest) -> Json:
    """Each side's faces and successes, against what fair dice would give."""
    return json(await request.rationed(_told_luck, request.view, request.language))


def _told_luck(view: View, language: Language) -> LuckReport:
    match, words = view.match(), terms(language)
    sides = [
        ToldLuck(**asdict(luck), verdict=luck.rarity, text=tell_luck(words, luck))
        for luck in luck_of(match, view.events())
    ]
    return LuckReport(sides, words.say(f"luck.{match.setup.dice}"))


def _told_case(
    view: View, seq: int, language: Language, signers: Signers, receipts: list[Receipt]
) -> ToldCase:
    file = case_file(view.events(), view.match, seq, signers, receipts)
    narrator, refused = Narrator(view.match(), language), None
    if file.dispute is not None and (quoted := file.dispute.dispute.refused) is not None:
        refusal = file.refusal
        told = (None, None) if refusal is None else (refusal.rule, narrator.refusal(refusal))
        refused = Retrial(narrator.declaration(quoted), *told)
    return ToldCase(
        seq=file.seq,
        dispute=file.dispute,
        events=event_lines(file.events),
        narration=narrator.lines(file.events),
        rules=[rulebook(language, file.after.rules)[rule] for rule in file.rules],
        before=snapshot(file.before),
        after=snapshot(file.after),
        audit=[tell_finding(narrator.terms, finding, view.match()) for finding in file.findings],
        refused=refused,
        rewind_to=file.rewind_to,
        undo=file.undo,
        deciders=deciders(view.match().ledger, file.dispute) if file.dispute else [],
    )


ROUTES = (read_case, read_luck)
