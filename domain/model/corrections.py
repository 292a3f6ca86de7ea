"""What a referee can put right directly. A field that is left out stays as it is."""

from typing import TypeAlias

from domain.model.setup.units import Player, UnitSheet
from domain.model.vocabulary import Condition, Count, Facing, Id, Level, PartId, Point, Side, Written


class Ordered(Written, frozen=True, tag_field="type"):
    pass


class OfUnit(Ordered, frozen=True):
    unit: Id


class SetUnit(OfUnit, frozen=True, tag="set_unit"):
    hp: Count | None = None
    suit_hp: Count | None = None
    sp: Count | None = None
    missiles: Count | None = None
    out: bool | None = None


class SetPart(OfUnit, frozen=True, tag="set_part"):
    part: PartId
    armor: Count | None = None
    wrecked: bool | None = None


class SetWeapon(OfUnit, frozen=True, tag="set_weapon"):
    weapon: Id
    ammo: Count | None = None
    energy: Count | None = None
    broken: bool | None = None


class SetCondition(OfUnit, frozen=True, tag="set_condition"):
    condition: Condition
    present: bool = True


class SetPlace(OfUnit, frozen=True, tag="set_place"):
    """`on_deck` is for the tape board, where no point says whose deck it is."""

    at: Point | None = None
    facing: Facing | None = None
    level: Level | None = None
    on_deck: Side | None = None


class Overboard(OfUnit, frozen=True, tag="overboard"):
    pass


class SetCarrier(Ordered, frozen=True, tag="set_carrier"):
    side: Side
    hp: Count | None = None
    at: Point | None = None
    facing: Facing | None = None


class AddPlayer(Ordered, frozen=True, tag="add_player"):
    player: Player


class WithdrawPlayer(Ordered, frozen=True, tag="withdraw_player"):
    """Their units leave with them, and are not kills."""

    player: Id


class ReassignPlayer(Ordered, frozen=True, tag="reassign_player"):
    """Their units change sides with them."""

    player: Id
    side: Side


class AddUnit(Ordered, frozen=True, tag="add_unit"):
    unit: UnitSheet


class WithdrawUnit(OfUnit, frozen=True, tag="withdraw_unit"):
    pass


class ReassignUnit(OfUnit, frozen=True, tag="reassign_unit"):
    player: Id


RosterChange: TypeAlias = AddPlayer | WithdrawPlayer | ReassignPlayer | WithdrawUnit | ReassignUnit
Correction: TypeAlias = (
    SetUnit | SetPart | SetWeapon | SetCondition | SetPlace | Overboard | SetCarrier | AddUnit | RosterChange
)
