"""Running matches: opening one, handing out its tokens, and publishing it."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from domain.model.setup.sheet import SetupSheet
from domain.record.receipt import Receipt
from domain.setup.resolve import resolve
from server.errors import Conflict, Forbidden, NotFound, Phrase
from server.matches.callers import issue_tokens
from server.matches.play import LivePlay
from server.matches.visibility import Role, View
from server.store import records, tokens
from server.store.database import Database, Queries


class MatchTokens(Struct, frozen=True):
    """`referee` is the token of the first of the `referees`."""

    referee: str
    referees: dict[str, str]
    players: dict[str, str]


class Opened(Struct, frozen=True):
    id: str
    tokens: MatchTokens
    receipt: Receipt


class Issued(Struct, frozen=True):
    holder: str
    token: str


@dataclass(frozen=True)
class MatchAdmin:
    db: Database
    play: LivePlay
    announce: Callable[[str], None]

    async def open_match(self, sheet: SetupSheet) -> Opened:
        setup = resolve(sheet)
        async with self.db.transaction() as transaction:
            receipt = (await self.play.create(setup, within=transaction)).receipt
            referees, players = [r.id for r in setup.referees], [p.id for p in setup.players]
            return await _opened(transaction, receipt, referees, players)

    async def adopt_match(self, view: View) -> Opened:
        adopted, match = await self.play.adopt(view.id), view.match()
        return await _opened(self.db, adopted.receipt, list(match.ledger.referees), list(match.game.players))

    async def issue_token(self, view: View, holder: str) -> Issued:
        await self._check_authority(view, holder)
        issued = await issue_tokens(self.db, view.id, [holder])
        self.announce(view.id)
        return Issued(holder, issued[holder])

    async def revoke_token(self, view: View, holder: str) -> None:
        await self._check_authority(view, holder)
        own = await tokens.holders(self.db, view.id)
        if holder not in own and holder in await tokens.holders(self.db, view.tournament_id):
            raise Conflict(Phrase("tournaments_token"))
        await tokens.revoke(self.db, view.id, holder)
        self.announce(view.id)

    async def set_private(self, match_id: str, private: bool) -> None:
        await records.set_private(self.db, match_id, private)
        self.announce(match_id)

    async def _check_authority(self, view: View, holder: str) -> None:
        ledger = view.match().ledger
        if holder not in ledger.referees and holder not in ledger.player_ids:
            raise NotFound(f"This match has no player or referee {holder!r}.")
        if view.role is Role.ORGANISER or holder not in ledger.referees or holder == view.member:
            return
        # A referee hands a newly appointed colleague their token, but can't lock one out.
        if holder in await tokens.holders(self.db, view.id, view.tournament_id):
            raise Forbidden(Phrase("colleagues_token"))


async def _opened(db: Queries, receipt: Receipt, referee_ids: list[str], player_ids: list[str]) -> Opened:
    referees = await issue_tokens(db, receipt.match, referee_ids)
    players = await issue_tokens(db, receipt.match, player_ids)
    return Opened(receipt.match, MatchTokens(referees[referee_ids[0]], referees, players), receipt)
