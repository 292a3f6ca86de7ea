"""What a referee can put right directly. A field that is left out stays as it is."""

from typing import TypeAlias

from domain.model.setup.tables import ResultText
from domain.model.setup.units import Catalogue, Player, UnitSheet
from domain.model.vocabulary import Condition, Count, Facing, Id, Level, PartId, Point, Side, Written


class Ordered(Written, frozen=True, tag_field="type"):
    pass


class OfUnit(Ordered, frozen=True):
    unit: Id
    """The id of the unit."""


class SetUnit(OfUnit, frozen=True, tag="set_unit"):
    hp: Count | None = None
    """The HP that it has left, in rating combat."""
    suit_hp: Count | None = None
    """The HP that its AT has left."""
    sp: Count | None = None
    """The SP that it has left."""
    missiles: Count | None = None
    """The missiles that it has left."""
    out: bool | None = None
    """True puts it out, and false brings it back."""


class SetPart(OfUnit, frozen=True, tag="set_part"):
    part: PartId
    """The id of a part of its body."""
    armor: Count | None = None
    """The armour that the part has left."""
    wrecked: bool | None = None
    """True wrecks the part, and false mends it."""


class SetWeapon(OfUnit, frozen=True, tag="set_weapon"):
    weapon: Id
    """The id of one of its weapons."""
    ammo: Count | None = None
    """The attacks that it has ammunition left for."""
    energy: Count | None = None
    """The attacks that it has energy left for."""
    broken: bool | None = None
    """True breaks the weapon, and false mends it."""


class SetCondition(OfUnit, frozen=True, tag="set_condition"):
    condition: Condition
    """The condition to impose or to lift."""
    present: bool = True
    """True imposes it, and false lifts it."""


class ClearResult(OfUnit, frozen=True, tag="clear_result"):
    """A table's own text has been applied to the unit, or has run its course."""

    text: ResultText | None = None
    """One of the unit's `referred` texts. By default, the oldest."""


class SetPlace(OfUnit, frozen=True, tag="set_place"):
    at: Point | None = None
    """Where it stands: `[x, y]` in millimetres, or axial on hexes."""
    facing: Facing | None = None
    """Degrees counter-clockwise from +x."""
    level: Level | None = None
    """The level that it is at."""
    on_deck: Side | None = None
    """The side whose deck it is on. This is for the tape board, where no point tells that."""


class Overboard(OfUnit, frozen=True, tag="overboard"):
    pass


class SetCarrier(Ordered, frozen=True, tag="set_carrier"):
    side: Side
    """The side whose carrier it is."""
    hp: Count | None = None
    """The HP that it has left."""
    at: Point | None = None
    """The centre of its hull: `[x, y]` in millimetres, or axial on hexes."""
    facing: Facing | None = None
    """The way that its bow points, in degrees counter-clockwise from +x."""


class AddPlayer(Ordered, frozen=True, tag="add_player"):
    player: Player
    """The player who joins, as in a set-up."""


class WithdrawPlayer(Ordered, frozen=True, tag="withdraw_player"):
    """Their units leave with them, and are not kills."""

    player: Id
    """The id of the player who leaves."""


class ReassignPlayer(Ordered, frozen=True, tag="reassign_player"):
    """Their units change sides with them."""

    player: Id
    """The id of the player."""
    side: Side
    """Their new side."""


class AddUnit(Ordered, frozen=True, tag="add_unit"):
    unit: UnitSheet
    """The unit that joins, as in a set-up."""
    catalogue: Catalogue | None = None
    """Entries for this unit alone, such as a body that the match's catalogue lacks."""


class WithdrawUnit(OfUnit, frozen=True, tag="withdraw_unit"):
    pass


class ReassignUnit(OfUnit, frozen=True, tag="reassign_unit"):
    player: Id
    """The id of its new player."""


RosterChange: TypeAlias = AddPlayer | WithdrawPlayer | ReassignPlayer | WithdrawUnit | ReassignUnit
Correction: TypeAlias = (
    SetUnit
    | SetPart
    | SetWeapon
    | SetCondition
    | ClearResult
    | SetPlace
    | Overboard
    | SetCarrier
    | AddUnit
    | RosterChange
)
