"""A whole record as something to read: its lines, grouped by turn."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from domain.model.events.match import PhaseStarted, Rewound
from domain.record.lines import Recorded
from domain.text.narration.narrator import Line, Narrator


class Chapter(Struct):
    """A run of the record within one turn. After a rewind, a turn may have a second chapter."""

    turn: int
    lines: list[Line]


def chapters(
    narrator: Narrator, record: Iterable[Recorded], *, every_event: bool = False
) -> Iterator[Chapter]:
    """Unless `every_event` is to have a line, bookkeeping is left out and lines that read on are joined."""
    chapter, turn_after = Chapter(0, []), {0: 0}
    for recorded in record:
        event, turn = recorded.event, chapter.turn
        if isinstance(event, PhaseStarted):
            turn = event.turn
        elif isinstance(event, Rewound):
            turn = turn_after.get(event.to, turn)
        turn_after[recorded.seq] = turn
        if turn != chapter.turn:
            yield chapter
            chapter = Chapter(turn, [])
        line, lines = narrator.line(recorded), chapter.lines
        if every_event or (line.prominent and not (line.continues and lines)):
            lines.append(line)
        elif line.prominent:
            lines[-1] = replace(lines[-1], text=narrator.terms.paragraph([lines[-1].text, line.text]))
    yield chapter
