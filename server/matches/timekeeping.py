"""A match's own time: the machine's clock, plus the ruled offset, less any leap that awaits a ruling."""

from enum import StrEnum, auto
from typing import Final, NamedTuple

from msgspec import Struct

from domain.model.events.match import DeadlineMissed, Declared
from domain.model.rulings import Command, Ruling, SetClock
from domain.model.state import Match, commits_back_from
from domain.record.chain import timestamp
from domain.rules.decide import Commit
from domain.rules.turn.clock import countdowns, gap_ms
from server.errors import Conflict, Phrase
from server.matches.cache import CachedMatch
from server.matches.clock import TOLERANCE_MS, in_ms, moment_of
from server.store.clock import Absence, Reading
from server.store.records import Reckoning

CORRESPONDENCE_MS: Final = 86_400_000
"""Under a limit or a deadline of this length, nobody is sitting at a table."""
FORM_OPEN_MS: Final = 3_600_000
"""An offset that catches up with the record is too large by as long as the referee takes to rule."""


class ClockFault(StrEnum):
    JUMPED = auto()
    AWAY = auto()
    BEHIND = auto()


class ClockWarning(Struct, frozen=True):
    """The machine's clock is `ahead_ms` of the match's time, or behind it if that is negative.

    It has `jumped`, the server was `away`, or it is `behind` the record. The rest are values for a ruling's
    `set_clock`: `keep` the match's time, take the leap as a `pause`, or `count` it as time played.
    """

    fault: ClockFault
    ahead_ms: int
    keep: SetClock
    pause: SetClock | None = None
    count: SetClock | None = None


class MatchTime(NamedTuple):
    """It is `ms` in the match. The `reckoning` is what a commit at this moment would store."""

    ms: int
    machine: Reading
    reckoning: Reckoning

    @property
    def at(self) -> str:
        return timestamp(moment_of(self.ms))

    @property
    def lag_ms(self) -> int:
        """How much further behind than their delay the spectators are, while they wait out a leap."""
        return self.reckoning.lag_ms if self.ms < self.reckoning.lag_until_ms else 0


def first_reckoning(now: Reading) -> Reckoning:
    return Reckoning(now.jumped_ms, now.away_ms)


def goes_by_the_machine(reckoning: Reckoning, now: Reading) -> bool:
    """Whether a match's time is sure to be the machine's, without a look at the match."""
    return reckoning._replace(lag_ms=0, lag_until_ms=0) == first_reckoning(now)


def time_in(held: CachedMatch, now: Reading) -> MatchTime:
    """A jump is always held back. So is a sleep or a stop that would use up time to play."""
    match, was = held.match, held.head.reckoning
    if held.head.origin:  # Its offset is from another machine's clock.
        return MatchTime(now.wall_ms, now, first_reckoning(now))
    ms = now.wall_ms + match.ledger.clock.offset_ms
    if match.game.result is not None:
        return MatchTime(ms, now, first_reckoning(now))
    if (now.jumped_ms, now.away_ms) == (was.jumped_ms, was.away_ms):
        return MatchTime(ms - was.held_ms, now, was)

    jumped, away = now.jumped_ms - was.jumped_ms, now.away_ms - was.away_ms
    # A clock that was ahead at the start, and has been put back, means that the stop was shorter.
    known_ahead = max(was.held_ms - was.held_away_ms, 0) + max(-match.ledger.clock.offset_ms, 0)
    mended = min(max(-jumped - known_ahead, 0), away)
    jumped, away = _beyond_doubt(jumped + mended), _beyond_doubt(away - mended)
    reckoning = was._replace(jumped_ms=now.jumped_ms, away_ms=now.away_ms, held_ms=was.held_ms + jumped)
    ms -= reckoning.held_ms + away
    for served_ms, length in _latest_absences(now, away):
        start = ms - (now.served_ms - served_ms)
        if _would_use_up(match, start, length):
            held_ms, held_away_ms = reckoning.held_ms + length, reckoning.held_away_ms + length
            reckoning = reckoning._replace(held_ms=held_ms, held_away_ms=held_away_ms)
        else:
            ms, reckoning = ms + length, _after_leap(match, reckoning, start, start + length)
    return MatchTime(ms, now, reckoning)


def _latest_absences(now: Reading, total_ms: int) -> list[Absence]:
    """Those that add up to `total_ms`, in order. The oldest that is listed stands for any before it."""
    found: list[Absence] = []
    for absence in reversed(now.absences):
        if total_ms <= 0:
            break
        length = total_ms if absence is now.absences[0] else min(absence.length_ms, total_ms)
        found.insert(0, absence._replace(length_ms=length))
        total_ms -= length
    return found


