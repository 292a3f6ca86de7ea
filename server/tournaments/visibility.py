"""What a caller may see of a tournament. All that it says of a match comes through that match's `view_of`."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile

from domain.model.state import Match
from domain.record.lines import Recorded
from domain.tournament.events import TournamentEvent, citations
from domain.tournament.keys import KeyTrail
from domain.tournament.state import Tournament
from server.errors import NotFound
from server.matches.callers import Caller
from server.matches.visibility import Role, view_of
from server.store.records import TournamentHead
from server.store.tournaments import Stamp
from server.tournaments.cache import NO_SUCH_TOURNAMENT, CachedTournament, TrailedMatch


@dataclass(frozen=True)
class TournamentView:
    """`matches` are those that the caller may see, each as far as they may.

    `record` and `keys` are whole, and are to be read only through `events` and `key_changes`. The view holds
    for as long as its `stamp` does, and `until` a delay lets more be seen.
    """

    head: TournamentHead
    tournament: Tournament
    role: Role
    member: str | None
    matches: dict[str, Match]
    record: list[Recorded[TournamentEvent]]
    keys: dict[str, KeyTrail]
    stamp: Stamp
    until: datetime | None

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
    held: CachedTournament, matches: list[TrailedMatch], caller: Caller, now: datetime
) -> TournamentView:
    role, member = standing_in(held, caller)
    seen: dict[str, Match] = {}
    due: list[datetime] = []
    for held_match in (match.held for match in matches):
        with suppress(NotFound):
            view = view_of(held_match, caller, now)
            seen[view.id] = view.match()
            if view.seq < held_match.head.seq:
                withheld = datetime.fromisoformat(held_match.history.events[view.seq].at)
                due.append(withheld + timedelta(seconds=view.delay_s))
    keys = {match.held.head.match_id: match.keys for match in matches}
    stamp, until = Stamp.of(held.head, [match.held.head for match in matches]), min(due, default=None)
    return TournamentView(held.head, held.tournament, role, member, seen, held.events, keys, stamp, until)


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
