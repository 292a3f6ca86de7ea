"""All that a tournament's pages show, as of one moment."""

from collections.abc import Hashable
from typing import Any, Final

import msgspec
from msgspec import Raw, Struct

from domain.model.state import Match
from domain.tournament.keys import KeyTrail
from domain.tournament.outcomes import has_play
from server.matches.recent import keep_recent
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

MOST_SIGHTS: Final = 50

_results: dict[Hashable, list[Any]] = {}


class Board(Struct, frozen=True):
    overview: TournamentOverview
    pairings: Pairings
    standings: ShownStandings
    waiting: Waiting


def board_for(view: TournamentView) -> Board:
    """Everybody who sees the same of the matches shares one encoding of the pairings and the table."""
    sight = (view.tournament.hash, frozenset(_shown_of(m, view.keys[m.id]) for m in view.matches.values()))
    encoded = _results.get(sight) or [
        Raw(msgspec.json.encode(part(view))) for part in (pairings_for, standings_for)
    ]
    pairings, standings = keep_recent(_results, sight, encoded, MOST_SIGHTS)
    return Board(overview_for(view), pairings, standings, waiting_for(view))


def _shown_of(match: Match, keys: KeyTrail) -> Hashable:
    """Most declarations change nothing on the board."""
    if match.game.result:
        return match.hash
    return match.id, has_play(match), sum(use.seq <= match.seq for use in keys.uses)
