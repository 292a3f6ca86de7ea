"""What a caller may see of a match. Every read goes through `view_of`."""

from bisect import bisect_right
from enum import StrEnum, auto

from domain.model.events.base import Opening
from domain.model.events.match import MatchAdopted
from domain.model.rulings import Ruling
from domain.model.state import Match
from domain.record.chain import timestamp
from domain.record.lines import Recorded
from server.errors import NotFound
from server.matches.cache import NO_SUCH_MATCH, CachedMatch
from server.matches.callers import Caller
from server.matches.clock import TOLERANCE_MS, moment_of
from server.matches.timekeeping import ClockWarning, MatchTime, time_for, time_in, warning_for
from server.store.clock import Reading
from server.store.records import Head


class Role(StrEnum):
    ORGANISER = auto()
    REFEREE = auto()
    PLAYER = auto()
    SPECTATOR = auto()


class View:
    """A record cut at `seq`. Whatever a caller is shown derives from this, and so can't show more.

    `time` is the match's own. With a delay, `horizon` is the latest time that it may show anything of.
    """

    def __init__(
        self,
        held: CachedMatch,
        time: MatchTime,
        role: Role,
        member: str | None,
        seq: int,
        delay_s: int,
        horizon: str | None = None,
    ) -> None:
        self._held = held
        self.id = held.head.match_id
        self.private = held.head.private
        self.tournament_id = held.head.tournament_id
        self.origin = held.head.origin
        self.set_aside = held.head.set_aside
        self.time = time
        self.role = role
        self.member = member
        self.seq = seq
        self.delay_s = delay_s
        self.horizon = horizon

    @property
    def witnessed(self) -> bool:
        """Whether event `seq` happened on this server. A delay may cut an adopted match before it came."""
        later = self._held.history.events[self.seq : self._held.head.seq]
        return not self.origin and not any(isinstance(recorded.event, MatchAdopted) for recorded in later)

    @property
    def clock_warning(self) -> ClockWarning | None:
        """Only those who run the match are told."""
        return warning_for(self._held, self.time) if self.role in (Role.REFEREE, Role.ORGANISER) else None

    @property
    def clock_setting(self) -> tuple[int, ...]:
        """It changes when a page that keeps the match's time by itself must ask for it again."""
        offset_ms, lag_ms = self._held.match.ledger.clock.offset_ms, self.time.lag_ms if self.horizon else 0
        return offset_ms, self.time.reckoning.held_ms // TOLERANCE_MS, lag_ms // TOLERANCE_MS

    def time_of(self, ruling: Ruling) -> str:
        """The `at` that it would have."""
        return time_for(ruling, self._held, self.time.machine).at

    def match(self, at: int | None = None) -> Match:
        """The match after event `at`, or the last that the caller may see."""
        seq = self.seq if at is None else at
        if not 1 <= seq <= self.seq:
            raise NotFound(f"There is no event {seq}: the last is {self.seq}.")
        return self._held.match if seq == self._held.match.seq else self._held.history.match_at(seq)

    def events(self, after: int = 0, limit: int | None = None) -> list[Recorded]:
        through = self.seq if limit is None else min(self.seq, after + limit)
        return self._held.history.events[after:through]

    def end_of_commit(self, seq: int) -> int:
        """The last event of the commit that `seq` is in."""
        return _end_of_commit(self._held, min(seq, self.seq))


def view_of(held: CachedMatch, caller: Caller, now: Reading) -> View:
    role, member = standing(held, caller)
    time = time_in(held, now)
    if role is not Role.SPECTATOR:
        return View(held, time, role, member, held.head.seq, 0)
    if held.head.private:
        raise NotFound(NO_SUCH_MATCH)
    delay_s = delay_of(held.match)
    if not delay_s:
        return View(held, time, role, None, held.head.seq, 0)
    horizon = timestamp(moment_of(time.ms - time.lag_ms - 1000 * delay_s))
    old_enough = bisect_right(held.history.events, horizon, hi=held.head.seq, key=lambda event: event.at)
    # The first commit is only the set-up, and without it there would be nothing to show.
    seq = max(old_enough, held.head.published) or _end_of_commit(held, 1)
    return View(held, time, role, None, seq, delay_s, horizon)


def standing(held: CachedMatch, caller: Caller) -> tuple[Role, str | None]:
    """A caller's role in a match, and their id in it if they have one."""
    if caller.organiser:
        return Role.ORGANISER, None
    grant = caller.grant
    if grant and not is_stranger(caller, held.head):
        if grant.holder in held.match.ledger.referees:
            return Role.REFEREE, grant.holder
        if grant.holder in held.match.game.players:
            return Role.PLAYER, grant.holder
    return Role.SPECTATOR, None


def is_stranger(caller: Caller, head: Head) -> bool:
    """Whether they hold a token that is for neither this match nor its tournament."""
    return caller.grant is not None and caller.grant.scope not in (head.match_id, head.tournament_id)


def delay_of(match: Match) -> int:
    """Finishing lifts the delay."""
    return 0 if match.game.result else match.setup.spectator_delay_s


def _end_of_commit(held: CachedMatch, seq: int) -> int:
    while seq < held.head.seq and not isinstance(held.history.events[seq].event, Opening):
        seq += 1
    return seq
