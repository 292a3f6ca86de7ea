"""The house numbers and tables, and the options. A set-up may replace any of them."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from domain.model.setup.gear import Steps, Weapon
from domain.model.vocabulary import STEP, Bonus, Count, Face, Part, Positive, Translated, Written

Span = Annotated[int, Meta(ge=0, le=3000)]
Offset = Annotated[int, Meta(ge=-1500, le=1500)]
Rolls = Annotated[tuple[Annotated[int, Meta(ge=1, le=12)], ...], Meta(min_length=1, max_length=11)]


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
    """Lengths are in millimetres. Every number is written into the record, so no default can drift."""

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

    @property
    def melee_reach(self) -> int:
        """In millimetres: how far a zone of control and a melee weapon extend."""
        return STEP * self.melee_steps


class LocationRow(Written, frozen=True):
    rolls: Rolls
    part: Part
    critical: bool = False


class Outcome(StrEnum):
    NOTHING = auto()
    BREAK_WEAPON = auto()
    STRIP_ARMOR = auto()
    FALL = auto()
    STUN = auto()
    ATTACK = auto()
    EVASION = auto()
    MOVE = auto()


class OutcomeRow(Written, frozen=True):
    """`amount` is for the outcomes that change attack, evasion or move."""

    rolls: Rolls
    outcome: Outcome
    amount: Bonus = -1


OutcomeTable = Annotated[tuple[OutcomeRow, ...], Meta(max_length=11)]


def dice_for(table: OutcomeTable) -> int:
    """A critical or core table is rolled on 1D6, unless its rows were written for 2D6."""
    rolls = {roll for row in table for roll in row.rolls}
    return 2 if 1 not in rolls and max(rolls, default=0) > 6 else 1


def _aim_modifiers() -> dict[Part, int]:
    return {part: -3 for part in Part if part.is_leg} | {Part.HEAD: -5, Part.TORSO: -2, Part.TAIL: -4}


class Tables(Written, frozen=True, omit_defaults=False):
    location: Annotated[tuple[LocationRow, ...], Meta(max_length=11)] = (
        LocationRow((2, 11), Part.HEAD),
        LocationRow((3,), Part.TAIL),
        LocationRow((4,), Part.HIND_LEFT),
        LocationRow((5,), Part.FORE_LEFT),
        LocationRow((6, 7, 8), Part.TORSO),
        LocationRow((9,), Part.FORE_RIGHT),
        LocationRow((10,), Part.HIND_RIGHT),
        LocationRow((12,), Part.TORSO, critical=True),
    )
    aim: dict[Part, Bonus] = field(default_factory=_aim_modifiers)
    critical: OutcomeTable = (
        OutcomeRow((1, 2), Outcome.BREAK_WEAPON),
        OutcomeRow((3, 4), Outcome.STRIP_ARMOR),
        OutcomeRow((5,), Outcome.FALL),
        OutcomeRow((6,), Outcome.STUN),
    )
    head_core: OutcomeTable = (OutcomeRow((1, 2, 3, 4), Outcome.ATTACK), OutcomeRow((5, 6), Outcome.STUN))
    torso_core: OutcomeTable = (
        OutcomeRow((1, 2), Outcome.EVASION),
        OutcomeRow((3, 4), Outcome.MOVE),
        OutcomeRow((5,), Outcome.ATTACK),
        OutcomeRow((6,), Outcome.STUN),
    )
    leg_core: OutcomeTable = (OutcomeRow((1, 2, 3, 4), Outcome.MOVE), OutcomeRow((5, 6), Outcome.FALL))
    tail_core: OutcomeTable = (OutcomeRow((1, 2, 3, 4), Outcome.NOTHING), OutcomeRow((5, 6), Outcome.EVASION))

    def core(self, part: Part) -> OutcomeTable:
        by_part = {Part.HEAD: self.head_core, Part.TORSO: self.torso_core, Part.TAIL: self.tail_core}
        return by_part.get(part, self.leg_core)
