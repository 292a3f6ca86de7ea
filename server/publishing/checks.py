"""Checking the lines that a venue sends as an import would, but going on from what has been checked."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from domain.audit.continuation import audit_continuation
from domain.audit.verify import verify
from domain.model.refusal import TournamentRefusal
from domain.model.state import Match
from domain.record.findings import Finding, unaudited
from domain.record.lines import Recorded, Unreadable, read_line
from domain.record.links import follow_chain
from domain.text.narration import Language, explain_tournament_refusal, terms
from domain.text.narration.proof import tell_finding
from domain.tournament.audit import Evidence, Records, check_event
from domain.tournament.events import RoundPaired, TournamentEvent, read_tournament_line
from domain.tournament.fold import apply, begin
from domain.tournament.outcomes import Outcome
from domain.tournament.state import Tournament
from server.errors import Conflict
from server.publishing.updates import MatchLines, TournamentLines


def checked_match(
    update: MatchLines, before: Match | None, earlier: Sequence[Recorded]
) -> tuple[Match, list[Recorded]]:
    """The match after the update, and its new events."""
    with _reading():
        lines = _chained(update, earlier[-1] if earlier else None)
        events = list(map(read_line, lines))
        outcome = audit_continuation(before, [*earlier, *events]) if before else _verified(lines)
    if isinstance(outcome, Finding):
        raise _refusal(outcome)
    if outcome.id != update.id:
        raise Conflict("These lines are another match's.")
    return outcome, events


def tournament_events(
    update: TournamentLines, earlier: Sequence[Recorded[TournamentEvent]]
) -> list[Recorded[TournamentEvent]]:
    with _reading():
        return list(map(read_tournament_line, _chained(update, earlier[-1] if earlier else None)))


def results_cited(events: Sequence[Recorded[TournamentEvent]]) -> list[Outcome]:
    return [result for each in events if isinstance(each.event, RoundPaired) for result in each.event.results]


def checked_tournament(
    before: Tournament | None,
    events: Sequence[Recorded[TournamentEvent]],
    records: Records,
    borne_out: Collection[Outcome],
) -> Tournament:
    """`records` must bear out all that the events cite, but for the results that are `borne_out` already."""
    evidence = _LaterEvidence(records, borne_out)
    with _reading():
        tournament = before or begin(events[0])
        for recorded in events:
            try:
                check_event(tournament, recorded.event, evidence)
            except TournamentRefusal as refusal:
                why = explain_tournament_refusal(refusal, Language.EN)
                raise Conflict(f"Event {recorded.seq} can't be true. {why}") from None
            tournament = apply(tournament, recorded) if recorded.seq > 1 else tournament
    return tournament


class _LaterEvidence(Evidence):
    """Each round cites every result so far, and only the new ones are worth a replay."""

    def __init__(self, records: Records, borne_out: Collection[Outcome]) -> None:
        super().__init__(records)
        self._borne_out = borne_out

    def bears_out(self, tournament: Tournament, result: Outcome) -> bool:
        return result in self._borne_out or super().bears_out(tournament, result)


def _chained(update: MatchLines | TournamentLines, last: Recorded[object] | None) -> list[bytes]:
    """The canonical lines, if they follow `last` and end where the receipt says."""
    receipt = update.receipt
    chain = follow_chain([*(line.encode() for line in update.lines), receipt.line], last)
    if chain.fault:
        raise _refusal(chain.fault)
    end = (update.id, update.after + len(chain.links), chain.links[-1].hash)
    if (receipt.match, receipt.seq, receipt.hash) != end or not receipt.is_genuine:
        raise Conflict("The receipt is not a genuine one for the last of these lines.")
    return [link.line for link in chain.links]


def _verified(lines: Sequence[bytes]) -> Match | Finding:
    report = verify(lines)
    if fault := next(iter(report.failures), None) or unaudited(report.findings):
        return fault
    assert report.match is not None
    return report.match


def _refusal(finding: Finding) -> Conflict:
    return Conflict(tell_finding(terms(Language.EN), finding).text)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Conflict(f"This version of Flattop can't read these lines: {str(error)[:300]}") from None
