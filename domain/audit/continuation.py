"""Auditing the next commits of a match whose earlier ones have been verified, without going over those."""

from collections.abc import Sequence

from domain.audit.authors import is_what_was_signed
from domain.audit.commits import audit_commit, commits_of, provenance_of
from domain.audit.fairness import check_dice
from domain.model.events.match import DiceCommitted
from domain.model.state import Match
from domain.record.findings import Aspect, Finding, Note, Status, failed
from domain.record.lines import Recorded


def audit_continuation(before: Match, record: Sequence[Recorded]) -> Match | Finding:
    """`record` is whole, and its chain holds. It is taken on trust as far as `before`."""
    match = before
    for commit in commits_of(record[before.seq :]):
        outcome, opening = audit_commit(match, commit), commit[0]
        if isinstance(outcome, Finding):
            return outcome
        signed = provenance_of(commit).signed
        if signed and not is_what_was_signed(opening, signed, match.id, record):
            return failed(Aspect.AUTHORS, Note.ENTRY_FORGED, opening.seq, author=opening.by)
        match = outcome
    findings = check_dice(_still_open(record, before.seq), joint=False)
    return next((finding for finding in findings if finding.status is Status.FAILED), match)


def _still_open(record: Sequence[Recorded], trusted: int) -> list[Recorded]:
    """All from the last trusted commitment on. The earlier ones matter only in that none may come again."""
    commitments = [recorded for recorded in record[:trusted] if type(recorded.event) is DiceCommitted]
    return [*commitments, *record[commitments[-1].seq if commitments else trusted :]]
