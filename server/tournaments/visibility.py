"""What a caller may see of a tournament. All that it says of a match comes through that match's `view_of`."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from msgspec.structs import replace

from domain.model.state import Match
from domain.record.chain import timestamp
from domain.record.lines import Recorded
from domain.tournament.events import TournamentEvent, citations
from domain.tournament.keys import KeyTrail
from domain.tournament.state import Timer, Tournament
from server.errors import NotFound
from server.matches.callers import Caller
from server.matches.clock import in_ms, moment_of
from server.matches.visibility import Role, View, view_of
from server.store.clock import Reading
from server.store.records import TournamentHead
from server.store.tournaments import Stamp
from server.tournaments.cache import NO_SUCH_TOURNAMENT, CachedTournament, TrailedMatch


@dataclass(frozen=True)
class TournamentView:
    """`matches` are those that the caller may see, each as far as they may.

    `record` and `keys` are whole, and are to be read only through `events` and `key_changes`. The view holds
    for as long as its `stamp` does, and until a delay lets more be seen, in `wait_ms` from `now`.
    """

    head: TournamentHead
    tournament: Tournament
    role: Role
    member: str | None
    matches: dict[str, Match]
    record: list[Recorded[TournamentEvent]]
    keys: dict[str, KeyTrail]
    stamp: Stamp
    now: Reading
    wait_ms: int | None

    @property
    def events(self) -> list[Recorded[TournamentEvent]]:
        """Leaving something out of a line would break the chain, so the record is cut there instead."""
        return list(takewhile(self._is_open, self.record))

    def _is_open(self, recorded: Recorded[TournamentEvent]) -> bool:
        seen = self.matches
        return all(cited in seen and seen[cited].seq >= seq for cited, seq in citations(recorded.event))

    @property
    def foreign_through(self) -> int:
        """The last event that another server recorded, or 0."""
        return self.head.seq if self.head.origin else self.tournament.adopted_after


def tournament_view_of(
    held: CachedTournament, matches: list[TrailedMatch], caller: Caller, now: Reading
) -> TournamentView:
    role, member = standing_in(held, caller)
    seen: dict[str, Match] = {}
    due: list[int] = []
    for held_match in (match.held for match in matches):
        with suppress(NotFound):
            view = view_of(held_match, caller, now)
            seen[view.id] = view.match()
            if view.seq < held_match.head.seq:
                due.append(_wait_for(held_match.history.events[view.seq], view))
    keys = {match.held.head.match_id: match.keys for match in matches}
    stamp, wait_ms = Stamp.of(held.head, [match.held.head for match in matches]), min(due, default=None)
    return TournamentView(
        held.head, held.tournament, role, member, seen, held.events, keys, stamp, now, wait_ms
    )


def _wait_for(withheld: Recorded, view: View) -> int:
    time = view.time
    due_ms = in_ms(withheld.at) + 1000 * view.delay_s
    return min(due_ms + time.lag_ms, max(due_ms, time.reckoning.lag_until_ms)) - time.ms


def timer_of(head: TournamentHead, tournament: Tournament, now: Reading) -> Timer | None:
    """The round timer, by the machine's clock as it is now. It runs on through a sleep, as the hall does."""
    timer = tournament.timer
    if timer is None or timer.since is None or head.timer_set_ms is None:
        return timer
    return replace(timer, since=timestamp(moment_of(head.timer_set_ms + now.jumped_ms)))


def standing_in(held: CachedTournament, caller: Caller) -> tuple[Role, str | None]:
    """A caller's role, and their team or referee id if they have one."""
    tournament = held.tournament
    if caller.organiser:
        return Role.ORGANISER, None
    if caller.grant is None or caller.grant.scope != tournament.id:
        if held.head.private:
            raise NotFound(NO_SUCH_TOURNAMENT)
        return Role.SPECTATOR, None
    return Role.REFEREE if caller.grant.holder in tournament.referees else Role.PLAYER, caller.grant.holder
