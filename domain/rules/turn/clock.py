"""The time limit (turn.limit), and all else that is worked out from a commit's `at`: the only clock."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.model.deadlines import DutyTimer, TimeLeft
from domain.model.events.match import ClockStarted, ClockStopped, TimeCalled
from domain.model.state import Checkpoint, Clock, Match
from domain.record.chain import milliseconds_between
from domain.rules.play import Play


def run_ms(running_since: str | None, at: str) -> int:
    return 0 if running_since is None else milliseconds_between(running_since, at)


def elapsed_ms(clock: Clock, at: str) -> int:
    return clock.elapsed_ms + run_ms(clock.running_since, at)


def left_ms(timer: DutyTimer, at: str) -> int:
    return timer.left_ms - run_ms(timer.running_since, at)


def overdue(timers: Iterable[DutyTimer], at: str) -> tuple[DutyTimer, ...]:
    return tuple(timer for timer in timers if timer.running_since and left_ms(timer, at) <= 0)


def timers_at(play: Play) -> list[TimeLeft]:
    return [TimeLeft(t.side, t.duty, left_ms(t, play.at), bool(t.running_since)) for t in play.ledger.timers]


def gap_ms(commit: Checkpoint) -> int:
    """How long after the one before it a commit came."""
    return milliseconds_between(commit.since, commit.at)


def countdowns(match: Match, at: str) -> Iterator[tuple[int, int]]:
    """For the time limit and each timer, if it is running: its whole length, and what is left of it."""
    clock, deadline = match.ledger.clock, match.setup.deadline
    if clock.time_limit_s and clock.running_since:
        yield 1000 * clock.time_limit_s, 1000 * clock.time_limit_s - elapsed_ms(clock, at)
    if deadline:
        yield from ((1000 * deadline.phase_s, left_ms(t, at)) for t in match.ledger.timers if t.running_since)


def as_of(match: Match, at: str) -> Match:
    """For asking what could be declared at a later moment. Only a deadline makes that differ."""
    return replace(match, at=at) if match.ledger.timers and at > match.at else match


def notice_time(play: Play) -> None:
    """Once time has run out, the turn in progress is the last."""
    clock, turn = play.ledger.clock, play.game.turn
    if clock.time_limit_s is None or (clock.last_turn is not None and clock.last_turn <= turn):
        return
    if elapsed_ms(clock, play.at) >= 1000 * clock.time_limit_s:
        play.emit(TimeCalled(turn))


def keep_time(play: Play) -> None:
    """The clock runs exactly while play can go on."""
    game, ledger, clock = play.game, play.ledger, play.ledger.clock
    if clock.time_limit_s is None:
        return
    is_held_up = ledger.paused or ledger.awaited_sides or ledger.waiting
    playing = game.phase is not None and game.result is None and not is_held_up
    if playing and clock.running_since is None:
        play.emit(ClockStarted())
    elif not playing and clock.running_since is not None:
        play.emit(ClockStopped(elapsed_ms(clock, play.at)))
