"""The evidence on one event: its declaration, its rolls and rules, the state around it, and the audit."""

from collections.abc import Callable, Sequence
from itertools import islice, takewhile

from msgspec import Struct

from domain.audit.authors import Signers, check_author_of
from domain.audit.commits import audit_commit, taken_on_trust
from domain.audit.fairness import check_dice
from domain.audit.joint_dice import doubts_about_dice
from domain.model.declarations import FireMissile
from domain.model.events.base import Opening
from domain.model.events.match import Declared, DiceCommitted, Redeclared, RollAwaited, ShareGiven
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.sheet import DiceKind
from domain.model.state import Case, Match, Step, steps_back_from
from domain.model.versions import VERSIONS
from domain.projection.lineage import Lineage, declaration_in
from domain.record.findings import Aspect, Finding, Note, unchecked, verified
from domain.record.lines import Recorded
from domain.record.links import follow_chain
from domain.record.receipt import Receipt
from domain.record.signatures import fault_against
from domain.rules.decide import try_out
from domain.rules.referee.undo import Undo, is_reaction, start_of_exchange, undo_ruling, undo_step


class CaseFile(Struct, frozen=True):
    """`events` are the declaration that led to event `seq`, and all that followed from it.

    A reaction comes with the attack that it answers, and a missile with the answers that roll it.
    `rewind_to` is just before the one declaration, and `undo` takes back all that the file is on.
    If the dispute quotes a refused declaration, `refusal` is what the rules say to it at that moment.
    """

    seq: int
    dispute: Case | None
    events: Sequence[Recorded]
    before: Match
    after: Match
    findings: list[Finding]
    refusal: Refusal | None
    rewind_to: int | None
    undo: Undo | None

    @property
    def rules(self) -> list[Rule]:
        cited = [getattr(recorded.event, "rule", None) for recorded in self.events]
        cited.append(None if self.refusal is None else self.refusal.rule)
        return list(dict.fromkeys(filter(None, cited)))


def case_file(
    record: Sequence[Recorded],
    match_at: Callable[[int], Match],
    seq: int,
    signers: Signers | None = None,
    receipts: Sequence[Receipt] = (),
) -> CaseFile:
    """For a `disputed` event, the file is on the one challenged. `match_at` refuses a `seq` past the end."""
    latest = match_at(max(seq, len(record)))
    dispute = next((case for case in latest.ledger.disputes if case.seq == seq), None)
    seq = seq if dispute is None else dispute.dispute.seq
    challenged = _run_around(record, seq, (Opening, Redeclared))
    # A joint roll comes with the second share, but belongs to the declaration that waited for it.
    declared = next((r.event.declared for r in challenged if isinstance(r.event, ShareGiven)), seq)
    entry = _run_around(record, declared, (Opening, Redeclared))
    lineage, start = Lineage(latest), entry[0].seq
    step = lineage.steps.get(start) if isinstance(entry[0].event, Declared | Redeclared) else None
    starts = [start] if step is None else [each.seq for each in _exchange(lineage, step)]
    starts = [each for start in starts for each in (start, *_shares_for(record, start))]
    authored = {_run_around(record, each, (Opening,))[0].seq for each in [*starts, seq]}
    events = [recorded for each in starts for recorded in _run_around(record, each, (Opening, Redeclared))]
    return CaseFile(
        seq=seq,
        dispute=dispute,
        events=events,
        before=match_at(max(1, events[0].seq - 1)),
        after=match_at(events[-1].seq),
        findings=[
            # Signatures and receipts vouch only for hashes.
            *filter(None, [follow_chain([recorded.line for recorded in record]).fault]),
            *_audited(latest, match_at, record, starts),
            *_dice_of(latest, record, seq, events),
            # These bear on every case, as it may be this very declaration that was tried before.
            *doubts_about_dice(latest.setup, record),
            *check_author_of(latest, record, authored, dispute, signers or {}),
            *_against_receipts(latest, record, receipts),
        ],
        rewind_to=start - 1 if step and match_at(start - 1).game.phase is not None else None,
        undo=_undo(lineage, seq, step),
        refusal=None if dispute is None else _tried_again(match_at(challenged[-1].seq), dispute),
    )


