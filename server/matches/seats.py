"""Who played in a match, by name. Nobody has an account, so a name is all that joins two matches."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.model.setup.sheet import Setup
from domain.model.setup.units import Player
from domain.model.vocabulary import Side
from domain.text.folding import name_key, shown_name


class Seats(NamedTuple):
    """The first three run side by side. A name that is on both sides has neither.

    `teams` has the keys of the two teams, in a match between teams.
    """

    name_keys: list[str]
    names: list[str]
    sides: list[Side | None]
    teams: list[str]


def seats_of(setup: Setup, players: Sequence[Player]) -> Seats:
    names: dict[str, str] = {}
    sides: dict[str, Side | None] = {}
    for player in players:
        if key := name_key(name := shown_name(player)):
            names.setdefault(key, name)
            sides[key] = player.side if sides.get(key, player.side) is player.side else None
    teams = [name_key(shown_name(team)) for side in Side if (team := _team_of(setup, side))]
    return Seats([*names], [*names.values()], [*sides.values()], teams if len(teams) == len(Side) else [])


def _team_of(setup: Setup, side: Side) -> Player | None:
    """A tournament seats a team as a side's first player, who commands it. Any others have the units."""
    first, *rest = (player for player in setup.players if player.side is side)
    has_units = any(unit.player == first.id for unit in setup.units)
    return first if first.commands_side and not (rest and has_units) else None
