"""A set-up as an organiser writes it, and as the record keeps it."""

from enum import StrEnum, auto
from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from domain.model.deadlines import Deadline
from domain.model.setup.bodies import BodyPart, stock_part
from domain.model.setup.house import House, Options
from domain.model.setup.scenario import SCENARIOS, BoardKind, CombatKind, ScenarioId
from domain.model.setup.tables import LocationTable, Tables
from domain.model.setup.terrain import Terrain, TerrainKind
from domain.model.setup.units import Catalogue, Player, Profile, Referee, UnitSheet
from domain.model.versions import NEWEST, VERSIONS, Behaviours, Version
from domain.model.vocabulary import (
    STEP,
    Facing,
    Label,
    Length,
    Level,
    PartId,
    Point,
    Positive,
    Seconds,
    Side,
    Written,
)

MOST_PLAYERS: Final = 40
MOST_UNITS: Final = 80
MOST_REFEREES: Final = 20

Turns = Annotated[int, Meta(ge=1, le=100_000)]
Radius = Annotated[int, Meta(ge=1, le=40)]
TableSide = Annotated[int, Meta(ge=1000, le=50_000)]


class DiceKind(StrEnum):
    SERVER = auto()
    TABLE = auto()
    JOINT = auto()


class Signatures(StrEnum):
    OPTIONAL = auto()
    REQUIRED = auto()


class _TableSize(Written, frozen=True, omit_defaults=False):
    width: TableSide = 5400
    """A table's length along x, in millimetres."""
    height: TableSide = 2700
    """A table's length along y, in millimetres."""


class BoardSheet(_TableSize, frozen=True):
    """A table has a width and a height, and a hex board a radius."""

    radius: Radius | UnsetType = UNSET
    """The hexes from a hex board's middle hex to its edge. By default 10, or 16 with carriers."""


class BoardSize(_TableSize, frozen=True):
    """As it was settled. A table has a width and a height, and a hex board a radius."""

    radius: Radius = 10
    """The hexes from a hex board's middle hex to its edge."""


class Berth(Written, frozen=True):
    """Where a carrier starts."""

    at: Point | None = None
    """The centre of its hull: `[x, y]` in millimetres, or axial on hexes."""
    facing: Facing | None = None
    """The way that its bow points, in degrees counter-clockwise from +x."""


class SetupSheet(Written, frozen=True, kw_only=True):
    """What is played, and by whom. With neither players nor units, the scenario's stock ones play."""

    title: Label | None = None
    """What lists of matches call it."""
    scenario: ScenarioId = ScenarioId.CARRIER_BATTLE
    """It decides the board, the combat model and whether there are carriers."""
    rules: Version | None = None
    """The version of the rules. By default, the newest."""
    board: BoardSheet | Literal["tape"] | UnsetType = UNSET
    """Its size, or `tape` for a real table, where declarations state what was measured."""
    terrain: Terrain | None = None
    """A hex board's terrain."""
    dice: DiceKind = DiceKind.SERVER
    """Who rolls: the `server`, people at the `table`, or the server and both captains (`joint`)."""
    players_enter_dice: bool = False
    """Whether players, and not only referees, may enter real dice."""
    signatures: Signatures = Signatures.OPTIONAL
    """Whether declarations and rulings must be signed. With joint dice, they always must."""
    first: Side | None = None
    """The side that goes first. By default, it is rolled for."""
    turn_limit: Turns | None = None
    """The most turns. With no time limit either, the scenario's stock limit applies."""
    time_limit_s: Annotated[int, Meta(ge=1, le=31_536_000)] | None = None
    """Seconds of play, after which the turn in progress is the last."""
    deadline: Deadline | None = None
    """The time that a side has for each phase, in play over days."""
    point_limit: Length | None = None
    """The most build points (MP) that one player's weapons and abilities may cost."""
    spectator_delay_s: Seconds = 0
    """Seconds that spectators are kept behind the play."""
    private: bool = False
    """Whether the match starts hidden from spectators."""
    options: Options = Options()
    """The readings to play by, where the source can be read two ways."""
    house: House = House()
    """The house numbers. Give only those that differ."""
    tables: Tables = field(default_factory=Tables)
    """Tables to use in place of the stock ones, in opposed combat."""
    catalogue: Catalogue = Catalogue()
    """Entries to add to the stock catalogue. One with a stock id replaces that entry."""
    carriers: dict[Side, Berth] = {}
    """Where each side's carrier starts. By default, they face each other from the table's ends."""
    referees: Annotated[tuple[Referee, ...], Meta(max_length=MOST_REFEREES)] = ()
    """Who may make rulings. By default there is one, whose id is `referee`."""
    players: Annotated[tuple[Player, ...], Meta(max_length=MOST_PLAYERS)] = ()
    """Who plays. A side's first player is its captain."""
    units: Annotated[tuple[UnitSheet, ...], Meta(max_length=MOST_UNITS)] = ()
    """The units of both sides."""


