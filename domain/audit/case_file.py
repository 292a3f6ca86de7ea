"""The evidence on one event: its declaration, its rolls and rules, the state around it, and the audit."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from domain.audit.commits import audit_commit, taken_on_trust
from domain.audit.fairness import check_dice
from domain.model.events.base import Opening
from domain.model.events.match import Declared, DiceCommitted, Redeclared
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.state import Case, Match
from domain.model.versions import VERSIONS
from domain.record.findings import Aspect, Finding, Note, unchecked, verified
from domain.record.lines import Recorded
from domain.rules.decide import try_out


class CaseFile(Struct, frozen=True):
    """`events` are the declaration that led to event `seq`, and all that followed from it.

    If the dispute quotes a refused declaration, `refusal` is what the rules say to it at that moment.
    """

    seq: int
    dispute: Case | None
    events: Sequence[Recorded]
    before: Match
    after: Match
    findings: list[Finding]
    refusal: Refusal | None

    @property
    def rules(self) -> list[Rule]:
        cited = [getattr(recorded.event, "rule", None) for recorded in self.events]
        cited.append(None if self.refusal is None else self.refusal.rule)
        return list(dict.fromkeys(filter(None, cited)))

    @property
    def rewind_to(self) -> int | None:
        """Where a rewind must go to void the declaration, if there is one that it can."""
        is_declaration = isinstance(self.events[0].event, Declared | Redeclared)
        return self.before.seq if is_declaration and self.before.game.phase is not None else None


def case_file(record: Sequence[Recorded], match_at: Callable[[int], Match], seq: int) -> CaseFile:
    """For a `disputed` event, the file is on the one challenged. `match_at` refuses a `seq` past the end."""
    latest = match_at(max(seq, len(record)))
    dispute = next((case for case in latest.ledger.disputes if case.seq == seq), None)
    seq = seq if dispute is None else dispute.dispute.seq
    entry = _run_around(record, seq, (Opening, Redeclared))
    return CaseFile(
        seq=seq,
        dispute=dispute,
        events=entry,
        before=match_at(max(1, entry[0].seq - 1)),
        after=match_at(entry[-1].seq),
        findings=[
            *_audited(latest, match_at, _run_around(record, seq, (Opening,))),
            *check_dice(_under_one_commitment(record, seq)),
        ],
        refusal=None if dispute is None else _tried_again(match_at(entry[-1].seq), dispute),
    )


def _run_around(record: Sequence[Recorded], seq: int, starts: tuple[type, ...]) -> Sequence[Recorded]:
    first = next(index for index in range(seq - 1, -1, -1) if isinstance(record[index].event, starts))
    ends = (index for index in range(seq, len(record)) if isinstance(record[index].event, starts))
    return record[first : next(ends, len(record))]


def _audited(latest: Match, match_at: Callable[[int], Match], commit: Sequence[Recorded]) -> list[Finding]:
    if latest.rules not in VERSIONS:
        return [unchecked(Aspect.RULES, Note.UNKNOWN_RULES, version=latest.rules)]
    outcome = audit_commit(match_at(commit[0].seq - 1) if commit[0].seq > 1 else None, commit)
    if isinstance(outcome, Finding):
        return [outcome]
    return [verified(Aspect.RULES, Note.COMMIT_HOLDS), *taken_on_trust(latest.setup, commit)]


def _under_one_commitment(record: Sequence[Recorded], seq: int) -> Sequence[Recorded]:
    """That another seed has been revealed says nothing for the dice in this case."""
    renewals = [index for index, r in enumerate(record) if isinstance(r.event, DiceCommitted)][1:]
    first = max((index for index in renewals if index < seq), default=0)
    return record[first : min((index for index in renewals if index >= seq), default=len(record))]


def _tried_again(match: Match, case: Case) -> Refusal | None:
    try:
        if case.dispute.refused is not None:
            try_out(match, case.dispute.refused, case.by)
    except Refusal as refusal:
        return refusal
    return None
