"""All that differs between tournament systems. No other rule asks which system it is under."""

from typing import Protocol, assert_never

from domain.tournament.commands import System
from domain.tournament.events import RoundPaired
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Disregarded, TieBreak
from domain.tournament.round_robin import RoundRobin
from domain.tournament.state import Tournament
from domain.tournament.swiss import Swiss


class SystemRules(Protocol):
    """With `pairs_by_results`, a round waits for every earlier result, and records those that it went by."""

    tie_breaks: tuple[TieBreak, ...]
    pairs_by_results: bool
    takes_late_entries: bool

    def last_round(self, tournament: Tournament) -> int | None:
        """Unless the organiser closes the tournament sooner. None while it is open-ended."""

    def pair(self, tournament: Tournament, outcomes: Outcomes) -> list[tuple[str, str]]:
        """Red and blue for the next round. Whoever is left out has a bye."""

    def disregarded(self, tournament: Tournament, outcomes: Outcomes) -> Disregarded:
        """What the standings leave out, because of teams that have left."""

    def allows(self, tournament: Tournament, paired: RoundPaired) -> bool:
        """Whether a recorded round keeps to the system."""

    def has_run_out(self, tournament: Tournament) -> bool:
        """Whether no round can be paired, though there are rounds and teams left."""


def system_of(tournament: Tournament) -> SystemRules:
    match system := tournament.sheet.system:
        case System.SWISS:
            return Swiss()
        case System.ROUND_ROBIN:
            return RoundRobin()
        case _:
            assert_never(system)
