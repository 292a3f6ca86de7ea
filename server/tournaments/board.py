"""All that a tournament's pages show, as of one moment."""

from msgspec import Struct

from server.tournaments.rounds import Pairings, pairings_for
from server.tournaments.summaries import (
    ShownStandings,
    TournamentOverview,
    Waiting,
    overview_for,
    standings_for,
    waiting_for,
)
from server.tournaments.visibility import TournamentView


class Board(Struct, frozen=True):
    overview: TournamentOverview
    pairings: Pairings
    standings: ShownStandings
    waiting: Waiting


def board_for(view: TournamentView) -> Board:
    return Board(overview_for(view), pairings_for(view), standings_for(view), waiting_for(view))
