"""The tables that follow a hit in opposed combat. A set-up may replace any of them."""

from enum import StrEnum, auto
from typing import Annotated, TypeAlias

from msgspec import Meta, field

from domain.model.vocabulary import Bonus, Part, PartId, Translated, Written

Rolls = Annotated[tuple[Annotated[int, Meta(ge=1, le=12)], ...], Meta(min_length=1, max_length=11)]
Instruction = Annotated[str, Meta(min_length=1, max_length=400, pattern=r"^[^\x00-\x1f\x7f]*$(?!\n)")]


class TranslatedInstruction(Translated, frozen=True):
    en: Instruction
    """The text in English."""
    ja: Instruction
    """The text in Japanese."""


ResultText: TypeAlias = Instruction | TranslatedInstruction


class LocationRow(Written, frozen=True):
    rolls: Rolls
    """The totals of 2D6 that give this row."""
    part: PartId
    """The id of the part that is hit."""
    critical: bool = False
    """Whether the hit is a critical."""


LocationTable = Annotated[tuple[LocationRow, ...], Meta(max_length=11)]


class Outcome(StrEnum):
    NOTHING = auto()
    BREAK_WEAPON = auto()
    STRIP_ARMOR = auto()
    FALL = auto()
    STUN = auto()
    ATTACK = auto()
    EVASION = auto()
    MOVE = auto()
    KNOCK_OUT = auto()
    MULTIPLY = auto()
    TEXT = auto()

    @property
    def is_penalty(self) -> bool:
        return self in (Outcome.ATTACK, Outcome.EVASION, Outcome.MOVE)


class TableResult(Written, frozen=True):
    outcome: Outcome
    """What happens to the unit."""
    amount: Bonus = -1
    """The penalty of `attack`, `evasion` or `move`, or what `multiply` multiplies damage by."""
    text: ResultText | None = None
    """For the outcome `text`, what the referee is to apply."""


TableResults = Annotated[tuple[TableResult, ...], Meta(max_length=6)]


class OutcomeRow(Written, frozen=True):
    """One result, and any that come with it."""

    rolls: Rolls
    """The totals that give this row: 1 to 6 in a table for 1D6, or 2 to 12 in one for 2D6."""
    outcome: Outcome
    """What happens to the unit."""
    amount: Bonus = -1
    """The penalty of `attack`, `evasion` or `move`, or what `multiply` multiplies damage by."""
    text: ResultText | None = None
    """For the outcome `text`, what the referee is to apply."""
    also: TableResults = ()
    """Further results of the same roll."""

    @property
    def results(self) -> TableResults:
        return (TableResult(self.outcome, self.amount, self.text), *self.also)


OutcomeTable = Annotated[tuple[OutcomeRow, ...], Meta(max_length=11)]


def dice_for(table: OutcomeTable) -> int:
    """A critical or core table is rolled on 1D6, unless its rows were written for 2D6."""
    rolls = {roll for row in table for roll in row.rolls}
    return 2 if 1 not in rolls and max(rolls, default=0) > 6 else 1


class CoreTable(StrEnum):
    """The set-up's own core tables, by their keys."""

    HEAD_CORE = auto()
    TORSO_CORE = auto()
    LEG_CORE = auto()
    TAIL_CORE = auto()


def _aim_modifiers() -> dict[Part, int]:
    legs = (Part.FORE_LEFT, Part.FORE_RIGHT, Part.HIND_LEFT, Part.HIND_RIGHT)
    return dict.fromkeys(legs, -3) | {Part.HEAD: -5, Part.TORSO: -2, Part.TAIL: -4}


class Tables(Written, frozen=True, omit_defaults=False):
    """A table that is given replaces the stock one whole, and must cover each roll exactly once."""

    location: LocationTable = (
        LocationRow((2, 11), Part.HEAD.value),
        LocationRow((3,), Part.TAIL.value),
        LocationRow((4,), Part.HIND_LEFT.value),
        LocationRow((5,), Part.FORE_LEFT.value),
        LocationRow((6, 7, 8), Part.TORSO.value),
        LocationRow((9,), Part.FORE_RIGHT.value),
        LocationRow((10,), Part.HIND_RIGHT.value),
        LocationRow((12,), Part.TORSO.value, critical=True),
    )
    """Where hits land on the stock body, on 2D6."""
    aim: dict[Part, Bonus] = field(default_factory=_aim_modifiers)
    """The modifier for aiming at each part of the stock body."""
    critical: OutcomeTable = (
        OutcomeRow((1, 2), Outcome.BREAK_WEAPON),
        OutcomeRow((3, 4), Outcome.STRIP_ARMOR),
        OutcomeRow((5,), Outcome.FALL),
        OutcomeRow((6,), Outcome.STUN),
    )
    """What a critical does, to any body."""
    head_core: OutcomeTable = (OutcomeRow((1, 2, 3, 4), Outcome.ATTACK), OutcomeRow((5, 6), Outcome.STUN))
    """What a head suffers when it survives a wreck check."""
    torso_core: OutcomeTable = (
        OutcomeRow((1, 2), Outcome.EVASION),
        OutcomeRow((3, 4), Outcome.MOVE),
        OutcomeRow((5,), Outcome.ATTACK),
        OutcomeRow((6,), Outcome.STUN),
    )
    """What a torso suffers when it survives a wreck check."""
    leg_core: OutcomeTable = (OutcomeRow((1, 2, 3, 4), Outcome.MOVE), OutcomeRow((5, 6), Outcome.FALL))
    """What a leg suffers when it survives a wreck check."""
    tail_core: OutcomeTable = (OutcomeRow((1, 2, 3, 4), Outcome.NOTHING), OutcomeRow((5, 6), Outcome.EVASION))
    """What a tail suffers when it survives a wreck check."""

    def core(self, table: CoreTable | OutcomeTable) -> OutcomeTable:
        """The rows of a core table that is named, or written out."""
        rows: OutcomeTable = getattr(self, table) if isinstance(table, CoreTable) else table
        return rows
