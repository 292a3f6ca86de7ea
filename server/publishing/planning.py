"""The venue's side: what its copies lack. All that it sends comes through a spectator's view."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final

from domain.model.events.match import MatchAdopted
from domain.record.lines import Recorded, Unreadable
from domain.tournament.events import TournamentEvent, citations
from server.errors import NotFound
from server.matches.callers import ANYBODY, ORGANISER
from server.matches.pictures import pictures_named, portraits_shown, units_of
from server.matches.reading import MatchReader
from server.matches.signer import ReceiptSigner
from server.publishing.updates import (
    MatchLines,
    PictureUpdate,
    PortraitUpdate,
    TournamentLines,
    Update,
    Withdrawal,
)
from server.store import copies, pictures, portraits
from server.store.copies import Copy, Original
from server.store.database import Queries
from server.store.portraits import Portrait
from server.tournaments.reading import Tournaments

LINES_AN_UPDATE: Final = 500


@dataclass
class Planner:
    """`warn` is told, each time that it is met, of whatever keeps a copy from following its original."""

    db: Queries
    matches: MatchReader
    tournaments: Tournaments
    signer: ReceiptSigner
    warn: Callable[[str], None]
    _forked: set[tuple[str, str]] = field(default_factory=set)

    async def updates(self, held: Mapping[str, Copy]) -> AsyncIterator[Update]:
        """The most urgent first: withdrawals, then tournaments, then the matches that are least behind."""
        originals = {original.id: original for original in await copies.originals(self.db)}
        for copy in list(held.values()):
            if (original := originals.get(copy.id)) is None:
                self.warn(f"The copy of {copy.id} is left as it is, as there is no such record here.")
            elif original.private != copy.withdrawn:
                yield Withdrawal(copy.id, original.private)

        def urgency(original: Original) -> tuple[bool, int]:
            return not original.is_tournament, original.seq - _seq_of(held.get(original.id))

        public = (each for each in originals.values() if not each.private and each.origin is None)
        for original in sorted(public, key=urgency):
            try:
                if update := await self._next_lines(original, held, originals):
                    yield update
            except NotFound:
                continue  # It has been withdrawn since the list was read.
            except (LookupError, Unreadable):
                self.warn(f"The record {original.id} can't be read here, and so can't be published.")

    async def picture_updates(self, held: Mapping[str, Copy]) -> AsyncIterator[PictureUpdate]:
        """Removals come first. They are sent for a withdrawn match too, if its copy holds the picture."""
        for match_id, digest, is_kept in await copies.original_pictures(self.db, list(held)):
            copy = held.get(match_id)
            if copy is None or copy.pictures.get(digest) in (False, is_kept):
                continue
            if digest in copy.pictures:
                yield PictureUpdate(match_id, digest, None)
            elif await self._may_have(copy, digest):
                yield PictureUpdate(match_id, digest, await pictures.read(self.db, match_id, digest))

    async def portrait_updates(self, held: Mapping[str, Copy]) -> AsyncIterator[PortraitUpdate]:
        """One that was taken away or replaced here leaves its copy at once, even if that is withdrawn."""
        for match_id, stored in (await portraits.find(self.db, list(held))).items():
            copy, current = held.get(match_id), {each.unit: each.digest for each in stored}
            if copy is None or copy.portraits == current:
                continue
            due = await self._portraits_due(copy, stored)
            for unit in sorted(copy.portraits.keys() | due.keys()):
                if copy.portraits.get(unit) != current.get(unit):
                    content = await pictures.read(self.db, match_id, due[unit]) if unit in due else None
                    yield PortraitUpdate(match_id, unit, content)

    async def _portraits_due(self, copy: Copy, stored: Sequence[Portrait]) -> dict[str, str]:
        try:
            view = await self.matches.view(copy.id, ANYBODY)
            match = view.match(copy.seq)
        except NotFound:
            return {}
        units = units_of(match) if match.hash == copy.hash else ()
        return {unit: digest for unit, digest in portraits_shown(view, stored).items() if unit in units}

    async def _next_lines(
        self, original: Original, held: Mapping[str, Copy], originals: Mapping[str, Original]
    ) -> Update | None:
        copy = held.get(original.id)
        if copy and (copy.hash == original.hash or await self._has_forked(original, copy)):
            return None
        if original.is_tournament:
            return await self._of_tournament(original.id, held, originals)
        return await self._of_match(original.id, _seq_of(copy))

    async def _may_have(self, copy: Copy, digest: str) -> bool:
        try:
            match = (await self.matches.view(copy.id, ANYBODY)).match(copy.seq)
        except NotFound:
            return False
        return match.hash == copy.hash and digest in pictures_named(match)

    async def _has_forked(self, original: Original, copy: Copy) -> bool:
        """It looks at the whole record, of which nothing is sent."""
        if (copy.id, copy.hash) not in self._forked:
            events: Sequence[Recorded[object]]
            if original.is_tournament:
                events = (await self.tournaments.cache.current(copy.id)).events[copy.seq - 1 : copy.seq]
            else:
                events = (await self.matches.view(copy.id, ORGANISER)).events(copy.seq - 1, limit=1)
            if events and events[0].hash == copy.hash:
                return False
            self._forked.add((copy.id, copy.hash))
        self.warn(
            f"The history of {'tournament' if original.is_tournament else 'match'} {copy.id} has forked: "
            f"the copy's event {copy.seq} is not in the record here, as after a restore. "
            "The copy stays as it is, and the others go on."
        )
        return True

    async def _of_match(self, match_id: str, after: int) -> MatchLines | None:
        view = await self.matches.view(match_id, ANYBODY)
        if view.seq <= after or not view.witnessed:
            return None
        # A receipt vouches for its event, so an update can't stop before this server adopted the match.
        adoptions = [each.seq for each in view.events(after) if isinstance(each.event, MatchAdopted)]
        through = view.end_of_commit(max([after + LINES_AN_UPDATE, *adoptions]))
        events = view.events(after, limit=through - after)
        return MatchLines(match_id, after, _lines(events), self.signer.sign(match_id, events[-1]))

    async def _of_tournament(
        self, tournament_id: str, held: Mapping[str, Copy], originals: Mapping[str, Original]
    ) -> TournamentLines | None:
        def is_borne_out(recorded: Recorded[TournamentEvent]) -> bool:
            for match_id, seq in citations(recorded.event):
                copy, original = held.get(match_id), originals.get(match_id)
                is_forked = copy is not None and (copy.id, copy.hash) in self._forked
                if is_forked or (original and original.private):
                    self.warn(
                        f"The copy of tournament {tournament_id} stops before event {recorded.seq}, "
                        f"which tells of the {'forked' if is_forked else 'private'} match {match_id}."
                    )
                    return False
                if _seq_of(copy) < seq:
                    return False
            return True

        after = _seq_of(held.get(tournament_id))
        whole = await self.tournaments.cache.current(tournament_id)
        # Asked first, as a view reads every match, and a copy may be held up for hours.
        if not all(map(is_borne_out, whole.events[after : after + 1])):
            return None
        view = await self.tournaments.view(tournament_id, ANYBODY)
        events: list[Recorded[TournamentEvent]] = []
        for recorded in view.events[after:]:
            # A later withdrawal cuts the copy before an event that cites matches, so a receipt ends there.
            may_stop = bool(events) and events[-1].seq > view.foreign_through
            if (may_stop and citations(recorded.event)) or not is_borne_out(recorded):
                break
            events.append(recorded)
        if not events or events[-1].seq <= view.foreign_through:
            return None
        receipt = self.signer.sign(tournament_id, events[-1])
        return TournamentLines(tournament_id, after, _lines(events), receipt)


def _seq_of(copy: Copy | None) -> int:
    return copy.seq if copy else 0


def _lines(events: Sequence[Recorded[object]]) -> list[str]:
    return [recorded.line.decode() for recorded in events]
