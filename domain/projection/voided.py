"""Which events a rewind, or an abandoned roll, has voided. This is derived, and never stored."""

from bisect import bisect_right
from operator import attrgetter

from domain.model.events import authorship
from domain.model.events import match as events
from domain.model.state import Ledger
from domain.record.lines import Recorded

_NEVER_VOIDED = frozenset(
    {
        authorship.KeyAccepted,
        authorship.KeyClaimed,
        authorship.KeyVouched,
        authorship.LinkUsed,
        authorship.Signed,
        authorship.SignerDiffers,
        events.ClockSet,
        events.ClockStarted,
        events.ClockStopped,
        events.DiceCommitted,
        events.DiceRevealed,
        events.Disputed,
        events.DisputeReopened,
        events.DisputeSettled,
        events.GapLeftOut,
        events.LimitsExtended,
        events.LimitsRestored,
        events.MatchAdopted,
        events.MatchResumed,
        events.PlayContinued,
        events.PlayPaused,
        events.RefereeAppointed,
        events.RollAbandoned,
        events.RollAwaited,
        events.Ruled,
        events.RulingRestored,
        events.RulingTakenBack,
        events.ShareGiven,
        events.ShareSealed,
        events.SideReadied,
        events.StatementMade,
        events.TimeCalled,
        events.TimersSet,
    }
)


def voided_spans(ledger: Ledger) -> list[range]:
    """The runs of `seq` that the game as it stands has skipped, earliest first."""
    spans: list[range] = []
    for rewind in reversed(ledger.rewinds):
        # A rewind that lies in a skipped run has itself been undone.
        if not spans or rewind.seq < spans[-1].start:
            spans.append(range(rewind.to + 1, rewind.seq))
    spans += [range(seq, seq + 1) for seq in ledger.abandoned if not any(seq in span for span in spans)]
    return sorted(spans, key=lambda span: span.start)


def is_voided(recorded: Recorded, spans: list[range]) -> bool:
    """Events of the ledger stand even within a skipped run. `spans` are in order, and don't overlap."""
    begun = bisect_right(spans, recorded.seq, key=attrgetter("start"))
    return begun > 0 and recorded.seq in spans[begun - 1] and type(recorded.event) not in _NEVER_VOIDED
