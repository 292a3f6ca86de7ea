"""Events of the match as a whole: its commands, dice, phases, clock and result."""

from msgspec import Struct

from domain.model.corrections import Correction
from domain.model.deadlines import Duty, TimeLeft
from domain.model.declarations import Declaration
from domain.model.events.base import Event, Opening
from domain.model.rolls import Modifiers
from domain.model.rule_ids import Rule
from domain.model.rulings import Adopt, Dispute, Resume, Ruling, Statement, Verdict
from domain.model.setup.sheet import Setup
from domain.model.setup.units import Referee
from domain.model.spot import SpotModifier
from domain.model.vocabulary import PhaseKind, Side


class MatchCreated(Opening, frozen=True):
    match: str
    format: int
    rules: int
    setup: Setup

    def command(self) -> None:
        return None


class Declared(Opening, frozen=True):
    declaration: Declaration

    def command(self) -> Declaration:
        return self.declaration


class Disputed(Opening, frozen=True):
    dispute: Dispute

    def command(self) -> Dispute:
        return self.dispute


class StatementMade(Opening, frozen=True):
    statement: Statement

    def command(self) -> Statement:
        return self.statement


class Ruled(Opening, frozen=True):
    ruling: Ruling

    def command(self) -> Ruling:
        return self.ruling


class MatchResumed(Opening, frozen=True):
    def command(self) -> Resume:
        return Resume()


class MatchAdopted(Opening, frozen=True):
    origin: str

    def command(self) -> Adopt:
        return Adopt(self.origin)


class DiceCommitted(Event, frozen=True):
    """`after_roll` is the renewal that follows a joint roll. The captains' next shares stay sealed."""

    commitment: str
    after_roll: bool = False


class SideReadied(Event, frozen=True):
    side: Side
    nonce: str


class ShareSealed(Event, frozen=True):
    side: Side
    next: str


class RollAwaited(Event, frozen=True):
    """The declaration at `declared` is legal, and does nothing until both captains give their shares."""

    declared: int


class ShareGiven(Event, frozen=True):
    """`declared` is the `seq` of the declaration that waits for it."""

    declared: int
    side: Side
    share: str
    next: str


class RollAbandoned(Event, frozen=True):
    """The declaration at `declared` is voided without its roll."""

    declared: int
    unanswered: tuple[Side, ...]


class DiceRevealed(Event, frozen=True):
    seed: str


class DiceRolled(Event, frozen=True):
    """A check also has its `target`, the `modifiers` that add up to it, and whether it was a `success`."""

    faces: tuple[int, ...]
    rule: Rule
    side: Side
    unit: str | None = None
    target: int | None = None
    modifiers: Modifiers = ()
    success: bool | None = None


class DiceKept(DiceRolled, frozen=True):
    """A roll of server dice that is entered again. It has the faces that were drawn, and draws none."""


class FirstSideChosen(Event, frozen=True):
    side: Side


class PhaseStarted(Event, frozen=True):
    """`number` counts the phases of the whole match, from 1."""

    number: int
    turn: int
    side: Side
    kind: PhaseKind


class LastTurnEnded(Event, frozen=True):
    """The turn that decides the match is over. Any other turn ends as the next one's first phase starts."""


class PlayerFinished(Event, frozen=True):
    player: str


class Result(Struct, frozen=True, gc=False):
    winner: Side | None
    rule: Rule

    @property
    def is_forfeit(self) -> bool:
        return self.rule in (Rule.RULING_FORFEIT, Rule.DEADLINE_CLAIM)


class MatchEnded(Event, frozen=True):
    winner: Side | None
    rule: Rule
    replaces: int | None = None


class MatchReopened(Event, frozen=True):
    pass


class ClockStarted(Event, frozen=True):
    pass


class ClockStopped(Event, frozen=True):
    elapsed_ms: int


class ClockSet(Event, frozen=True):
    """From here on, `at` is the server's clock plus `offset_ms`."""

    offset_ms: int


class GapLeftOut(Event, frozen=True):
    """So much of the gap `before` an event isn't played. A clock that ran then has `elapsed_ms` now."""

    before: int
    left_out_ms: int
    elapsed_ms: int | None = None


class TimeCalled(Event, frozen=True):
    """`turn` is the last."""

    turn: int


class TimersSet(Event, frozen=True):
    """All that there now are. Only a match with a deadline has any."""

    timers: tuple[TimeLeft, ...]


class DeadlineMissed(Event, frozen=True):
    """The other side has acted on it, `overdue_ms` after it passed."""

    side: Side
    duty: Duty
    overdue_ms: int


class LimitsExtended(Event, frozen=True):
    turn_limit: int | None
    time_limit_s: int | None


class LimitsRestored(Event, frozen=True):
    """The limits that the rulings in force give."""

    turn_limit: int | None
    time_limit_s: int | None
    last_turn: int | None


class PlayPaused(Event, frozen=True):
    pass


class PlayContinued(Event, frozen=True):
    pass


class RuleWaived(Event, frozen=True):
    rule: Rule


class ModifierAdded(Event, frozen=True):
    modifier: SpotModifier


class DisputeSettled(Event, frozen=True):
    dispute: int
    verdict: Verdict


class DisputeReopened(Event, frozen=True):
    dispute: int


class RulingTakenBack(Event, frozen=True):
    ruling: int


class RulingRestored(Event, frozen=True):
    """The ruling that took it back has itself been taken back."""

    ruling: int


class RefereeAppointed(Event, frozen=True):
    referee: Referee


class Rewound(Event, frozen=True):
    to: int


class Redeclared(Event, frozen=True):
    """Within a ruling: the entry that stood at `replaces`, as it is entered now."""

    replaces: int
    author: str
    declaration: Declaration


class Corrected(Event, frozen=True):
    """It `replaces` one that a take-back or a rewind keeps. An amendment doesn't say which."""

    correction: Correction
    replaces: int | None = None
