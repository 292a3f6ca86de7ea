"""How an entry reached the server: the signature that it brings, and the link that it came by."""

from typing import Final

from msgspec.structs import replace

from domain.model.events.authorship import LinkUsed, Signed
from domain.model.rulings import Command
from domain.record.chain import timestamp
from domain.record.signed_entries import signature_holds
from server.errors import Conflict, Phrase, Unidentified
from server.matches.cache import CachedMatch
from server.store import tokens
from server.store.database import Queries
from server.store.tokens import Grant

MOST_REMEMBERED: Final = 10_000


def genuine(signed: Signed, held: CachedMatch, by: str, command: Command) -> Signed:
    """Whether it is recent enough, and whose key it is, is for the rules to say."""
    if signed.seen > held.head.seq:
        raise Conflict(Phrase("seen_ahead", seen=signed.seen, seq=held.head.seq))
    signed = replace(signed, author=by)
    if not signature_holds(signed, held.match.id, command, held.history.events[signed.seen - 1].hash):
        raise Unidentified(Phrase("signature_wrong"))
    return signed


class Links:
    def __init__(self, db: Queries) -> None:
        self._db = db
        self._began_in_match: dict[tuple[str, str], bool] = {}

    async def used(self, grant: Grant, match_id: str) -> LinkUsed | None:
        """None for its holder's first link."""
        is_first = grant.is_first and (
            grant.scope == match_id or not await self._began_in(match_id, grant.holder)
        )
        if is_first or grant.issued_at is None:
            return None
        return LinkUsed(grant.holder, grant.issued_by, timestamp(grant.issued_at))

    async def _began_in(self, match_id: str, holder: str) -> bool:
        """Attaching a match to a tournament gives those who had a link to it a second."""
        seat, known = (match_id, holder), self._began_in_match
        if (began := known.get(seat)) is None:
            if len(known) >= MOST_REMEMBERED:
                known.clear()
            began = known[seat] = await tokens.began_with(self._db, match_id, holder)
        return began
