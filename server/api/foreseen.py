"""The events that a preview shows, which have no place in a record."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from domain.record.lines import Recorded, data_of
from domain.text.narration import Narrator


class ForeseenEvent(Struct):
    """An event that a command would give. `text` is bookkeeping unless `prominent`."""

    type: str
    data: Any
    text: str
    prominent: bool


def foreseen(events: Sequence[Recorded], narrator: Narrator) -> list[ForeseenEvent]:
    lines = zip(events, narrator.lines(events), strict=True)
    return [ForeseenEvent(r.type, data_of(r.event), line.text, line.prominent) for r, line in lines]
