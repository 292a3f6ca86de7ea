"""Preparing a match days ahead. Its tokens are issued now, and event 1 is written only when it starts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import msgspec
from msgspec import Struct

from domain.model.setup.sheet import Setup, SetupSheet
from domain.model.setup.units import Player
from domain.model.vocabulary import SYSTEM
from domain.setup.resolve import draft as make_out
from domain.setup.resolve import resolve
from server.errors import Conflict, Forbidden, NotFound, Phrase
from server.matches.blank_names import refuse_blank_names
from server.matches.callers import Caller, digest_of, grant_tokens
from server.matches.issuing import issue_once, reissuing
from server.matches.minting import Mint
from server.matches.play import Accepted, LivePlay
from server.matches.retries import already_written, attempt_at, use_key
from server.matches.visibility import Role
from server.store import drafts, tokens
from server.store.appends import Attempt
from server.store.database import Database, Queries
from server.store.drafts import DraftRow

MOST_LISTED: Final = 200
NO_SUCH_DRAFT: Final = "There is no such draft."
CHANGED: Final = Phrase("draft_changed")


class Draft(Struct, frozen=True):
    """A draft as one caller stands to it. `tokens` are those that were issued just now."""

    row: DraftRow
    sheet: SetupSheet
    role: Role
    member: str | None
    tokens: dict[str, str] = {}

    @property
    def setup(self) -> Setup:
        """As far as it can be made out, faults and all."""
        return _made_out(self.row.sheet)

    @property
    def player(self) -> Player | None:
        if self.role is not Role.PLAYER:
            return None
        return next(player for player in self.setup.players if player.id == self.member)


class _Edit(Struct, frozen=True):
    sheet: SetupSheet


class _Start(Struct, frozen=True):
    pass


@dataclass(frozen=True)
class Drafts:
    db: Database
    play: LivePlay
    mint: Mint

    async def create(self, sheet: SetupSheet, key: str | None = None) -> Draft:
        row = DraftRow(self.mint.id(key), 1, msgspec.json.encode(sheet), started=False)
        attempt = attempt_at(sheet, SYSTEM, key)
        issued = self._tokens(row, attempt, _roles(row))
        try:
            async with self.db.transaction() as transaction:
                await use_key(transaction, row.id, attempt, row.revision, row.revision)
                await drafts.create(transaction, row.id, row.sheet)
                await grant_tokens(transaction, row.id, issued)
        except Conflict:
            if not await already_written(self.db, row.id, attempt):
                raise
        return Draft(row, sheet, Role.ORGANISER, None, issued)

    async def unstarted(self) -> list[Draft]:
        rows = await drafts.unstarted(self.db, MOST_LISTED)
        return [Draft(row, _sheet_of(row), Role.ORGANISER, None) for row in rows]

    async def read(self, draft_id: str, caller: Caller) -> Draft:
        """To anybody who isn't in it, a draft doesn't exist."""
        row, grant = await drafts.read(self.db, draft_id), caller.grant
        if row is None:
            raise NotFound(NO_SUCH_DRAFT)
        sheet = _sheet_of(row)
        if caller.organiser:
            return Draft(row, sheet, Role.ORGANISER, None)
        if grant is None or grant.scope != draft_id or (role := _roles(row).get(grant.holder)) is None:
            raise NotFound(NO_SUCH_DRAFT)
        return Draft(row, sheet, role, grant.holder)

    async def edit(
        self, draft_id: str, caller: Caller, sheet: SetupSheet, revision: int | None, key: str | None = None
    ) -> Draft:
        """Whoever keeps their id and their role keeps their token."""
        draft = await self._as_official(draft_id, caller)
        attempt = attempt_at(_Edit(sheet), draft.member or SYSTEM, key)
        try:
            return await self._edit(_require_editable(draft, revision), sheet, attempt)
        except (Conflict, Forbidden):
            if not (written := await already_written(self.db, draft_id, attempt)):
                raise
        row = DraftRow(draft_id, written.stop, msgspec.json.encode(sheet), started=False)
        # Who was new in that revision isn't kept, but only their tokens were granted.
        minted = self._tokens(row, attempt, _roles(row))
        granted = await tokens.unrevoked(self.db, [digest_of(token) for token in minted.values()])
        issued = {holder: token for holder, token in minted.items() if digest_of(token) in granted}
        return Draft(row, sheet, draft.role, draft.member, issued)

    async def _edit(self, draft: Draft, sheet: SetupSheet, attempt: Attempt | None) -> Draft:
        refuse_blank_names(sheet, draft.sheet)
        row = draft.row._replace(revision=draft.row.revision + 1, sheet=msgspec.json.encode(sheet))
        before, after = _roles(draft.row), _roles(row)
        changed = {holder for holder in before | after if before.get(holder) is not after.get(holder)}
        touches_referees = any(Role.REFEREE in (before.get(h), after.get(h)) for h in changed)
        if draft.role is Role.REFEREE and (touches_referees or _heads(draft.sheet) != _heads(sheet)):
            raise Forbidden(Phrase("draft_referees"))
        issued = self._tokens(row, attempt, [holder for holder in after if holder in changed])
        async with self.db.transaction() as transaction:
            await use_key(transaction, row.id, attempt, row.revision, row.revision)
            if not await drafts.advance(transaction, draft.row, sheet=row.sheet, started=False):
                raise Conflict(CHANGED)
            for holder in changed - after.keys():
                await tokens.revoke(transaction, row.id, holder)
            await grant_tokens(transaction, row.id, issued, draft.member or SYSTEM)
        return Draft(row, sheet, draft.role, draft.member, issued)

    async def issue_token(self, draft_id: str, caller: Caller, holder: str, key: str | None = None) -> str:
        draft = _require_editable(await self._as_official(draft_id, caller))
        role = _roles(draft.row).get(holder)
        if role is None:
            raise NotFound(f"This draft has no player or referee {holder!r}.")
        if role is Role.REFEREE and not caller.organiser and holder != draft.member:
            raise Forbidden(Phrase("colleagues_token"))
        occasion = reissuing(holder, by=draft.member)
        issued = await issue_once(
            self.db, self.mint, draft_id, [holder], occasion=occasion, key=key, by=draft.member
        )
        return issued[holder]

    async def start(
        self, draft_id: str, caller: Caller, revision: int | None, key: str | None = None
    ) -> Accepted:
        draft = await self._as_official(draft_id, caller)
        attempt = attempt_at(_Start(), draft.member or SYSTEM, key)
        if draft.row.started and (first_answer := await self.play.answered(draft_id, attempt)):
            return first_answer
        _require_editable(draft, revision)

        async def close_draft(transaction: Queries) -> None:
            if not await drafts.advance(transaction, draft.row, sheet=draft.row.sheet, started=True):
                raise Conflict(CHANGED)

        return await self.play.create_once(draft_id, resolve(draft.sheet), attempt, close_draft)

    async def discard(self, draft_id: str, caller: Caller) -> None:
        _require_editable(await self._as_official(draft_id, caller))
        if not await drafts.discard(self.db, draft_id):
            raise Conflict(CHANGED)

    async def _as_official(self, draft_id: str, caller: Caller) -> Draft:
        draft = await self.read(draft_id, caller)
        if draft.role is Role.PLAYER:
            raise Forbidden("Only this draft's referees and the organiser can do that.")
        return draft

    def _tokens(self, row: DraftRow, attempt: Attempt | None, holders: Iterable[str]) -> dict[str, str]:
        return self.mint.tokens(attempt.key if attempt else None, f"{row.id} {row.revision}", holders)


def _require_editable(draft: Draft, revision: int | None = None) -> Draft:
    if draft.row.started:
        raise Conflict(Phrase("draft_started"))
    if revision not in (None, draft.row.revision):
        raise Conflict(CHANGED)
    return draft


def points_by_player(setup: Setup) -> dict[str, int]:
    return {p.id: sum(unit.cost for unit in setup.units if unit.player == p.id) for p in setup.players}


def _sheet_of(row: DraftRow) -> SetupSheet:
    return msgspec.json.decode(row.sheet, type=SetupSheet)


@lru_cache(MOST_LISTED)
def _made_out(stored_sheet: bytes) -> Setup:
    """Kept, because waiting players ask often, and placing every unit is slow."""
    setup, _ = make_out(msgspec.json.decode(stored_sheet, type=SetupSheet))
    return setup


def _heads(sheet: SetupSheet) -> set[str]:
    return {referee.id for referee in sheet.referees if referee.head}


def _roles(row: DraftRow) -> dict[str, Role]:
    """An id that is both a referee's and a player's is a fault, and meanwhile gets the lesser role."""
    setup = _made_out(row.sheet)
    return {r.id: Role.REFEREE for r in setup.referees} | {p.id: Role.PLAYER for p in setup.players}
