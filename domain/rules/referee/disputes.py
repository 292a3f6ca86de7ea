"""Raising a dispute (dispute.raise), and settling one (ruling.dispute)."""

from typing import Final

from domain.model.causes import Cause
from domain.model.events.match import Disputed, DisputeSettled
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import Dispute, Ruling, Verdict
from domain.rules.declare import require_participant
from domain.rules.play import Play

MOST_OPEN_DISPUTES: Final = 10
"""For each author in a match, so that nobody can bury the referee."""


def raise_dispute(play: Play, dispute: Dispute) -> None:
    require_participant(play)
    if dispute.seq > play.match.seq:
        raise Refusal(Rule.DISPUTE_RAISE, Cause.NO_SUCH_EVENT, seq=dispute.seq)
    if sum(case.by == play.by for case in play.ledger.open_disputes) >= MOST_OPEN_DISPUTES:
        raise Refusal(Rule.DISPUTE_RAISE, Cause.TOO_MANY_DISPUTES, most=MOST_OPEN_DISPUTES)
    play.emit(Disputed(dispute))


def settle_dispute(play: Play, ruling: Ruling) -> None:
    if ruling.dispute is None:
        if ruling.verdict is not None:
            raise Refusal(Rule.RULING_DISPUTE, Cause.VERDICT_WITHOUT_DISPUTE)
        return
    case = next((case for case in play.ledger.disputes if case.seq == ruling.dispute), None)
    if case is None:
        raise Refusal(Rule.RULING_DISPUTE, Cause.NO_SUCH_DISPUTE, seq=ruling.dispute)
    if case.verdict is not None:
        raise Refusal(Rule.RULING_DISPUTE, Cause.ALREADY_SETTLED, seq=ruling.dispute)
    play.emit(DisputeSettled(case.seq, verdict_of(ruling)))


def verdict_of(ruling: Ruling) -> Verdict:
    changes_the_game = any((ruling.goes_back, ruling.corrections, ruling.result))
    return ruling.verdict or (Verdict.UPHELD if changes_the_game else Verdict.DISMISSED)
