"""The time limit (turn.limit). The only clock is each commit's `at`."""

from domain.model.events.match import ClockStarted, ClockStopped, TimeCalled
from domain.model.state import Clock
from domain.record.chain import milliseconds_between
from domain.rules.play import Play


def elapsed_ms(clock: Clock, at: str) -> int:
    running = 0 if clock.running_since is None else milliseconds_between(clock.running_since, at)
    return clock.elapsed_ms + running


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
