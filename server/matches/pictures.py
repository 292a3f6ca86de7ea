"""A match's pictures. The record holds at most a hash of each, and so still verifies when one is removed."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from typing import Final

from domain.model.state import Match
from server.errors import Conflict, Forbidden, Gone, NotFound, Phrase
from server.files.pictures import digest_of, encode_picture
from server.matches.rations import Ration
from server.matches.visibility import View
from server.store import pictures, portraits
from server.store.database import Database, Queries
from server.store.portraits import Portrait

MOST_FOR_A_PERSON: Final = 40
MOST_FOR_A_MATCH: Final = 400


def pictures_named(match: Match) -> list[str]:
    """Whoever may see this much of the match may see these, and no others."""
    ledger = match.ledger
    lists = [case.dispute.pictures for case in ledger.disputes]
    lists += [note.statement.pictures for note in ledger.statements]
    return list(dict.fromkeys(digest for digests in lists for digest in digests))


def units_of(match: Match) -> set[str]:
    """A unit that has been withdrawn is still in the replay. One whose joining was rewound is not."""
    return {unit for units in match.game.numbers.values() for unit in units}


def portraits_shown(view: View, stored: Iterable[Portrait]) -> dict[str, str]:
    """Each unit's hash. A photograph taken at the table can show the play, so it waits out the delay too."""
    due = [each for each in stored if view.horizon is None or each.at <= view.horizon]
    units = units_of(view.match()) if due else ()
    return {each.unit: each.digest for each in due if each.unit in units}


def portraits_tag(shown: Mapping[str, str]) -> str:
    """It changes whenever they do, and is empty if there are none."""
    return digest_of(repr(sorted(shown.items())).encode())[:16] if shown else ""


async def portraits_in(db: Queries, view: View) -> dict[str, bytes]:
    """Each unit's JPEG."""
    shown = portraits_shown(view, await portraits.of_match(db, view.id))
    contents = await pictures.read_many(db, view.id, list(shown.values())) if shown else {}
    return {unit: contents[digest] for unit, digest in shown.items() if digest in contents}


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

    async def encoded(self, encode: Callable[[bytes], bytes], upload: bytes, ration: Ration) -> bytes:
        async with ration.turn():
            return await self._decoding.ask(encode, upload)

    async def add(self, match_id: str, uploader: str, upload: bytes, ration: Ration) -> str:
        """Returns its hash. The same upload again gives the same, and stores nothing."""
        content = await self.encoded(encode_picture, upload, ration)
        digest = digest_of(content)
        async with self._db.transaction() as transaction:
            await pictures.lock(transaction, match_id)
            if not await pictures.standing(transaction, match_id, [digest]):
                await _require_room(transaction, match_id, uploader)
                await pictures.keep(transaction, match_id, digest, content, uploader)
            await require_pictures(transaction, match_id, [digest])
        return digest

    async def read(self, view: View, digest: str) -> bytes:
        if await self._shows(view, digest):
            if content := await pictures.read(self._db, view.id, digest):
                return content
            if await pictures.standing(self._db, view.id, [digest]):
                raise Gone(Phrase("picture_removed"))
        raise NotFound(Phrase("picture_not_here"))

    async def remove(self, view: View, digest: str) -> None:
        """A portrait goes from every round of a tournament that it has been carried into."""
        if not (await self._shows(view, digest) or await pictures.standing(self._db, view.id, [digest])):
            raise NotFound(Phrase("picture_not_here"))
        sharing = await portraits.sharing(self._db, view.tournament_id, digest)
        async with self._db.transaction() as transaction:
            for match_id in sorted({view.id, *(match_id for match_id, _ in sharing)}):
                await pictures.remove(transaction, match_id, digest)

    async def contents(self, match_id: str, digests: Sequence[str]) -> dict[str, bytes]:
        """Of pictures that the caller is already known to be shown."""
        return await pictures.read_many(self._db, match_id, digests) if digests else {}

    async def _shows(self, view: View, digest: str) -> bool:
        if digest in pictures_named(view.match()):
            return True
        return digest in portraits_shown(view, await portraits.of_match(self._db, view.id)).values()


async def _require_room(db: Queries, match_id: str, uploader: str) -> None:
    held, own = await pictures.count(db, match_id, uploader)
    if own >= MOST_FOR_A_PERSON:
        raise Conflict(Phrase("pictures_used_up", most=MOST_FOR_A_PERSON))
    if held >= MOST_FOR_A_MATCH:
        raise Conflict(Phrase("pictures_full", most=MOST_FOR_A_MATCH))
