"""What can be wrong with a set-up. Every fault is reported at once, each with its field."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import StrEnum, auto
from typing import Final

from msgspec import Struct

from domain.model.refusal import Detail
from domain.model.rule_ids import Rule

_MOST_GUESSES: Final = 30


class SetupCause(StrEnum):
    AIM_MISSING = auto()
    AMMO_AND_ENERGY = auto()
    BODY_TOO_LARGE = auto()
    BODY_WITHOUT_TORSO = auto()
    CATALOGUE_TOO_LONG = auto()
    BERTH_AGROUND = auto()
    BOARD_TOO_SMALL = auto()
    CATAPULT_OFF_THE_DECK = auto()
    DIAGRAM_RAGGED = auto()
    ID_TAKEN = auto()
    IMPOSSIBLE_ROLL = auto()
    LEVEL_NEEDS_ABILITY = auto()
    LEVEL_NOT_THERE = auto()
    MULTIPLIER_OUT_OF_RANGE = auto()
    MAP_RAGGED = auto()
    MAP_TOO_LARGE = auto()
    MAP_WITHOUT_MIDDLE = auto()
    NEEDED_FOR_OPPOSED = auto()
    NEEDED_FOR_RATING = auto()
    NEEDS_NEWER_RULES = auto()
    NOTHING_TO_MULTIPLY = auto()
    NOT_A_HEX_FACING = auto()
    NO_ROOM = auto()
    OFF_THE_BOARD = auto()
    OVER_THE_POINTS = auto()
    PART_NEVER_HIT = auto()
    PART_NOT_A_RECTANGLE = auto()
    PART_NOT_DRAWN = auto()
    PLACE_IMPASSABLE = auto()
    PLACES_OVERLAP = auto()
    POINT_ON_THE_TAPE = auto()
    RANGES_OUT_OF_ORDER = auto()
    SCENARIO_HAS_NO_CARRIERS = auto()
    SCENARIO_HAS_NO_LEVELS = auto()
    SCENARIO_HAS_NO_WATER = auto()
    SIDE_WITHOUT_PLAYER = auto()
    SIDE_WITHOUT_UNIT = auto()
    STRIKE_AND_AID = auto()
    SUIT_AS_GEAR = auto()
    SYMBOL_TAKEN = auto()
    TERRAIN_NEEDS_HEXES = auto()
    TABLE_GAP = auto()
    TABLE_OVERLAP = auto()
    TEXT_MISSING = auto()
    TEXT_UNUSED = auto()
    TOO_MANY_UNITS = auto()
    TORSO_NOT_VITAL = auto()
    UNAPPROVED_SCALE = auto()
    UNKNOWN_ABILITY = auto()
    UNKNOWN_BODY = auto()
    UNKNOWN_MODEL = auto()
    UNKNOWN_PART = auto()
    UNKNOWN_PLAYER = auto()
    UNKNOWN_SYMBOL = auto()
    UNKNOWN_WEAPON = auto()
    WEAPON_NOT_CARRIED = auto()


class SetupFault(Struct, frozen=True):
    """`field` is a path into the sheet, such as `units[2].weapons[0]`."""

    field: str
    cause: SetupCause
    details: dict[str, Detail]
    rule: Rule | None = None


class SetupError(Exception):
    def __init__(self, faults: list[SetupFault]) -> None:
        super().__init__(faults)
        self.faults = faults


class SetupFaults(list[SetupFault]):
    def add(self, field: str, cause: SetupCause, rule: Rule | None = None, /, **details: Detail) -> None:
        self.append(SetupFault(field, cause, details, rule))

    def add_unknown(self, field: str, cause: SetupCause, wanted: str, known: Iterable[str]) -> None:
        """Guessing what was meant is slow, so a sheet that is wrong throughout gets only a few guesses."""
        guesses = get_close_matches(wanted, known, 1) if len(self) < _MOST_GUESSES else []
        self.add(field, cause, id=wanted, likely=guesses[0] if guesses else None)

    def raise_any(self) -> None:
        if self:
            raise SetupError(list(self))
