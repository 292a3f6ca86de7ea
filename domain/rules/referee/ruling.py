"""A ruling, part by part: the dispute, the rewind, the corrections, the clock, and last the result."""

from domain.model.causes import Cause
from domain.model.events import match as events
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import Amendment, RuledResult, Ruling
from domain.model.setup.sheet import MOST_REFEREES
from domain.model.setup.units import Referee
from domain.model.vocabulary import SYSTEM
from domain.rules.play import Play
from domain.rules.referee.amend import amend
from domain.rules.referee.correct import correct
from domain.rules.referee.disputes import settle_dispute
from domain.rules.referee.rejudge import rejudge
from domain.rules.turn.permission import require_referee
from domain.rules.turn.victory import end_match


def rule_on(play: Play, ruling: Ruling) -> None:
    require_referee(play)
    if ruling.rewind_to is not None and ruling.amend is not None:
        raise Refusal(Rule.RULING_AMEND, Cause.REWIND_AND_AMEND)
    play.emit(events.Ruled(ruling))
    settle_dispute(play, ruling)
    if ruling.appoint is not None:
        _appoint(play, ruling.appoint)
    if ruling.rewind_to is not None:
        _rewind(play, ruling.rewind_to)
    if ruling.amend is not None:
        _amend(play, ruling.amend)
    for correction in ruling.corrections:
        correct(play, correction)
    _set_limits(play, ruling)
    if ruling.pause is not None and ruling.pause != play.ledger.paused:
        play.emit(events.PlayPaused() if ruling.pause else events.PlayContinued())
    if ruling.result is not None:
        _award(play, ruling.result)
    elif ruling.corrections or ruling.extend_s or ruling.extend_turns:
        rejudge(play)


def _appoint(play: Play, referee: Referee) -> None:
    if referee.id in (SYSTEM, *play.ledger.referees, *play.ledger.player_ids):
        raise Refusal(Rule.REFEREE_ONLY, Cause.ID_TAKEN, id=referee.id)
    if len(play.ledger.referees) >= MOST_REFEREES:
        raise Refusal(Rule.REFEREE_ONLY, Cause.TOO_MANY, most=MOST_REFEREES)
    play.emit(events.RefereeAppointed(referee))


def _rewind(play: Play, seq: int) -> None:
    """ruling.rewind: a start can't be taken back, but a forfeit that came before it can."""
    checkpoint = play.match.checkpoint_at(seq)
    if checkpoint is None:
        raise Refusal(Rule.RULING_REWIND, Cause.NOT_A_COMMIT_END, seq=seq)
    if checkpoint.game.phase is None and play.game.phase is not None:
        raise Refusal(Rule.RULING_REWIND, Cause.BEFORE_THE_START, seq=seq)
    play.emit(events.Rewound(seq))


def _amend(play: Play, amendment: Amendment) -> None:
    """Mending a typo doesn't take back a result that a referee awarded."""
    awarded = play.game.result
    amend(play, amendment)
    if awarded is not None and awarded.rule in (Rule.RULING_FORFEIT, Rule.RULING_RESULT):
        end_match(play, awarded)


def _set_limits(play: Play, ruling: Ruling) -> None:
    """ruling.clock"""
    clock = play.ledger.clock
    if ruling.extend_s or ruling.extend_turns:
        turns, seconds = clock.turn_limit, clock.time_limit_s
        # Any extension takes back a call of time, so it has a use even where that limit isn't set.
        if clock.last_turn is None and (
            (ruling.extend_turns and not turns) or (ruling.extend_s and not seconds)
        ):
            raise Refusal(Rule.RULING_CLOCK, Cause.NO_SUCH_LIMIT)
        play.emit(
            events.LimitsExtended(
                turns and turns + ruling.extend_turns, seconds and seconds + ruling.extend_s
            )
        )
    if ruling.call_time:
        if play.game.phase is None:
            raise Refusal(Rule.TURN_FIRST, Cause.NOT_STARTED)
        play.emit(events.TimeCalled(play.game.turn))


def _award(play: Play, result: RuledResult) -> None:
    end_match(
        play, events.Result(result.winner, Rule.RULING_FORFEIT if result.forfeit else Rule.RULING_RESULT)
    )
