"""What every tournament system answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import TypeAlias

from msgspec import Struct

from domain.model.refusal import TournamentRefusal
from domain.model.tournament_causes import TournamentCause
from domain.tournament.events import RoundPaired
from domain.tournament.outcomes import Outcomes
from domain.tournament.ranking import Disregarded
from domain.tournament.sheet import TieBreak
from domain.tournament.state import Tournament

Pairs: TypeAlias = Sequence[tuple[str, str]]
"""Red and blue, from table 1 on."""


class Plan(Struct, frozen=True):
    pairs: Pairs
    byes: tuple[str, ...]
    bracket: tuple[str | None, ...] = ()

    @classmethod
    def among(cls, teams: Iterable[str], pairs: Pairs, bracket: tuple[str | None, ...] = ()) -> "Plan":
        """Whoever is left out has a bye."""
        paired = {team for pair in pairs for team in pair}
        return cls(pairs, tuple(team for team in teams if team not in paired), bracket)

    @classmethod
    def of(cls, paired: RoundPaired) -> "Plan":
        return cls([(pairing.red, pairing.blue) for pairing in paired.pairings], paired.byes, paired.bracket)


class ConcernKind(StrEnum):
    ROUNDS_AT_RISK = auto()
    SECOND_BYE = auto()
    BYE_AFTER_FORFEIT = auto()
    THIRD_SIDE_RUNNING = auto()
    KEPT_APART = auto()
    DEADLINES_START = auto()


class Concern(Struct, frozen=True):
    """Something that a round does, and that its system would rather avoid."""

    kind: ConcernKind
    teams: tuple[str, ...] = ()


class SystemRules(ABC):
    """With `pairs_by_results`, a round waits for every earlier result, and records those that it went by.

    The defaults are for a system that fixes who meets whom.
    """

    usual_tie_breaks: tuple[TieBreak, ...] = ()
    pairs_by_results = True
    is_scheduled = True

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]:
        chosen = self.tournament.sheet.tie_breaks
        return self.usual_tie_breaks if chosen is None else chosen

    @abstractmethod
    def last_round(self) -> int | None:
        """Unless the organiser closes the tournament sooner. None while it is open-ended."""

    @abstractmethod
    def plan(self, outcomes: Outcomes) -> Plan:
        """The next round."""

    def plan_by_hand(self, outcomes: Outcomes, pairs: Pairs) -> Plan:
        """The next round as the organiser would have it, if the system can bear that."""
        due = self.plan(outcomes)
        if sorted(map(sorted, pairs)) != sorted(map(sorted, due.pairs)):
            raise TournamentRefusal(TournamentCause.MEETINGS_ARE_FIXED)
        return Plan(pairs, due.byes, due.bracket)

    def allows(self, paired: RoundPaired) -> bool:
        """Whether a recorded round keeps to the system."""
        found, outcomes = Plan.of(paired), paired.outcomes
        return found == (self.plan_by_hand(outcomes, found.pairs) if paired.by_hand else self.plan(outcomes))

    def concerns(self, outcomes: Outcomes, plan: Plan) -> list[Concern]:
        return []

    def disregarded(self, outcomes: Outcomes, cut_short_at: int | None) -> Disregarded:
        """What the standings leave out, because of teams that have left. No round follows `cut_short_at`."""
        return Disregarded()

    def has_run_out(self) -> bool:
        """Whether no round can be paired, though there are rounds and teams left."""
        return False
