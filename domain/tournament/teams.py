"""A team and its roster, and how they appear in a match."""

from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import asdict, replace

from domain.model.setup.sheet import MOST_PLAYERS, MOST_UNITS
from domain.model.setup.units import Design, Player, UnitSheet
from domain.model.vocabulary import Id, Label, Level, Side, StandingOrder, Written

# A side has half of a match's places, and the team itself takes one of the players'.
MOST_MEMBERS: Final = MOST_PLAYERS // 2 - 1
MOST_ROSTER_UNITS: Final = MOST_UNITS // 2


class Member(Written, frozen=True):
    id: Id
    """What the team's units call them. In a match, the team's id goes in front."""
    name: Label | None = None
    """What pages call them."""


class RosterUnit(Design, frozen=True, kw_only=True):
    """A set-up's unit, but with no place, since its side changes from round to round."""

    player: Id | None = None
    """The id of its player in the team. By default, the first."""
    model: Id | None = None
    """The catalogue id of its model."""
    level: Level | None = None
    """The level that it starts at. By default, that of its place, or its own deck."""
    standing_order: StandingOrder = StandingOrder.ASK
    """Whether it reacts `always` or `never`, or waits to `ask` its player."""
    summon: bool = False
    """Whether it is a summon, which doesn't count towards its player's limit on units."""
    scale_approved: bool = False
    """Whether its `scale` may be outside the four classes."""


class Team(Written, frozen=True, kw_only=True):
    id: Id
    """What the record and the API call it. It is also its captain's id in each match."""
    name: Label | None = None
    """What pages call it."""
    players: Annotated[tuple[Member, ...], Meta(max_length=MOST_MEMBERS)] = ()
    """Its members. With none, the team is one person."""
    units: Annotated[tuple[RosterUnit, ...], Meta(max_length=MOST_ROSTER_UNITS)]
    """Its roster. With none, its matches can't be recorded, and it hands in slips."""

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def prefix(self) -> str:
        """Goes before its players' and units' ids in a match, as another team may use the same ones."""
        return f"{self.id}-"

    def captain(self, side: Side) -> Player:
        """The team itself is a player, whom its one token speaks as."""
        return Player(id=self.id, name=self.name, side=side, commands_side=True)

    def members(self, side: Side, prefix: str) -> list[Player]:
        return [Player(id=prefix + member.id, name=member.name, side=side) for member in self.players]

    def fleet(self, prefix: str) -> list[UnitSheet]:
        return [
            replace(UnitSheet(**asdict(unit)), id=prefix + unit.id, player=self._owner(unit, prefix))
            for unit in self.units
        ]

    def _owner(self, unit: RosterUnit, prefix: str) -> str:
        if self.players:
            return prefix + (unit.player or self.players[0].id)
        return self.id if unit.player in (None, self.id) else f"{prefix}{unit.player}"


class Entrant(Team, frozen=True, kw_only=True):
    """A team as it is entered, when it may leave out its `units`."""

    units: Annotated[tuple[RosterUnit, ...], Meta(max_length=MOST_ROSTER_UNITS)] = ()

    @property
    def team(self) -> Team:
        return Team(**asdict(self))
