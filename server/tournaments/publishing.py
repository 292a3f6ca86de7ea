"""What an organiser needs to know before publishing or withdrawing any of a tournament's matches."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from msgspec import Struct

from domain.tournament import events
from domain.tournament.events import Pairing
from server.store import tournaments
from server.store.database import Queries
from server.tournaments.summaries import ShownStandings, standings_for
from server.tournaments.visibility import TournamentView


class TournamentMatch(Struct, frozen=True):
    """It `counts` unless it has been replaced or taken back. A `withdrawn` one is private by itself."""

    id: str
    title: str | None
    round: int
    red: str
    blue: str
    counts: bool
    finished: bool
    private: bool
    withdrawn: bool


async def matches_of(db: Queries, view: TournamentView) -> list[TournamentMatch]:
    """Every match that has been a pairing's, as it was last paired. The view is the organiser's."""
    private = await tournaments.private_matches(db, view.tournament.id)
    counted = set(view.tournament.counted_matches)
    latest = {pairing.match: (number, pairing) for number, pairing in _pairings(view) if pairing.match}
    return [
        TournamentMatch(
            id=match_id,
            title=view.matches[match_id].setup.title,
            round=number,
            red=pairing.red,
            blue=pairing.blue,
            counts=match_id in counted,
            finished=view.matches[match_id].game.result is not None,
            private=match_id in private,
            withdrawn=private.get(match_id, False),
        )
        for match_id, (number, pairing) in latest.items()
    ]


def public_standings(view: TournamentView, private: Collection[str]) -> ShownStandings:
    """The table that spectators would see. A delay makes no difference, as it ends with the result."""
    shown = {match_id: match for match_id, match in view.matches.items() if match_id not in private}
    return standings_for(replace(view, matches=shown))


def _pairings(view: TournamentView) -> Iterator[tuple[int, Pairing]]:
    for recorded in view.events:
        match recorded.event:
            case events.RoundPaired(number, pairings):
                yield from ((number, pairing) for pairing in pairings)
            case events.MatchAttached(number, pairing):
                yield number, pairing
