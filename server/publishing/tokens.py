"""The tokens that a public server's organiser gives to venues."""

from dataclasses import dataclass

from msgspec import Struct

from server.errors import NotFound
from server.matches.admin import Issued
from server.matches.callers import VENUES
from server.matches.issuing import issue_once
from server.matches.minting import Mint
from server.store import tokens
from server.store.database import Database


class Venues(Struct, frozen=True):
    """Those that have a token now."""

    holders: list[str]


@dataclass(frozen=True)
class VenueTokens:
    """Copies belong to a venue's name, so a new token carries on where the last left off."""

    db: Database
    mint: Mint

    async def holders(self) -> Venues:
        return Venues(sorted(await tokens.holders(self.db, VENUES)))

    async def issue(self, venue: str, key: str | None) -> Issued:
        issued = await issue_once(self.db, self.mint, VENUES, [venue], occasion=venue, key=key)
        return Issued(venue, issued[venue])

    async def revoke(self, venue: str) -> None:
        if venue not in await tokens.holders(self.db, VENUES, ever=True):
            raise NotFound(f"No token was ever issued to a venue called {venue}.")
        await tokens.revoke(self.db, VENUES, venue)
