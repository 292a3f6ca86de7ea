"""The shape of a machine: its parts, where hits land, and what becomes of it as each part is hurt."""

from typing import Annotated, Final

from msgspec import Meta

from domain.model.setup.house import House
from domain.model.setup.tables import (
    CoreTable,
    LocationTable,
    Outcome,
    OutcomeTable,
    TableResult,
    TableResults,
    Tables,
)
from domain.model.vocabulary import Bonus, Id, Label, Name, Part, PartId, Written

_ALL_BUT_THE_LEGS: Final[dict[Part, tuple[CoreTable, TableResults]]] = {
    Part.HEAD: (CoreTable.HEAD_CORE, (TableResult(Outcome.KNOCK_OUT),)),
    Part.TORSO: (CoreTable.TORSO_CORE, (TableResult(Outcome.KNOCK_OUT),)),
    Part.TAIL: (CoreTable.TAIL_CORE, ()),
}


class BodyPart(Written, frozen=True, kw_only=True):
    id: PartId
    """What tables and declarations call it."""
    name: Name | None = None
    """What people call it, in one language or both."""
    aim: Bonus
    """The modifier to an attack that is aimed at it."""
    core_table: CoreTable | OutcomeTable = CoreTable.TORSO_CORE
    """The name of one of the set-up's core tables, or rows of its own."""
    wrecked: TableResults = ()
    """What wrecking it does, besides the loss of its armour and weapons."""
    wing: bool = False
    """Whether the unit can't fly while it is wrecked."""

    @property
    def is_vital(self) -> bool:
        return any(result.outcome is Outcome.KNOCK_OUT for result in self.wrecked)


class Body(Written, frozen=True, kw_only=True):
    """The shape of a machine."""

    id: Id
    """What models and units call it."""
    name: Name | None = None
    """What people call it, in one language or both."""
    parts: Annotated[tuple[BodyPart, ...], Meta(min_length=1, max_length=11)]
    """One must have the id `torso`, and wrecking it must knock the unit out."""
    location: LocationTable
    """Where hits land, on 2D6. It must hit every part."""
    diagram: Annotated[tuple[Label, ...], Meta(max_length=8)] = ()
    """The armour diagram. A row has a part's id for each cell, or `.` for none, between spaces."""

    @property
    def part_ids(self) -> list[PartId]:
        return [part.id for part in self.parts]

    def part(self, part_id: PartId) -> BodyPart:
        return {part.id: part for part in self.parts}[part_id]


def stock_part(part_id: PartId, tables: Tables, house: House) -> BodyPart:
    """body.parts: a part of the stock body, as a set-up's tables and numbers make it."""
    part = Part(part_id)
    if part in _ALL_BUT_THE_LEGS:
        core_table, wrecked = _ALL_BUT_THE_LEGS[part]
    else:
        core_table = CoreTable.LEG_CORE
        wrecked = (TableResult(Outcome.MOVE, house.wrecked_leg), TableResult(Outcome.FALL))
    return BodyPart(id=part_id, aim=tables.aim[part], core_table=core_table, wrecked=wrecked)
