"""Setting the game back, with or without those who have come and gone since (ruling.rewind)."""

from domain.model.causes import Cause
from domain.model.corrections import AddUnit, RosterChange
from domain.model.events.match import Rewound
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import Ruling, Verdict
from domain.model.state import Entry
from domain.projection.lineage import Lineage
from domain.rules.play import Play
from domain.rules.referee.disputes import require_may_decide
from domain.rules.referee.reentry import Reentry, require_among

_RULE = Rule.RULING_REWIND


def rewind(play: Play, seq: int, ruling: Ruling) -> None:
    """A start can't be taken back, but a forfeit that came before it can."""
    checkpoint = play.match.checkpoint_at(seq)
    if checkpoint is None:
        raise Refusal(_RULE, Cause.NOT_A_COMMIT_END, seq=seq)
    if checkpoint.is_awaited:
        raise Refusal(_RULE, Cause.ROLL_WAS_AWAITED, seq=seq)
    if checkpoint.game.phase is None and play.game.phase is not None:
        raise Refusal(_RULE, Cause.BEFORE_THE_START, seq=seq)
    for case in play.ledger.disputes:
        if case.verdict is Verdict.UPHELD and seq < (case.ruling or 0):
            require_may_decide(play, case)
    before = play.match
    play.emit(Rewound(seq))
    if ruling.keep_roster:
        lineage = Lineage(before)
        kept = [
            step
            for step in lineage.difference(before.step, checkpoint.step).removed
            if isinstance(step, Entry) and isinstance(step.act, RosterChange | AddUnit)
        ]
        require_among(_RULE, kept, ruling.drop)
        Reentry(play, lineage, _RULE, ruling.drop).enter(kept)
