"""Putting a match's time right after a wrong clock or a sleep (ruling.set-clock)."""

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.deadlines import TimeLeft
from domain.model.events.match import ClockSet, GapLeftOut, LimitsRestored, TimersSet
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import SetClock
from domain.model.state import Checkpoint, Match, commits_back_from
from domain.rules.play import Play
from domain.rules.referee.rejudge import rejudge
from domain.rules.turn.clock import elapsed_ms, gap_ms, left_ms, timers_at


def set_clock(play: Play, setting: SetClock) -> None:
    if setting.offset_ms is not None:
        play.emit(ClockSet(setting.offset_ms))
    before = setting.before or play.events[0].seq
    commit = next((each for each in commits_back_from(play.match.checkpoint) if each.commit == before), None)
    if commit is None:
        raise Refusal(Rule.RULING_SET_CLOCK, Cause.NO_GAP_THERE, seq=before)
    clock, left_out = play.ledger.clock, min(setting.leave_out_ms, gap_ms(commit))
    # It replaces an earlier ruling on the same gap, so that no time is given back twice.
    earlier = next((gap.left_out_ms for gap in clock.gaps if gap.before == before), 0)
    if not (refund := left_out - earlier):
        return
    played = elapsed_ms(clock, play.at) - refund if commit.clock_ran else None
    play.emit(GapLeftOut(before, left_out, played))
    _refund_timers(play, commit, refund, earlier)
    has_time = played is not None and played < 1000 * (clock.time_limit_s or 0)
    if has_time and _ran_out(play.match):
        play.emit(LimitsRestored(clock.turn_limit, clock.time_limit_s, None))
        rejudge(play)


def _refund_timers(play: Play, commit: Checkpoint, refund: int, earlier: int) -> None:
    """Only a timer that ran through the gap, and hasn't started afresh since, has been charged for it."""
    then, phase = commit.game.phase, play.game.phase
    if play.setup.deadline is None or (then and then.number) != (phase and phase.number):
        return
    whole_ms = 1000 * play.setup.deadline.phase_s
    ran = {
        (timer.side, timer.duty): left_ms(timer, commit.at) for timer in commit.timers if timer.running_since
    }

    def refunded(timer: TimeLeft) -> TimeLeft:
        left_then = ran.get((timer.side, timer.duty))
        is_charged = left_then is not None and timer.left_ms <= left_then + earlier
        return replace(timer, left_ms=min(timer.left_ms + refund, whole_ms)) if is_charged else timer

    timers = timers_at(play)
    if (due := list(map(refunded, timers))) != timers:
        play.emit(TimersSet(tuple(due)))


def _ran_out(match: Match) -> bool:
    """Whether time stands called by the clock alone. A referee's own call isn't a wrong clock's doing."""
    last_turn = match.ledger.clock.last_turn
    for commit in commits_back_from(match.checkpoint):
        if last_turn is None or (commit.ruling and commit.ruling.call_time):
            return False
        if commit.last_turn is None:
            return True
    return False
