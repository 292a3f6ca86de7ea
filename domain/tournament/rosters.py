"""From a tournament's set-up and two rosters to a match's set-up, and checking both long before that."""

import re
from typing import Final

from msgspec.structs import replace

from domain.model.refusal import TournamentRefusal
from domain.model.setup.faults import SetupCause, SetupFault, SetupFaults
from domain.model.setup.sheet import BoardSheet, SetupSheet
from domain.model.setup.units import Player, Referee
from domain.model.tournament_causes import TournamentCause
from domain.model.versions import NEWEST
from domain.model.vocabulary import Side
from domain.setup.resolve import draft
from domain.tournament.events import Pairing
from domain.tournament.state import Tournament
from domain.tournament.teams import Team

_LONGEST_TITLE: Final = 120
_STAND_IN: Final = "~"  # No id that a person writes has it, so nothing clashes with a stand-in.


def match_sheet(tournament: Tournament, number: int, pairing: Pairing) -> SetupSheet:
    teams = {side: tournament.teams[pairing.team(side)] for side in Side}
    title = f"{tournament.sheet.title} R{number}: {teams[Side.RED].label} vs {teams[Side.BLUE].label}"
    return replace(
        tournament.sheet.setup,
        title=title[:_LONGEST_TITLE],
        referees=tuple(tournament.referees.values()),
        players=tuple(
            player
            for side, team in teams.items()
            for player in (team.captain(side), *team.members(side, team.prefix))
        ),
        units=tuple(unit for team in teams.values() for unit in team.fleet(team.prefix)),
    )


def settled(sheet: SetupSheet) -> SetupSheet:
    """A tournament's set-up, with its rules version, referee and turn limit written in. Raises SetupError."""
    if sheet.players or sheet.units:
        raise TournamentRefusal(TournamentCause.SETUP_HAS_TEAMS)
    setup, found = draft(replace(sheet, players=tuple(Player(id=_STAND_IN + s, side=s) for s in Side)))
    own = (fault for fault in found if fault.cause is not SetupCause.SIDE_WITHOUT_UNIT)
    SetupFaults(replace(fault, field=f"setup.{fault.field}") for fault in own).raise_any()
    if isinstance(sheet.board, BoardSheet):
        sheet = replace(sheet, board=replace(sheet.board, radius=setup.size.radius))
    return replace(sheet, rules=sheet.rules or NEWEST, referees=setup.referees, turn_limit=setup.turn_limit)


def check_roster(sheet: SetupSheet, team: Team) -> None:
    """Set the team against its own twin, which shows that it fits on either side. Raises SetupError."""
    twin = replace(team, id=_STAND_IN)
    players = [
        *(team.members(Side.RED, "") or [team.captain(Side.RED)]),
        *(twin.members(Side.BLUE, twin.prefix) or [twin.captain(Side.BLUE)]),
    ]
    units = [*team.fleet(""), *twin.fleet(twin.prefix)]
    trial = replace(sheet, referees=(Referee(_STAND_IN * 2),), players=tuple(players), units=tuple(units))
    faults: dict[tuple[str, SetupCause], SetupFault] = {}
    for fault in draft(trial)[1]:
        if fault.cause is SetupCause.SIDE_WITHOUT_UNIT and not team.units:
            continue
        field = _in_roster(fault.field, team)
        faults.setdefault((field, fault.cause), replace(fault, field=field))
    SetupFaults(faults.values()).raise_any()


def _in_roster(field: str, team: Team) -> str:
    """A field of the twin is the same field of the team."""
    lengths = {"players": len(team.players) or 1, "units": len(team.units)}
    return re.sub(r"^(players|units)\[(\d+)]", lambda m: f"{m[1]}[{int(m[2]) % lengths[m[1]]}]", field)
