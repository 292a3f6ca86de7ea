"""What every format's writer does: take a match at a time, and hand back the bytes that are ready."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from domain.tournament.outcomes import Outcome, outcomes_of
from domain.tournament.standings import standings
from domain.tournament.state import Tournament
from server.exports.histories import MatchHistory, TournamentHistory
from server.exports.summary_rows import StandingRow, standing_rows


class Exported:
    """The little that is remembered of a tournament's matches, so that its standings agree with them."""

    def __init__(self) -> None:
        self.seqs: dict[str, int] = {}
        self._outcomes: dict[str, Outcome] = {}

    def note(self, history: MatchHistory) -> None:
        if history.tournament:
            self.seqs[history.match.id] = history.match.seq
            self._outcomes |= outcomes_of([history.match])

    def standings(self, tournament: Tournament) -> list[StandingRow]:
        return list(standing_rows(tournament.id, standings(tournament, self._outcomes)))


class Writer(ABC):
    """It yields after each step of its work, with or without bytes. There it can be paused or stopped."""

    def start(self) -> bytes:
        return b""

    @abstractmethod
    def add(self, history: MatchHistory) -> Iterator[bytes]: ...

    def finish(self, tournaments: Sequence[TournamentHistory], exported: Exported) -> Iterator[bytes]:
        return iter(())

    def close(self) -> None:  # noqa: B027 (most writers hold nothing)
        """Called whether or not the export was finished."""
