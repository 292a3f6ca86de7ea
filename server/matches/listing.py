"""A match's entry in the match list. Its summary holds nothing that a spectator delay would hide."""

import unicodedata
from typing import Final

import msgspec
from msgspec import Struct, structs

from domain.model.events.match import Result
from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import DiceKind
from domain.model.setup.units import Player
from domain.model.state import Match
from domain.text.narration import Language, terms
from server.matches.queue import open_disputes_in, waiting_in
from server.matches.visibility import View, delay_of
from server.store.disputes import dispute_key
from server.store.listings import Found, ListingRow

WORDS_EDITION: Final = "C "
"""Opens a row's words. Change it with what a row holds, and the next start lists every match again.

It is a capital letter, which no search can find.
"""


class Listing(Struct, frozen=True):
    """`origin` is where an imported match came from. A match is live until it has a `result`.

    `disputes` counts the open and the settled, and is 0 while spectators are delayed. A tournament has
    `set_aside` a match that a slip or another match has replaced, or whose round it has taken back.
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
    disputes = open_disputes_in(match)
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
        waiting=waiting_in(match, created_at),
    )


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
    )


def listing_for(view: View) -> Listing:
    listing = listing_of(view.match(), view.events(limit=1)[0].at)
    return structs.replace(
        listing,
        private=view.private,
        tournament=view.tournament_id,
        origin=view.origin,
        set_aside=view.set_aside,
    )


def needs_relisting(before: Match, after: Match) -> bool:
    return (
        before.game.result != after.game.result
        or before.game.players != after.game.players
        or before.ledger.referees != after.ledger.referees
        or before.ledger.disputes is not after.ledger.disputes
    )


def search_words(text: str) -> list[str]:
    """Letter case, and the width of Japanese letters and digits, make no difference to a search."""
    return unicodedata.normalize("NFKC", text).casefold().replace("\0", " ").split()
