"""What a tournament's notice board shows: its details, pairings, table, and the matches still to play."""

from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import asdict

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.setup.units import Referee
from domain.model.state import Match
from domain.model.vocabulary import Side
from domain.tournament.commands import System
from domain.tournament.ending import last_round
from domain.tournament.events import Pairing
from domain.tournament.keys import KeyChange, key_changes
from domain.tournament.outcomes import Outcomes, outcomes_of
from domain.tournament.standings import Standings, standings
from domain.tournament.state import Tournament
from domain.tournament.teams import Team
from server.matches.visibility import Role
from server.store.records import TournamentHead
from server.tournaments.visibility import TournamentView


class TournamentListing(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    system: System
    scenario: ScenarioId
    created_at: str
    teams: int
    rounds_paired: int
    private: bool
    origin: str | None


class TournamentOverview(Struct, frozen=True, kw_only=True):
    """`member` is the caller's team or referee id. `rounds` is how many there will be, if that is known."""

    tournament: TournamentListing
    role: Role
    member: str | None
    seq: int
    rounds: int | None
    setup: SetupSheet
    referees: list[Referee]
    teams: list[Team]
    withdrawn: tuple[str, ...]


class Progress(StrEnum):
    HIDDEN = auto()
    PLAYING = auto()
    PROVISIONAL = auto()
    FINAL = auto()


class ShownPairing(Struct, frozen=True):
    """`winner` is a team. A result with none is a draw, or with `forfeit`, a loss for both."""

    red: str
    blue: str
    match: str | None
    status: Progress
    winner: str | None = None
    forfeit: bool = False


class ShownRound(Struct, frozen=True, omit_defaults=True):
    number: int
    pairings: list[ShownPairing]
    byes: tuple[str, ...]
    key_changes: list[KeyChange] = []


class Pairings(Struct, frozen=True):
    rounds: list[ShownRound]


class ShownStandings(Standings, frozen=True, kw_only=True):
    """`hidden` matches are private from the caller, and count for nothing in this table."""

    hidden: int


class WaitingMatch(Struct, frozen=True):
    """`side` is the caller's, if they are playing."""

    match: str
    round: int
    red: str
    blue: str
    side: Side | None
    your_move: bool


class Waiting(Struct, frozen=True):
    matches: list[WaitingMatch]


def listing_of(head: TournamentHead, tournament: Tournament) -> TournamentListing:
    return TournamentListing(
        id=tournament.id,
        title=tournament.sheet.title,
        system=tournament.sheet.system,
        scenario=tournament.sheet.setup.scenario,
        created_at=tournament.created_at,
        teams=len(tournament.teams),
        rounds_paired=len(tournament.rounds),
        private=head.private,
        origin=head.origin,
    )


def overview_for(view: TournamentView) -> TournamentOverview:
    tournament = view.tournament
    return TournamentOverview(
        tournament=listing_of(view.head, tournament),
        role=view.role,
        member=view.member,
        seq=tournament.seq,
        rounds=last_round(tournament),
        setup=tournament.sheet.setup,
        referees=list(tournament.referees.values()),
        teams=list(tournament.teams.values()),
        withdrawn=tournament.withdrawn,
    )


def pairings_for(view: TournamentView) -> Pairings:
    outcomes = outcomes_of(view.matches.values())
    changes = list(key_changes(view.tournament, view.matches, view.keys))
    rounds = []
    for paired in view.tournament.rounds:
        pairings = [_shown(pairing, view, outcomes) for pairing in paired.pairings]
        matches = {pairing.match for pairing in paired.pairings}
        own = [change for change in changes if change.match in matches]
        rounds.append(ShownRound(paired.number, pairings, paired.byes, own))
    return Pairings(rounds)


def standings_for(view: TournamentView) -> ShownStandings:
    table = standings(view.tournament, outcomes_of(view.matches.values()))
    hidden = sum(pairing.match not in view.matches for pairing in view.tournament.pairings)
    return ShownStandings(**asdict(table), hidden=hidden)


def waiting_for(view: TournamentView) -> Waiting:
    """A team's unfinished matches, those that a referee referees, or for the organiser, all of them."""
    waiting = []
    for paired in view.tournament.rounds:
        for pairing in paired.pairings:
            match = view.matches.get(pairing.match)
            if match is None or match.game.result is not None:
                continue
            side = next((side for side in Side if pairing.team(side) == view.member), None)
            if side or view.role is Role.ORGANISER or view.member in match.ledger.referees:
                to_move = side in _sides_to_move(match)
                waiting.append(
                    WaitingMatch(match.id, paired.number, pairing.red, pairing.blue, side, to_move)
                )
    return Waiting(waiting)


def _shown(pairing: Pairing, view: TournamentView, outcomes: Outcomes) -> ShownPairing:
    if pairing.match not in view.matches:
        return ShownPairing(pairing.red, pairing.blue, None, Progress.HIDDEN)
    outcome = outcomes.get(pairing.match)
    if outcome is None:
        return ShownPairing(pairing.red, pairing.blue, pairing.match, Progress.PLAYING)
    status = Progress.PROVISIONAL if outcome.provisional else Progress.FINAL
    winner = pairing.team(outcome.winner) if outcome.winner else None
    return ShownPairing(pairing.red, pairing.blue, pairing.match, status, winner, outcome.forfeit)


def _sides_to_move(match: Match) -> list[Side]:
    if match.ledger.paused:
        return []
    awaited = match.game.reaction or match.game.phase
    return match.ledger.awaited_sides or match.ledger.awaited_shares or ([awaited.side] if awaited else [])
