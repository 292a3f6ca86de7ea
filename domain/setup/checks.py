"""The checks on a set-up that look across its entries: its version, ids, people and rosters."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import UNSET

from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause, SetupFaults
from domain.model.setup.house import PLAYER_UNITS_AT_SEA, stated
from domain.model.setup.scenario import FIRST_SCENARIOS
from domain.model.setup.sheet import Setup
from domain.model.setup.units import Profile
from domain.model.vocabulary import SYSTEM, Side

_NEWER_NUMBERS: Final = ("missile_range", "missile_rating", "missile_bonus", "unit_missiles", "player_units")


def check_ids(ids: Iterable[tuple[str, str]], reserved: Iterable[str], faults: SetupFaults) -> None:
    """`ids` are pairs of a field and the id in it."""
    taken = set(reserved)
    for field, used in ids:
        if used in taken:
            faults.add(field, SetupCause.ID_TAKEN, id=used)
        taken.add(used)


def check_version(setup: Setup, faults: SetupFaults) -> None:
    """scenario.choice"""
    if setup.behaviours.has_more_scenarios:
        return
    fields = [f"house.{name}" for name in _NEWER_NUMBERS if getattr(setup.house, name) is not UNSET]
    for field in fields if setup.scenario in FIRST_SCENARIOS else ["scenario", *fields]:
        faults.add(field, SetupCause.NEEDS_NEWER_RULES, Rule.SCENARIO_CHOICE, version=2)


def check_people(setup: Setup, faults: SetupFaults) -> None:
    referees = [(f"referees[{index}].id", referee.id) for index, referee in enumerate(setup.referees)]
    players = [(f"players[{index}].id", player.id) for index, player in enumerate(setup.players)]
    check_ids([*referees, *players], [SYSTEM], faults)
    sides = {player.id: player.side for player in setup.players}
    for side in Side:
        if side not in sides.values():
            faults.add("players", SetupCause.SIDE_WITHOUT_PLAYER, side=side)


def check_both_sides_field_units(setup: Setup, faults: SetupFaults) -> None:
    """Only where there are carriers can a side play with no units (unit.out)."""
    fielding = {profile.player for profile in setup.units}
    for side in Side:
        if not setup.at_sea and not any(p.side is side and p.id in fielding for p in setup.players):
            faults.add("units", SetupCause.SIDE_WITHOUT_UNIT, Rule.SKIRMISH_VICTORY, side=side)


def check_roster(
    setup: Setup, earlier: Sequence[Profile], profile: Profile, field: str, faults: SetupFaults
) -> None:
    """roster.size, roster.points: the fault is laid on the unit that takes its player past a limit."""
    own = [*(other for other in earlier if other.player == profile.player), profile]
    count = sum(not unit.summon for unit in own)
    most = stated(setup.house.player_units, PLAYER_UNITS_AT_SEA if setup.at_sea else None)
    if most is not None and not profile.summon and count > most:
        faults.add(
            f"{field}.player",
            SetupCause.TOO_MANY_UNITS,
            Rule.ROSTER_SIZE,
            player=profile.player,
            most=most,
        )
    points, limit = sum(unit.cost for unit in own), setup.point_limit
    if limit is not None and profile.cost and points > limit:
        faults.add(
            field,
            SetupCause.OVER_THE_POINTS,
            Rule.ROSTER_POINTS,
            player=profile.player,
            points=points,
            most=limit,
        )
