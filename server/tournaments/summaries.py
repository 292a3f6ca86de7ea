"""What a tournament's notice board shows: its details, its table, and the matches still to play."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.setup.units import Referee
from domain.model.vocabulary import Side
from domain.tournament.ending import last_round
from domain.tournament.outcomes import outcomes_of
from domain.tournament.sheet import DrawnTies, FirstRound, Points, System
from domain.tournament.standings import Standings, standings
from domain.tournament.state import Timer, Tournament
from domain.tournament.teams import Team
from server.matches.visibility import Role
from server.store.records import TournamentHead
from server.tournaments.rounds import is_hidden
from server.tournaments.visibility import TournamentView, timer_of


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
    """`member` is the caller's team or referee id. `rounds` is how many there will be, if that is known.

    `draw` is round 1's random order. `carrier_hp` is what a carrier starts with, if there are any.
    """

    tournament: TournamentListing
    role: Role
    member: str | None
    seq: int
    rounds: int | None
    setup: SetupSheet
    referees: list[Referee]
    teams: list[Team]
    withdrawn: tuple[str, ...]
    absences: dict[str, tuple[int, ...]]
    separations: list[list[str]]
    points: Points
    top_cut: int | None
    drawn_ties: DrawnTies
    first_round: FirstRound
    draw: tuple[str, ...]
    carrier_hp: int | None
    timer: Timer | None


class ShownStandings(Standings, frozen=True, kw_only=True):
    """`hidden` matches are private from the caller, and count for nothing in this table."""

    hidden: int


class WaitingMatch(Struct, frozen=True):
    """`side` is the caller's, if they are playing."""

    match: str
    round: int
    table: int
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
    tournament, sheet = view.tournament, view.tournament.sheet
    is_drawn = tournament.rounds and sheet.first_round is FirstRound.RANDOM
    return TournamentOverview(
        tournament=listing_of(view.head, tournament),
        role=view.role,
        member=view.member,
        seq=tournament.seq,
        rounds=last_round(tournament),
        setup=sheet.setup,
        referees=list(tournament.referees.values()),
        teams=list(tournament.teams.values()),
        withdrawn=tournament.withdrawn,
        absences={team: rounds for team, rounds in tournament.absences.items() if rounds},
        separations=sorted(map(sorted, tournament.separations)),
        points=replace(sheet.points, bye=sheet.points.for_a_bye),
        top_cut=sheet.top_cut,
        drawn_ties=sheet.drawn_ties,
        first_round=sheet.first_round,
        draw=tuple(team for team in tournament.starters if is_drawn and team in tournament.teams),
        carrier_hp=sheet.carrier_hp,
        timer=_timer(view),
    )


def standings_for(view: TournamentView) -> ShownStandings:
    table = standings(view.tournament, outcomes_of(view.matches.values()))
    hidden = sum(is_hidden(pairing, view) for pairing in view.tournament.pairings)
    return ShownStandings(**asdict(table), hidden=hidden)


def waiting_for(view: TournamentView) -> Waiting:
    """A team's unfinished matches, those that a referee referees, or for the organiser, all of them."""
    waiting = []
    for pairing in view.tournament.pairings:
        match = view.matches.get(pairing.counted_match or "")
        if match is None or match.game.result is not None:
            continue
        side = next((side for side in Side if pairing.team(side) == view.member), None)
        if side or view.role is Role.ORGANISER or view.member in match.ledger.referees:
            to_move = side in match.waiting_for
            waiting.append(
                WaitingMatch(match.id, pairing.round, pairing.table, pairing.red, pairing.blue, side, to_move)
            )
    return Waiting(waiting)


def _timer(view: TournamentView) -> Timer | None:
    """It has done its job once its round has every result."""
    tournament, timer = view.tournament, timer_of(view.head, view.tournament, view.now)
    timed = tournament.rounds[timer.round - 1].pairings if timer else ()
    outcomes = outcomes_of(view.matches[p.match] for p in timed if p.match and p.match in view.matches)
    return None if all(tournament.score(pairing, outcomes) for pairing in timed) else timer