def _shares_for(record: Sequence[Recorded], seq: int) -> list[int]:
    """Where each share of a joint roll was declared, if the entry at `seq` waited for one."""
    if not any(isinstance(r.event, RollAwaited) for r in _run_around(record, seq, (Opening, Redeclared))):
        return []
    wait = takewhile(
        lambda recorded: not isinstance(recorded.event, DiceCommitted), islice(record, seq, None)
    )
    return [_run_around(record, r.seq, (Opening,))[0].seq for r in wait if isinstance(r.event, ShareGiven)]


def _dice_of(match: Match, record: Sequence[Recorded], seq: int, events: Sequence[Recorded]) -> list[Finding]:
    if match.setup.dice is not DiceKind.JOINT:
        return check_dice(_under_one_commitment(record, seq), joint=False)
    waits = [recorded.seq for recorded in events if isinstance(recorded.event, RollAwaited)]
    runs = [recorded for wait in waits for recorded in _under_one_commitment(record, wait)]
    return check_dice(runs, joint=True) if waits else []


def _against_receipts(match: Match, record: Sequence[Recorded], receipts: Sequence[Receipt]) -> list[Finding]:
    if fault := next(filter(None, (fault_against(receipt, match.id, record) for receipt in receipts)), None):
        return [fault]
    through = max((receipt.seq for receipt in receipts), default=None)
    return [verified(Aspect.SIGNATURE, Note.RECEIPTS_HOLD, through=through)] if through else []


def _exchange(lineage: Lineage, step: Step) -> list[Step]:
    """From the attack to `step`, and for a missile on to its answers."""
    start, last = start_of_exchange(step), step
    if isinstance(declaration_in(start), FireMissile):
        # It may have been answered more than once, with a rewind between. The latest answer is the one.
        answers = (each for each in lineage.steps.values() if each.seq > step.seq and is_reaction(each))
        last = max((each for each in answers if _follows_on(each, step)), key=lambda s: s.seq, default=step)
    return [each for each in _back_to(start, last) if each is start or is_reaction(each)][::-1]


def _follows_on(reaction: Step, step: Step) -> bool:
    return any(each.seq == step.seq for each in _back_to(start_of_exchange(reaction), reaction))


def _back_to(start: Step, last: Step) -> list[Step]:
    return list(takewhile(lambda each: each.seq >= start.seq, steps_back_from(last)))


def _undo(lineage: Lineage, seq: int, declaration: Step | None) -> Undo | None:
    """A correction or a result is its own ruling's, even where a later one has entered it again."""
    if step := lineage.steps.get(seq, declaration):
        return undo_step(lineage, step)
    in_a_commit = lineage.commits and seq >= lineage.commits[0].seq
    return undo_ruling(lineage, lineage.commit_of(seq).seq) if in_a_commit else None


def _run_around(record: Sequence[Recorded], seq: int, starts: tuple[type, ...]) -> Sequence[Recorded]:
    first = next(index for index in range(seq - 1, -1, -1) if isinstance(record[index].event, starts))
    ends = (index for index in range(seq, len(record)) if isinstance(record[index].event, starts))
    return record[first : next(ends, len(record))]


def _audited(
    latest: Match, match_at: Callable[[int], Match], record: Sequence[Recorded], seqs: list[int]
) -> list[Finding]:
    """Every commit that has one of these events."""
    if latest.rules not in VERSIONS:
        return [unchecked(Aspect.RULES, Note.UNKNOWN_RULES, version=latest.rules)]
    commits = {run[0].seq: run for run in (_run_around(record, seq, (Opening,)) for seq in seqs)}
    for first, commit in commits.items():
        outcome = audit_commit(match_at(first - 1) if first > 1 else None, commit)
        if isinstance(outcome, Finding):
            return [outcome]
    audited = [recorded for commit in commits.values() for recorded in commit]
    return [verified(Aspect.RULES, Note.COMMIT_HOLDS), *taken_on_trust(latest.setup, audited)]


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
