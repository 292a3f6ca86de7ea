"""A match's entry in the match list. Its summary holds nothing that a spectator delay would hide."""

from typing import Final

import msgspec
from msgspec import UNSET, Struct, UnsetType, structs

from domain.model.events.match import Result
from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import DiceKind
from domain.model.setup.units import Player
from domain.model.state import Match
from domain.model.vocabulary import Side
from domain.text.folding import search_words
from domain.text.narration import Language, terms
from server.matches.queue import open_disputes_in, waiting_in
from server.matches.scores import MatchScore, score_of, stored_score
from server.matches.seats import seats_of
from server.matches.visibility import View, delay_of
from server.store.disputes import dispute_key
from server.store.listings import NO_CLOSENESS, Found, ListingRow

WORDS_EDITION: Final = "D "
"""Opens a row's words. Change it with what a row holds, and the next start lists every match again.

It is a capital letter, which no search can find.
"""


class Listing(Struct, frozen=True):
    """`origin` is where an imported match came from. A match is live until it has a `result`.

    `disputes` counts the open and the settled, and is 0 while spectators are delayed. A tournament has
    `set_aside` a match that a slip or another match has replaced, or whose round it has taken back.
    There is no `score` until play starts, or while spectators are delayed.
    A list of one name's matches gives the `named_side`, which that name played on.
    """

    id: str
    title: str | None
    scenario: ScenarioId
    dice: DiceKind
    created_at: str
    spectator_delay_s: int
    players: list[Player]
    result: Result | None
    disputes: int = 0
    private: bool = False
    tournament: str | None = None
    origin: str | None = None
    set_aside: bool = False
    score: MatchScore | None = None
    named_side: Side | UnsetType = UNSET


def listing_of(match: Match, created_at: str) -> Listing:
    setup = match.setup
    # Somebody who has just joined is news too.
    players = list(setup.players if delay_of(match) else match.game.players.values())
    return Listing(
        id=match.id,
        title=setup.title,
        scenario=setup.scenario,
        dice=setup.dice,
        created_at=created_at,
        spectator_delay_s=setup.spectator_delay_s,
        players=players,
        result=match.game.result,
        disputes=0 if delay_of(match) else len(match.ledger.disputes),
    )


def listing_row(match: Match, created_at: str) -> ListingRow:
    listing = listing_of(match, created_at)
    disputes, score, seats = open_disputes_in(match), score_of(match), seats_of(match.setup, listing.players)
    return ListingRow(
        created_at=created_at,
        finished=listing.result is not None,
        disputed=bool(disputes),
        members=[*match.game.players, *match.ledger.referees],
        words=_words_of(listing),
        summary=msgspec.json.encode(listing),
        referees=[*match.ledger.referees],
        dispute_keys=[dispute_key(dispute.at, match.id, dispute.seq) for dispute in disputes],
        disputes=[msgspec.json.encode(dispute) for dispute in disputes],
        scenario=listing.scenario,
        closeness=NO_CLOSENESS if score is None or score.closeness is None else score.closeness,
        losers=_losers(listing.result) if listing.result else [],
        kills=[match.kills[side] for side in Side] if listing.result else [],
        **seats._asdict(),
        score=stored_score(match),
        waiting=waiting_in(match, created_at),
    )


def _losers(result: Result) -> list[Side]:
    """A forfeit with no winner is a loss for both."""
    return [side for side in Side if side is not result.winner and (result.winner or result.is_forfeit)]


def _words_of(listing: Listing) -> str:
    """The ids, and every name that the list shows in either language.

    Each is stored without its spaces, so that both 山田太郎 and 山田 太郎 find it.
    """
    names = [listing.title or "", listing.scenario, *(player.id for player in listing.players)]
    for words in map(terms, Language):
        names += [words.of(listing.scenario), *map(words.name_of, listing.players)]
    return WORDS_EDITION + " ".join(dict.fromkeys("".join(search_words(name)) for name in names))


def listing_from(found: Found) -> Listing:
    listing = msgspec.json.decode(found.summary, type=Listing)
    return structs.replace(
        listing,
        private=found.private,
        tournament=found.tournament_id,
        origin=found.origin,
        set_aside=found.set_aside,
        score=msgspec.json.decode(found.score or b"null", type=MatchScore | None),
        named_side=Side(found.named_side) if found.named_side else UNSET,
    )


def listing_for(view: View) -> Listing:
    match = view.match()
    listing = listing_of(match, view.events(limit=1)[0].at)
    return structs.replace(
        listing,
        private=view.private,
        tournament=view.tournament_id,
        origin=view.origin,
        set_aside=view.set_aside,
        score=score_of(match),
    )


def needs_relisting(before: Match, after: Match) -> bool:
    return (
        before.game.result != after.game.result
        or (after.game.result is not None and before.game is not after.game)
        or before.game.players != after.game.players
        or before.ledger.referees != after.ledger.referees
        or before.ledger.disputes is not after.ledger.disputes
    )
