"""What a caller may see of a tournament. All that it says of a match comes through that match's `view_of`."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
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
from server.tournaments.cache import NO_SUCH_TOURNAMENT, CachedTournament, TrailedMatch


@dataclass(frozen=True)
class TournamentView:
    """`matches` are those that the caller may see, each as far as they may. So are `events`.

    `keys` are of whole matches, and are to be read only through `key_changes`.
    """

    head: TournamentHead
    tournament: Tournament
    role: Role
    member: str | None
    matches: dict[str, Match]
    events: list[Recorded[TournamentEvent]]
    keys: dict[str, KeyTrail]

    @property
    def foreign_through(self) -> int:
        """The last event that another server recorded, or 0."""
        return self.head.seq if self.head.origin else self.tournament.adopted_after


def tournament_view_of(
    held: CachedTournament, matches: list[TrailedMatch], caller: Caller, now: datetime
) -> TournamentView:
    role, member = standing_in(held, caller)
    seen: dict[str, Match] = {}
    for match in matches:
        with suppress(NotFound):
            seen[match.held.head.match_id] = view_of(match.held, caller, now).match()

    def is_open(recorded: Recorded[TournamentEvent]) -> bool:
        return all(cited in seen and seen[cited].seq >= seq for cited, seq in citations(recorded.event))

    # Leaving something out of a line would break the chain, so the record is cut there instead.
    events = list(takewhile(is_open, held.events))
    keys = {match.held.head.match_id: match.keys for match in matches}
    return TournamentView(held.head, held.tournament, role, member, seen, events, keys)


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
