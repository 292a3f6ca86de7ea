"""Storing a checked archive, whole or not at all. What comes in is read-only until it is adopted."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import PureWindowsPath

from msgspec import Struct
from msgspec.structs import replace

from domain.model.state import Match
from domain.projection import project
from domain.record.lines import Recorded
from domain.record.receipt import Receipt
from server.errors import Conflict, Phrase
from server.files.pictures import digest_of
from server.imports.archive import Archive
from server.imports.inspection import CheckedMatch, CheckedTournament, Inspection, Tally, untallied
from server.matches.listing import listing_row
from server.store import appends, foreign_receipts, pictures, portraits, records, tournaments
from server.store.database import Database, Queries
from server.store.portraits import Portrait
from server.store.records import Head

LONGEST_ORIGIN = 120


class Change(StrEnum):
    CREATED = auto()
    EXTENDED = auto()
    UNCHANGED = auto()


class ImportedRecord(Struct, frozen=True):
    """`seq` and `private` are as the server now has them."""

    id: str
    title: str | None
    change: Change
    seq: int
    private: bool


class Imported(Struct, frozen=True):
    matches: list[ImportedRecord]
    tournaments: list[ImportedRecord]


@dataclass(frozen=True)
class Importer:
    db: Database
    announce: Callable[[str], None]

    async def store(
        self, inspection: Inspection, *, origin: str | None, private: bool, tally: Tally = untallied
    ) -> Imported:
        """`origin` is shown as where it came from, and is by default the file's name."""
        inspection.require_verified()
        async with self.db.transaction() as transaction:
            imported = await _Import(transaction, _origin(origin, inspection.archive), private).store(
                inspection, tally
            )
        for taken in imported.matches:
            if taken.change is Change.EXTENDED or taken.private:
                self.announce(taken.id)
        return imported


@dataclass(frozen=True)
class _Import:
    transaction: Queries
    origin: str
    private: bool

    async def store(self, inspection: Inspection, tally: Tally) -> Imported:
        # In order of id, so that two imports at once can't each hold what the other waits for.
        matches: list[ImportedRecord] = []
        for match_id, match in sorted(inspection.matches.items()):
            tally(len(matches), len(inspection.matches))
            matches.append(await self._match(match, inspection.archive))
            for digest, member in sorted(inspection.archive.pictures.get(match_id, {}).items()):
                await pictures.keep(self.transaction, match_id, digest, await asyncio.to_thread(member.read))
        for match_id in _withdrawn(inspection):
            await tournaments.note_if_withdrawn(self.transaction, match_id)
        events = [await self._tournament(checked) for _, checked in sorted(inspection.tournaments.items())]
        # A private tournament makes its matches so.
        heads = [
            head for taken in events for head in await tournaments.match_heads(self.transaction, taken.id)
        ]
        hidden = {head.match_id for head in heads if head.private}
        return Imported([replace(m, private=m.private or m.id in hidden) for m in matches], events)

    async def _match(self, checked: CheckedMatch, archive: Archive) -> ImportedRecord:
        match, events = await asyncio.to_thread(_replayed, checked)
        if await tournaments.read_head(self.transaction, match.id):
            raise Conflict(f"The match {match.id} has the id of a tournament here.")
        marked = self.private or checked.member.marked_private
        head = Head(match.id, match.seq, match.hash, None, marked or match.setup.private, origin=self.origin)
        change = Change.CREATED
        if not await records.create(self.transaction, head, events, listing_row(match, events[0].at)):
            change, head = await self._extend(match, events, marked)
        await self._keep(checked.receipt, change)
        for unit, content in (await asyncio.to_thread(archive.portraits_of, match.id)).items():
            portrait, is_newer = Portrait(unit, digest_of(content), match.at), change is Change.EXTENDED
            await portraits.keep(self.transaction, match.id, portrait, content, replacing=is_newer)
        return ImportedRecord(match.id, match.setup.title, change, head.seq, head.private)

    async def _extend(self, match: Match, events: list[Recorded], marked: bool) -> tuple[Change, Head]:
        held = await records.read_head(self.transaction, match.id)
        assert held is not None
        pages = records.read_lines(self.transaction, match.id, 0, min(held.seq, match.seq))
        for line, recorded in zip([line async for page in pages for line in page], events, strict=False):
            if line != recorded.line:
                raise Conflict(Phrase("match_differs", match=match.id, seq=recorded.seq))
        if match.seq <= held.seq:
            return Change.UNCHANGED, held
        head = replace(
            held, seq=match.seq, hash=match.hash, origin=self.origin, private=held.private or marked
        )
        append = appends.Append(held, head, events[held.seq :], listing=listing_row(match, events[0].at))
        if not await appends.store(self.transaction, append):
            raise Conflict(f"The match {match.id} moved on here during the import. Try again.")
        if marked:
            await records.set_private(self.transaction, match.id, True)
        return Change.EXTENDED, head

    async def _tournament(self, checked: CheckedTournament) -> ImportedRecord:
        tournament, record = checked.audited.tournament, checked.audited.events
        if await records.read_head(self.transaction, tournament.id):
            raise Conflict(f"The tournament {tournament.id} has the id of a match here.")
        marked = self.private or checked.member.marked_private
        private = marked or tournament.sheet.setup.private
        new = await tournaments.take_in(self.transaction, record, private=private, origin=self.origin)
        change = Change.CREATED if new == len(record) else Change.EXTENDED if new else Change.UNCHANGED
        if change is Change.EXTENDED and marked:
            await tournaments.set_private(self.transaction, tournament.id, True)
        await self._keep(checked.audited.chain.receipt, change)
        head = await tournaments.read_head(self.transaction, tournament.id)
        assert head is not None
        return ImportedRecord(tournament.id, tournament.sheet.title, change, head.seq, head.private)

    async def _keep(self, receipt: Receipt | None, change: Change) -> None:
        if receipt and change is not Change.UNCHANGED:
            await foreign_receipts.keep(self.transaction, receipt)


def _replayed(checked: CheckedMatch) -> tuple[Match, list[Recorded]]:
    events = checked.events()
    return project(events), events


def _withdrawn(inspection: Inspection) -> list[str]:
    """The private matches of tournaments that were public where they came from."""
    public = (checked for checked in inspection.tournaments.values() if not checked.member.marked_private)
    theirs = {match_id for checked in public for match_id in checked.audited.tournament.matches}
    return [
        key for key, checked in inspection.matches.items() if key in theirs and checked.member.marked_private
    ]


def _origin(stated: str | None, archive: Archive) -> str:
    """Fit to go into the record, when the match is adopted. The file's folder is nobody's business."""
    text = stated or PureWindowsPath(archive.name).name
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:LONGEST_ORIGIN] or "a file"
