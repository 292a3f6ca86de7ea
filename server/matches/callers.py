"""Who is asking: the organiser, the holder of a token, or anybody."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable, Mapping

from msgspec import Struct

from domain.model.vocabulary import SYSTEM
from server.errors import Forbidden, Unidentified
from server.store import tokens
from server.store.database import Queries
from server.store.tokens import Grant

MOST_REMEMBERED = 10_000
UNKNOWN_TOKEN = "This token is unknown, or has been revoked."
VENUES = "00000000-0000-0000-0000-000000000000"
"""The scope of the tokens with which venues publish."""


class Caller(Struct, frozen=True, gc=False):
    organiser: bool = False
    grant: Grant | None = None


ANYBODY = Caller()
ORGANISER = Caller(organiser=True)


def digest_of(token: str) -> bytes:
    # Tokens are long and random, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).digest()


async def issue_tokens(db: Queries, scope: str, holders: Iterable[str]) -> dict[str, str]:
    """Tokens for seats that the server fills itself. Each counts as a first, as no person had the last."""
    issued = {holder: secrets.token_hex(20) for holder in holders}
    await tokens.forget(db, scope, list(issued))
    await grant_tokens(db, scope, issued)
    return issued


async def grant_tokens(
    db: Queries, scope: str, issued: Mapping[str, str], by: str = SYSTEM, *, is_first: bool = True
) -> None:
    digests = {holder: digest_of(token) for holder, token in issued.items()}
    await tokens.grant(db, scope, digests, by, is_first=is_first)


class Callers:
    def __init__(self, db: Queries, lookups: Queries, organiser_token: str) -> None:
        self._db = db
        self._lookups = lookups
        self._organiser = digest_of(organiser_token)
        self._remembered: dict[bytes, Caller] = {}

    async def identify(self, token: str | None) -> Caller:
        return ANYBODY if token is None else await self._find(self._lookups, token)

    async def recall(self, token: str) -> Caller:
        """Like `identify`, but blind to revocation. Only for `LivePlay.commit`, which checks that itself."""
        return self._remembered.get(digest_of(token)) or await self._find(self._db, token)

    async def identify_venue(self, token: str) -> Caller:
        grant = await tokens.find(self._lookups, digest_of(token))
        if grant is None or grant.scope != VENUES:
            await self.identify(token)
            raise Forbidden("Only a venue's publishing token can do that.")
        return Caller(grant=grant)

    async def _find(self, db: Queries, token: str) -> Caller:
        digest = digest_of(token)
        if hmac.compare_digest(digest, self._organiser):
            return ORGANISER
        grant = await tokens.find(db, digest)
        if grant is None:
            self._remembered.pop(digest, None)
            raise Unidentified(UNKNOWN_TOKEN)
        if grant.scope == VENUES:
            raise Forbidden("A publishing token can do nothing but publish.")
        if len(self._remembered) >= MOST_REMEMBERED:
            self._remembered.clear()
        caller = self._remembered[digest] = Caller(grant=grant)
        return caller
