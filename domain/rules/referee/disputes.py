"""The hearing of a dispute: raising it, answering it, settling it, and appealing against the ruling."""

from collections.abc import Sequence
from typing import Final

from domain.model.causes import Cause
from domain.model.events.match import Disputed, DisputeSettled, StatementMade
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import Dispute, Ruling, Statement, Verdict
from domain.model.state import Case, Ledger, StatementNote
from domain.rules.authorship import enter, has_used_up, signing_key
from domain.rules.declare import require_participant
from domain.rules.play import Play

MOST_OPEN_DISPUTES: Final = 10
"""For each author and key in a match, so that nobody can bury the referee."""
MOST_STATEMENTS: Final = 5
"""For each author and key, on one dispute."""


def raise_dispute(play: Play, dispute: Dispute) -> None:
    """dispute.raise"""
    require_participant(play)
    if dispute.seq > play.match.seq:
        raise Refusal(Rule.DISPUTE_RAISE, Cause.NO_SUCH_EVENT, seq=dispute.seq)
    if dispute.appeal:
        _require_appealable(play, dispute.seq)
    if _has_used_up(play, play.ledger.open_disputes, MOST_OPEN_DISPUTES):
        raise Refusal(Rule.DISPUTE_RAISE, Cause.TOO_MANY_DISPUTES, most=MOST_OPEN_DISPUTES)
    enter(play, Disputed(dispute))


def make_statement(play: Play, statement: Statement) -> None:
    """dispute.answer"""
    require_participant(play)
    _open_case(play, statement.dispute, Rule.DISPUTE_ANSWER)
    earlier = [note for note in play.ledger.statements if note.statement.dispute == statement.dispute]
    if _has_used_up(play, earlier, MOST_STATEMENTS):
        raise Refusal(Rule.DISPUTE_ANSWER, Cause.TOO_MANY_STATEMENTS, most=MOST_STATEMENTS)
    enter(play, StatementMade(statement))


def _has_used_up(play: Play, pleas: Sequence[Case | StatementNote], most: int) -> bool:
    keys = [plea.key for plea in pleas if plea.by == play.by]
    return has_used_up(keys, signing_key(play), play.ledger.keys.get(play.by), most)


def settle_dispute(play: Play, ruling: Ruling) -> None:
    """ruling.dispute"""
    if ruling.dispute is None:
        if ruling.verdict is not None:
            raise Refusal(Rule.RULING_DISPUTE, Cause.VERDICT_WITHOUT_DISPUTE)
        return
    case = _open_case(play, ruling.dispute, Rule.RULING_DISPUTE)
    require_may_decide(play, case)
    play.emit(DisputeSettled(case.seq, verdict_of(ruling)))


def verdict_of(ruling: Ruling) -> Verdict:
    grants_something = ruling.changes_the_game or ruling.accept_key or ruling.renew_dice or ruling.set_clock
    return ruling.verdict or (Verdict.UPHELD if grants_something else Verdict.DISMISSED)


def _open_case(play: Play, seq: int, rule: Rule) -> Case:
    case = next((case for case in play.ledger.disputes if case.seq == seq), None)
    if case is None:
        raise Refusal(rule, Cause.NO_SUCH_DISPUTE, seq=seq)
    if case.verdict is not None:
        raise Refusal(rule, Cause.ALREADY_SETTLED, seq=seq)
    return case


def _require_appealable(play: Play, seq: int) -> None:
    ledger = play.ledger
    if not any(note.seq == seq for note in ledger.rulings):
        raise Refusal(Rule.DISPUTE_APPEAL, Cause.NOT_A_RULING, seq=seq)
    if any(case.dispute.appeal and case.ruling == seq for case in ledger.disputes):
        raise Refusal(Rule.DISPUTE_APPEAL, Cause.APPEAL_IS_FINAL, seq=seq)
    appellants = [
        (case.by, case.key) for case in ledger.disputes if case.dispute.appeal and case.dispute.seq == seq
    ]
    if (play.by, signing_key(play)) in appellants:
        raise Refusal(Rule.DISPUTE_APPEAL, Cause.ALREADY_APPEALED, seq=seq)


def deciders(ledger: Ledger, case: Case) -> list[str]:
    """dispute.appeal: the referees who may settle a case."""
    if not case.dispute.appeal:
        return list(ledger.referees)
    ruled = [note.by for note in ledger.rulings if note.seq == case.dispute.seq]
    others = [referee for referee in ledger.referees.values() if referee.id not in ruled]
    # Or its author could appoint a friend to hear it.
    others = [each for each in others if ledger.appointed.get(each.id, 0) < case.dispute.seq] or others
    return [referee.id for referee in [each for each in others if each.head] or others] or ruled


def require_may_decide(play: Play, case: Case) -> None:
    if play.by not in (people := deciders(play.ledger, case)):
        raise Refusal(Rule.DISPUTE_APPEAL, Cause.APPEAL_NOT_YOURS, people=" ".join(people))
