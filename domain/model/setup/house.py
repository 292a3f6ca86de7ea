"""The house numbers and the options. A set-up may replace any of them."""

from typing import Annotated, Final, Literal, NamedTuple, TypeVar

from msgspec import UNSET, Meta, UnsetType

from domain.model.setup.gear import Steps, Weapon
from domain.model.vocabulary import STEP, Bonus, Count, Face, Positive, Translated, Written

Span = Annotated[int, Meta(ge=0, le=3000)]
Offset = Annotated[int, Meta(ge=-1500, le=1500)]

T = TypeVar("T")

PLAYER_UNITS_AT_SEA: Final = 2


def stated(number: int | UnsetType, usual: T) -> int | T:
    return usual if number is UNSET else number


class Missile(NamedTuple):
    """The source's numbers, where a set-up states none. Records rely on them, so they can never change."""

    range: int = 4 * STEP
    rating: int = 5
    bonus: int = 4
    issued: int = 1


class Options(Written, frozen=True, omit_defaults=False):
    """The places where the source can be read two ways."""

    failed_evasion_tie: Literal["hit", "miss"] = "hit"
    aimed_critical: Literal["destroy", "table"] = "destroy"
    wreck_check_damage: Literal["overflow", "penetrating"] = "overflow"
    # Unset is the first reading. It is left out of a record, which an older Flattop can then still read.
    moved: Literal["last_move", "this_turn"] | UnsetType = UNSET
    weapon_aim: Literal["capped", "uncapped"] | UnsetType = UNSET


_UNARMED = Weapon(
    id="unarmed",
    name=Translated("unarmed strike", "素手"),
    power=2,
    rating=2,
    melee=True,
    air_usable=True,
    underwater=True,
)


class House(Written, frozen=True, omit_defaults=False):
    """Lengths are in millimetres. Every default is written into the record, so that none can drift."""

    unit_hp: Positive = 6
    unit_sp: Count = 3
    unit_move: Steps = 4
    unit_spacing: Annotated[int, Meta(ge=1, le=150)] = 50
    unarmed: Weapon = _UNARMED
    booster_steps: Steps = 2
    level_steps: Steps = 1
    water_cost: Annotated[int, Meta(ge=1, le=9)] = 2
    half_cover: Bonus = -1
    melee_steps: Annotated[int, Meta(ge=1, le=9)] = 1
    leave_melee: Face = 3
    rally: Face = 3
    stationary: Bonus = 1
    short_range: Bonus = 1
    long_range: Bonus = -1
    target_behind: Bonus = -1
    least_rating: Annotated[int, Meta(ge=0, le=3)] = 1
    most_rating: Annotated[int, Meta(ge=3, le=6)] = 5
    fallen: Bonus = -2
    jammed: Bonus = -1
    protected: Bonus = -1
    effect_turns: Annotated[int, Meta(ge=1, le=99)] = 1
    wrecked_leg: Bonus = -2
    spray_targets: Annotated[int, Meta(ge=1, le=9)] = 3
    wide_view_sp: Count = 1
    substitute_sp: Count = 1
    substitute_steps: Steps = 1
    hand_over_steps: Steps = 1
    minefield_radius: Span = 150
    mine_dice: Annotated[int, Meta(ge=1, le=9)] = 1
    carrier_hp: Positive = 99
    carrier_damage_divisor: Positive = 3
    least_carrier_damage: Count = 1
    hull_length: Annotated[int, Meta(ge=300, le=3000, multiple_of=2)] = 1200
    hull_width: Annotated[int, Meta(ge=100, le=1000, multiple_of=2)] = 400
    catapult_spot: tuple[Offset, Offset] = (200, 100)
    catapult_radius: Span = 50
    rail_width: Annotated[int, Meta(ge=0, le=1000, multiple_of=2)] = 100
    # These are left out of a record unless they are given, so an older Flattop can read any other.
    missile_range: Annotated[int, Meta(ge=1, le=50_000)] | UnsetType = UNSET
    missile_rating: Face | UnsetType = UNSET
    missile_bonus: Annotated[int, Meta(ge=0, le=99)] | UnsetType = UNSET
    unit_missiles: Annotated[int, Meta(ge=0, le=9)] | UnsetType = UNSET
    player_units: Annotated[int, Meta(ge=1, le=80)] | UnsetType = UNSET

    @property
    def missile(self) -> Missile:
        given = (self.missile_range, self.missile_rating, self.missile_bonus, self.unit_missiles)
        return Missile(*map(stated, given, Missile()))

    @property
    def melee_reach(self) -> int:
        """In millimetres: how far a zone of control and a melee weapon extend."""
        return STEP * self.melee_steps
