"""Reading tournaments: one at a time, or as a list."""

from dataclasses import dataclass

from msgspec import Struct

from server.matches.callers import Caller
from server.matches.clock import WatchedClock
from server.matches.visibility import Role
from server.store import tournaments
from server.store.database import Queries
from server.tournaments.cache import TournamentCache
from server.tournaments.summaries import TournamentListing, listing_of
from server.tournaments.visibility import TournamentView, standing_in, tournament_view_of


class TournamentPage(Struct, frozen=True):
    """`next` is the `before` of the following page, if there is one."""

    tournaments: list[TournamentListing]
    next: str | None


@dataclass(frozen=True)
class Tournaments:
    db: Queries
    cache: TournamentCache
    clock: WatchedClock

    async def view(self, tournament_id: str, caller: Caller) -> TournamentView:
        held = await self.cache.current(tournament_id)
        return tournament_view_of(held, await self.cache.matches(tournament_id), caller, self.clock.read())

    async def standing(self, tournament_id: str, caller: Caller) -> tuple[Role, str | None]:
        return standing_in(await self.cache.current(tournament_id), caller)

    async def page(self, caller: Caller, *, before: str | None = None, limit: int = 50) -> TournamentPage:
        """The tournaments that `view` would show this caller, newest first."""
        scope = caller.grant.scope if caller.grant else None
        heads = await tournaments.newest(
            self.db, before=before, limit=limit + 1, everything=caller.organiser, scope=scope
        )
        found = [listing_of(head, (await self.cache.at(head)).tournament) for head in heads[:limit]]
        return TournamentPage(found, found[-1].id if len(heads) > limit else None)