class CarrierProfile(Struct, frozen=True, gc=False):
    hp: Positive
    at: Point | None
    facing: Facing


class Setup(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A set-up with nothing left to look up, so that a record needs nothing else."""

    title: Label | None
    scenario: ScenarioId
    board: BoardSize | Literal["tape"]
    dice: DiceKind
    players_enter_dice: bool
    first: Side | None
    turn_limit: Turns | None
    time_limit_s: Seconds | None
    point_limit: Length | None
    spectator_delay_s: Seconds
    private: bool
    options: Options
    house: House
    tables: Tables
    catalogue: Catalogue
    carriers: dict[Side, CarrierProfile]
    referees: Annotated[tuple[Referee, ...], Meta(max_length=MOST_REFEREES)]
    players: Annotated[tuple[Player, ...], Meta(max_length=MOST_PLAYERS)]
    units: Annotated[tuple[Profile, ...], Meta(max_length=MOST_UNITS)]
    signatures: Signatures = Signatures.OPTIONAL
    deadline: Deadline | None = None
    terrain: Terrain | None = None
    # Event 1 states the version beside the set-up, not in it.
    rules: int | None = None

    @property
    def behaviours(self) -> Behaviours:
        """A record under an unknown version is only ever shown, and is shown as the newest would be."""
        return VERSIONS.get(self.rules or NEWEST, VERSIONS[NEWEST])

    @property
    def requires_signatures(self) -> bool:
        return self.signatures is Signatures.REQUIRED or self.dice is DiceKind.JOINT

    @property
    def board_kind(self) -> BoardKind:
        return SCENARIOS[self.scenario].board if isinstance(self.board, BoardSize) else BoardKind.TAPE

    @property
    def size(self) -> BoardSize:
        if not isinstance(self.board, BoardSize):
            raise LookupError("the tape board has no size")
        return self.board

    def terrain_at(self, at: Point) -> TerrainKind | None:
        return None if self.terrain is None else self.terrain.at(at)

    def is_impassable(self, at: Point) -> bool:
        return (kind := self.terrain_at(at)) is not None and kind.impassable

    @property
    def combat(self) -> CombatKind:
        return SCENARIOS[self.scenario].combat

    @property
    def at_sea(self) -> bool:
        """Carriers and water come together."""
        return SCENARIOS[self.scenario].carriers

    @property
    def on_hexes(self) -> bool:
        """Even if they are counted on a real board. Hexes have no zones of control."""
        return SCENARIOS[self.scenario].board is BoardKind.HEXES

    @property
    def unit_of_length(self) -> int:
        """The millimetres in each unit of a distance or a leg that a declaration states."""
        return STEP if self.on_hexes else 1

    @property
    def levels(self) -> tuple[Level, ...]:
        return SCENARIOS[self.scenario].levels

    def part_of(self, profile: Profile, part: PartId) -> BodyPart:
        return profile.body.part(part) if profile.body else stock_part(part, self.tables, self.house)

    def location_table(self, profile: Profile) -> LocationTable:
        return profile.body.location if profile.body else self.tables.location
