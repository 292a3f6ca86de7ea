"""The state of a tournament. Slips are its own, and recorded results stay in the matches."""

import hashlib

from msgspec import Struct
from msgspec.structs import replace

from domain.model.setup.units import Referee
from domain.model.versions import NEWEST, VERSIONS, Behaviours
from domain.model.vocabulary import Side
from domain.record.chain import milliseconds_between
from domain.tournament.events import Pairing
from domain.tournament.outcomes import Outcomes, Score
from domain.tournament.sheet import FirstRound, TournamentSheet
from domain.tournament.slips import Slips
from domain.tournament.teams import Team


class Fixture(Pairing, frozen=True, kw_only=True):
    """A pairing as it stands."""

    round: int
    table: int
    slips: Slips = Slips()

    @property
    def counted_match(self) -> str | None:
        """A slip that stands counts in place of the match."""
        return None if self.slips.stands else self.match


class Round(Struct, frozen=True, kw_only=True):
    """`field` has the teams that had not withdrawn, in order, and `absent` those of them that sat out.

    In a knockout, the `upheld` teams keep their places in `bracket`, whatever the earlier results now say.
    """

    number: int
    pairings: tuple[Fixture, ...]
    byes: tuple[str, ...]
    field: tuple[str, ...]
    absent: tuple[str, ...]
    by_hand: bool
    bracket: tuple[str | None, ...]
    upheld: tuple[str, ...] = ()

    @property
    def seated(self) -> set[str]:
        return {*self.byes, *(team for pairing in self.pairings for team in pairing.teams)}


class Unpairing(Struct, frozen=True):
    round: Round
    reason: str


class Timer(Struct, frozen=True):
    """It had so many `seconds` left at `since`, and has run from then on. With no `since`, it is stopped."""

    round: int
    seconds: int
    since: str | None

    def left_at(self, at: str) -> int:
        return max(self.seconds - milliseconds_between(self.since or at, at) // 1000, 0)


class Tournament(Struct, frozen=True, kw_only=True):
    """A tournament after event `seq`, whose time and hash are `at` and `hash`. Teams keep their order."""

    id: str
    sheet: TournamentSheet
    created_at: str
    seq: int
    at: str
    hash: str
    referees: dict[str, Referee]
    teams: dict[str, Team] = {}
    withdrawn: tuple[str, ...] = ()
    # The rounds that each team sits out, past and to come.
    absences: dict[str, tuple[int, ...]] = {}
    separations: frozenset[frozenset[str]] = frozenset()
    rounds: tuple[Round, ...] = ()
    unpairings: tuple[Unpairing, ...] = ()
    timer: Timer | None = None
    # Every match that has ever been a pairing's, even one that was replaced or taken back.
    matches: tuple[str, ...] = ()
    # Every id in use in its matches, and the team that it belongs to, if any.
    claims: dict[str, str | None] = {}
    closed_after: int | None = None
    # The last event before it last changed servers.
    adopted_after: int = 0

    @property
    def behaviours(self) -> Behaviours:
        return VERSIONS[self.sheet.setup.rules or NEWEST]

    @property
    def active(self) -> list[str]:
        return [team for team in self.teams if team not in self.withdrawn]

    @property
    def present(self) -> list[str]:
        """Those who can play in the next round."""
        return [team for team in self.active if len(self.rounds) + 1 not in self.absences.get(team, ())]

    @property
    def draw(self) -> tuple[str, ...]:
        """The random order that the next round would go by, if any. Anybody can work it out again."""
        if self.rounds or self.sheet.first_round is not FirstRound.RANDOM:
            return ()
        return tuple(sorted(self.active, key=lambda t: hashlib.sha256(f"{self.hash}:{t}".encode()).digest()))

    @property
    def starters(self) -> tuple[str, ...]:
        """Round 1's teams in order, which fix a round robin's whole schedule and a knockout's seeds."""
        return self.rounds[0].field if self.rounds else self.draw or tuple(self.active)

    @property
    def knockout_rounds(self) -> list[Round]:
        return [paired for paired in self.rounds if paired.bracket]

    @property
    def scored_rounds(self) -> list[Round]:
        """Those that give points, which a top cut's don't."""
        return [paired for paired in self.rounds if not (paired.bracket and self.sheet.top_cut)]

    @property
    def pairings(self) -> list[Fixture]:
        return [pairing for paired in self.rounds for pairing in paired.pairings]

    @property
    def counted_matches(self) -> list[str]:
        return [pairing.counted_match for pairing in self.pairings if pairing.counted_match]

    def before(self, number: int) -> "Tournament":
        """Its rounds and withdrawals as they were when a round was paired."""
        gone = tuple(team for team in self.teams if team not in self.rounds[number - 1].field)
        return replace(self, rounds=self.rounds[: number - 1], withdrawn=gone)

    def fixture(self, number: int, teams: frozenset[str]) -> Fixture | None:
        paired = (p for each in self.rounds if each.number == number for p in each.pairings)
        return next((pairing for pairing in paired if pairing.teams == teams), None)

    def score(self, pairing: Fixture, outcomes: Outcomes) -> Score | None:
        slip, whole = pairing.slips.stands, self.sheet.carrier_hp
        if slip is None:
            return outcomes.get(pairing.match or "")
        left = slip.carrier_hp
        return Score(
            winner=slip.winner,
            kills={side: slip.kills.of(side) for side in Side},
            carrier_damage={side.enemy: whole - left.of(side) for side in Side} if whole and left else {},
            forfeit=slip.forfeit,
            provisional=pairing.slips.is_disputed,
        )

    def named(self, pairings: list[Fixture]) -> str:
        return ", ".join(f"{self.teams[p.red].label} vs {self.teams[p.blue].label}" for p in pairings)
