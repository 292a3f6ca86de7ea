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
    """What an attack by margin 0 does against a failed evasion."""
    aimed_critical: Literal["destroy", "table"] = "destroy"
    """Whether an aimed critical destroys the part, or rolls on the critical table."""
    wreck_check_damage: Literal["overflow", "penetrating"] = "overflow"
    """Whether a wreck check counts the damage past the armour, or all that passed protection."""
    # These are left out of a record unless they are given, so an older Flattop can still read it.
    moved: Literal["last_move", "this_turn"] | UnsetType = UNSET
    """Whether the movement penalty counts a unit's last move (the default), or only this turn's."""
    weapon_aim: Literal["capped", "uncapped"] | UnsetType = UNSET
    """Whether the modifier for aiming at a weapon stops at 0 (the default), or can be a bonus."""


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
    """The numbers that a set-up may change. Every default is written into the record, so none can drift."""

    unit_hp: Positive = 6
    """The HP of a unit that doesn't give its own."""
    unit_sp: Count = 3
    """The SP of a unit that doesn't give its own."""
    unit_move: Steps = 4
    """The move of a unit that doesn't give its own, in steps."""
    unit_spacing: Annotated[int, Meta(ge=1, le=150)] = 50
    """The least distance between two units at one level, in millimetres."""
    unarmed: Weapon = _UNARMED
    """The weapon that every unit has."""
    booster_steps: Steps = 2
    """The steps that a booster adds to a move."""
    level_steps: Steps = 1
    """The steps that each change of level costs."""
    water_cost: Annotated[int, Meta(ge=1, le=9)] = 2
    """What distance in water is multiplied by, without swimming."""
    half_cover: Bonus = -1
    """The modifier to an attack on a unit in the water."""
    melee_steps: Annotated[int, Meta(ge=1, le=9)] = 1
    """How far a zone of control and a melee weapon reach, in steps."""
    leave_melee: Face = 3
    """The most that 1D6 may show for a unit to leave a melee."""
    rally: Face = 3
    """The most that 1D6 may show for a unit to rally."""
    stationary: Bonus = 1
    """Opposed combat: the modifier to a ranged attack by a unit that hasn't moved."""
    short_range: Bonus = 1
    """Opposed combat: the modifier to an attack at short range."""
    long_range: Bonus = -1
    """The modifier to an attack at long range, or beyond effective range."""
    target_behind: Bonus = -1
    """Opposed combat: the modifier to an attack on a target in the attacker's rear."""
    least_rating: Annotated[int, Meta(ge=0, le=3)] = 1
    """The lowest that a modified rating can be."""
    most_rating: Annotated[int, Meta(ge=3, le=6)] = 5
    """The highest that a modified rating can be."""
    fallen: Bonus = -2
    """The modifier to a fallen unit's evasion."""
    jammed: Bonus = -1
    """The modifier to a jammed unit's attacks."""
    protected: Bonus = -1
    """The modifier to the damage that a protected unit takes."""
    effect_turns: Annotated[int, Meta(ge=1, le=99)] = 1
    """The turns that jamming and protection last."""
    wrecked_leg: Bonus = -2
    """The steps added to a unit's move for each wrecked leg."""
    spray_targets: Annotated[int, Meta(ge=1, le=9)] = 3
    """The most targets of a spray."""
    wide_view_sp: Count = 1
    """The SP that one use of Wide View costs."""
    substitute_sp: Count = 1
    """The SP that one use of Substitute costs."""
    substitute_steps: Steps = 1
    """How near the hull a substitute must be, in steps."""
    hand_over_steps: Steps = 1
    """How near a friend must be to be handed a weapon, in steps."""
    minefield_radius: Span = 150
    """A minefield's radius, in millimetres."""
    mine_dice: Annotated[int, Meta(ge=1, le=9)] = 1
    """The dice of damage that a minefield deals."""
    carrier_hp: Positive = 99
    """The HP that a carrier starts with."""
    carrier_damage_divisor: Positive = 3
    """Opposed combat: what an attack's damage to a carrier is divided by."""
    least_carrier_damage: Count = 1
    """Opposed combat: the least damage that is left after that division."""
    hull_length: Annotated[int, Meta(ge=300, le=3000, multiple_of=2)] = 1200
    """A carrier's length, in millimetres."""
    hull_width: Annotated[int, Meta(ge=100, le=1000, multiple_of=2)] = 400
    """A carrier's width, in millimetres."""
    catapult_spot: tuple[Offset, Offset] = (200, 100)
    """`[x, y]` in millimetres from the hull's centre, with the bow towards +x."""
    catapult_radius: Span = 50
    """The radius of the catapult spot, in millimetres."""
    rail_width: Annotated[int, Meta(ge=0, le=1000, multiple_of=2)] = 100
    """The width of the catapult's rail, in millimetres."""
    # These are left out of a record unless they are given, so an older Flattop can read any other.
    missile_range: Annotated[int, Meta(ge=1, le=50_000)] | UnsetType = UNSET
    """A missile's reach, in millimetres: 600 by default."""
    missile_rating: Face | UnsetType = UNSET
    """The most that a missile's 1D6 may show for a hit: 5 by default."""
    missile_bonus: Annotated[int, Meta(ge=0, le=99)] | UnsetType = UNSET
    """What is added to a missile's face for damage: 4 by default."""
    unit_missiles: Annotated[int, Meta(ge=0, le=9)] | UnsetType = UNSET
    """The missiles that each unit is issued, where there are carriers: 1 by default."""
    player_units: Annotated[int, Meta(ge=1, le=80)] | UnsetType = UNSET
    """The most units that a player may field, summons aside. By default 2 with carriers, else any."""

    @property
    def missile(self) -> Missile:
        given = (self.missile_range, self.missile_rating, self.missile_bonus, self.unit_missiles)
        return Missile(*map(stated, given, Missile()))

    @property
    def melee_reach(self) -> int:
        """In millimetres: how far a zone of control and a melee weapon extend."""
        return STEP * self.melee_steps
