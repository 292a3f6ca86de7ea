"""A match's pictures. The record names each by its hash, and so still verifies when one is removed."""

from collections.abc import AsyncIterator, Sequence
from typing import Final

from domain.model.state import Match
from server.errors import Conflict, Forbidden, Gone, NotFound, Phrase
from server.files.pictures import digest_of, encode_picture
from server.matches.rations import Ration
from server.matches.visibility import View
from server.store import pictures
from server.store.database import Database, Queries

MOST_FOR_A_PERSON: Final = 40
MOST_FOR_A_MATCH: Final = 400


def pictures_named(match: Match) -> list[str]:
    """Whoever may see this much of the match may see these, and no others."""
    ledger = match.ledger
    lists = [case.dispute.pictures for case in ledger.disputes]
    lists += [note.statement.pictures for note in ledger.statements]
    return list(dict.fromkeys(digest for digests in lists for digest in digests))


async def require_pictures(db: Queries, match_id: str, digests: Sequence[str]) -> None:
    standing = await pictures.standing(db, match_id, digests) if digests else {}
    for digest in digests:
        if digest not in standing:
            raise Conflict(Phrase("picture_not_uploaded", digest=digest))
        if not standing[digest]:
            raise Conflict(Phrase("picture_removed"))


async def pictures_in(db: Queries, view: View) -> AsyncIterator[tuple[str, bytes]]:
    for digest in pictures_named(view.match()):
        if content := await pictures.read(db, view.id, digest):
            yield digest, content


def uploader_in(view: View) -> str:
    if view.member is None:
        raise Forbidden("Only this match's players and referees can add a picture.")
    if view.origin:
        raise Conflict(Phrase("match_not_adopted"))
    return view.member


class Pictures:
    def __init__(self, db: Database) -> None:
        self._db = db
        # One at a time in the whole process, as a decoded picture can take hundreds of megabytes.
        self._decoding = Ration(1)

    async def add(self, match_id: str, uploader: str, upload: bytes, ration: Ration) -> str:
        """Returns its hash. The same upload again gives the same, and stores nothing."""
        async with ration.turn():
            content = await self._decoding.ask(encode_picture, upload)
        digest = digest_of(content)
        async with self._db.transaction() as transaction:
            await pictures.lock(transaction, match_id)
            if not await pictures.standing(transaction, match_id, [digest]):
                await _require_room(transaction, match_id, uploader)
                await pictures.keep(transaction, match_id, digest, content, uploader)
            await require_pictures(transaction, match_id, [digest])
        return digest

    async def read(self, view: View, digest: str) -> bytes:
        if digest in pictures_named(view.match()):
            if content := await pictures.read(self._db, view.id, digest):
                return content
            if await pictures.standing(self._db, view.id, [digest]):
                raise Gone(Phrase("picture_removed"))
        raise NotFound(Phrase("picture_not_here"))

    async def remove(self, view: View, digest: str) -> None:
        is_named = digest in pictures_named(view.match())
        if not (is_named or await pictures.standing(self._db, view.id, [digest])):
            raise NotFound(Phrase("picture_not_here"))
        await pictures.remove(self._db, view.id, digest)


async def _require_room(db: Queries, match_id: str, uploader: str) -> None:
    held, own = await pictures.count(db, match_id, uploader)
    if own >= MOST_FOR_A_PERSON:
        raise Conflict(Phrase("pictures_used_up", most=MOST_FOR_A_PERSON))
    if held >= MOST_FOR_A_MATCH:
        raise Conflict(Phrase("pictures_full", most=MOST_FOR_A_MATCH))