def _beyond_doubt(ms: int) -> int:
    """Workers' totals differ a little until they have agreed."""
    return ms if abs(ms) > TOLERANCE_MS else 0


def _would_use_up(match: Match, start_ms: int, gap: int) -> bool:
    """By correspondence a gap is ordinary time, unless time would run out in it."""
    running = countdowns(match, timestamp(moment_of(start_ms)))
    return any(left > 0 and (whole < CORRESPONDENCE_MS or left <= gap) for whole, left in running)


def _after_leap(match: Match, reckoning: Reckoning, start_ms: int, end_ms: int) -> Reckoning:
    """Nobody can be sure that the time passed, so what the delay was hiding waits out the rest of it."""
    delay_ms = 1000 * match.setup.spectator_delay_s
    if end_ms <= start_ms or not delay_ms:
        return reckoning
    earlier = reckoning.lag_ms if start_ms < reckoning.lag_until_ms else 0
    return reckoning._replace(lag_ms=earlier + end_ms - start_ms, lag_until_ms=end_ms + delay_ms)


def time_for(command: Command, held: CachedMatch, now: Reading) -> MatchTime:
    """When a command is entered. A ruling that sets the clock is the first thing to go by its offset."""
    time = time_in(held, now)
    if not isinstance(command, Ruling) or command.set_clock is None or command.set_clock.offset_ms is None:
        return time
    match, ms = held.match, now.wall_ms + command.set_clock.offset_ms
    # No ruling could bring `at` back, so no slip of the hand may send it further than any clock has been.
    furthest = max(time.ms, in_ms(match.at), now.wall_ms + max(match.ledger.clock.offset_ms, 0))
    if not time.ms - TOLERANCE_MS <= ms <= furthest + FORM_OPEN_MS:
        raise Conflict(Phrase("offset_unfit", least=time.ms - now.wall_ms, most=furthest - now.wall_ms))
    reckoning = time.reckoning._replace(held_ms=0, held_away_ms=0)
    return MatchTime(ms, now, _after_leap(match, reckoning, time.ms, ms))


def require_sound_deadline(before: Match, commit: Commit, time: MatchTime) -> None:
    """With the record ahead of the clock, a side may be late only by a jump."""
    acts_on_one = any(isinstance(recorded.event, DeadlineMissed) for recorded in commit.events)
    if acts_on_one and isinstance(commit.events[0].event, Declared) and _is_behind(before, time):
        raise Conflict(Phrase("clock_in_doubt"))


def _is_behind(match: Match, time: MatchTime) -> bool:
    return in_ms(match.at) > time.ms + TOLERANCE_MS


def warning_for(held: CachedMatch, time: MatchTime) -> ClockWarning | None:
    match, wall_ms, held_ms = held.match, time.machine.wall_ms, time.reckoning.held_ms
    clock = match.ledger.clock
    # A finished match matters only if a jump that nobody saw may have ended it.
    is_unexplained = clock.last_turn is not None and held.head.reckoning.jumped_ms == time.machine.jumped_ms
    if held.head.origin or (match.game.result is not None and not is_unexplained):
        return None
    if _is_behind(match, time):
        offset = in_ms(match.at) - wall_ms
        return ClockWarning(ClockFault.BEHIND, -offset, _mending(match, offset, in_ms(match.at) - time.ms))
    offset, ruled, away_ms = time.ms - wall_ms, clock.offset_ms, time.reckoning.held_away_ms
    if not _beyond_doubt(held_ms - away_ms - ruled):  # The clock has been corrected since that ruling.
        held_ms, ruled = held_ms - ruled, 0
    if not (_beyond_doubt(held_ms) and _beyond_doubt(offset)):
        return None
    if held_ms < 0:
        return ClockWarning(ClockFault.JUMPED, held_ms, SetClock(offset))
    return ClockWarning(
        ClockFault.AWAY if away_ms >= held_ms - TOLERANCE_MS else ClockFault.JUMPED,
        held_ms,
        keep=SetClock(offset),
        pause=SetClock(ruled, leave_out_ms=held_ms),
        count=SetClock(ruled),
    )


def _mending(match: Match, offset_ms: int, behind_ms: int) -> SetClock:
    """The latest gap that could have put the record so far ahead is taken to be the jump."""
    for commit in commits_back_from(match.checkpoint):
        if (gap := gap_ms(commit)) >= behind_ms - TOLERANCE_MS and gap > TOLERANCE_MS:
            return SetClock(offset_ms, leave_out_ms=gap, before=commit.commit)
    return SetClock(offset_ms)
