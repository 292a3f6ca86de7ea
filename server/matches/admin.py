"""Running matches: opening one, handing out its tokens, and publishing it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec import Struct

from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import SYSTEM
from domain.record.receipt import Receipt
from domain.setup.resolve import resolve
from server.errors import Conflict, Forbidden, NotFound, Phrase
from server.matches.callers import grant_tokens
from server.matches.issuing import issue_once, reissuing
from server.matches.minting import Mint
from server.matches.play import LivePlay
from server.matches.retries import attempt_at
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
    mint: Mint
    announce: Callable[[str], None]

    async def open_match(self, sheet: SetupSheet, key: str | None = None) -> Opened:
        setup, match_id = resolve(sheet), self.mint.id(key)
        referees = self.mint.tokens(key, match_id, [referee.id for referee in setup.referees])
        players = self.mint.tokens(key, match_id, [player.id for player in setup.players])
        grant = partial(grant_tokens, scope=match_id, issued=referees | players)
        created = await self.play.create_once(match_id, setup, attempt_at(sheet, SYSTEM, key), grant)
        return _opened(created.receipt, referees, players)

    async def adopt_match(self, view: View, key: str | None = None) -> Opened:
        receipt = (await self.play.adopt(view.id, key)).receipt
        match = view.match(min(receipt.seq, view.seq))
        referees, players = match.ledger.referees, match.game.players
        issued = await issue_once(
            self.db, self.mint, view.id, [*referees, *players], occasion=receipt.hash, key=key
        )
        return _opened(receipt, {one: issued[one] for one in referees}, {one: issued[one] for one in players})

    async def issue_token(self, view: View, holder: str, key: str | None = None) -> Issued:
        _require_holder(view, holder)
        # A retry isn't checked again, as a new colleague has a token by then.
        check = partial(_check_authority, view=view, holder=holder)
        occasion = reissuing(holder, by=view.member)
        setup = view.match().setup
        is_latecomer = holder not in {each.id for each in setup.referees} | {
            each.id for each in setup.players
        }
        is_first = is_latecomer and holder not in await tokens.holders(self.db, view.tournament_id, ever=True)
        issued = await issue_once(
            self.db,
            self.mint,
            view.id,
            [holder],
            occasion=occasion,
            key=key,
            by=view.member,
            is_first=is_first,
            before=check,
        )
        self.announce(view.id)
        return Issued(holder, issued[holder])

    async def revoke_token(self, view: View, holder: str) -> None:
        _require_holder(view, holder)
        await _check_authority(self.db, view, holder)
        own = await tokens.holders(self.db, view.id)
        if holder not in own and holder in await tokens.holders(self.db, view.tournament_id):
            raise Conflict(Phrase("tournaments_token"))
        await tokens.revoke(self.db, view.id, holder)
        self.announce(view.id)

    async def set_private(self, match_id: str, private: bool) -> None:
        await records.set_private(self.db, match_id, private)
        self.announce(match_id)


async def _check_authority(db: Queries, view: View, holder: str) -> None:
    ledger = view.match().ledger
    if view.role is Role.ORGANISER or holder not in ledger.referees or holder == view.member:
        return
    # A referee hands a newly appointed colleague their token, but can't lock one out.
    if holder in await tokens.holders(db, view.id, view.tournament_id):
        raise Forbidden(Phrase("colleagues_token"))


def _require_holder(view: View, holder: str) -> None:
    if holder not in view.match().ledger.people:
        raise NotFound(f"This match has no player or referee {holder!r}.")


def _opened(receipt: Receipt, referees: dict[str, str], players: dict[str, str]) -> Opened:
    return Opened(receipt.match, MatchTokens(next(iter(referees.values())), referees, players), receipt)
