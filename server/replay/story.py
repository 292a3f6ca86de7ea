"""A match told in plain text, turn by turn."""

from collections.abc import Iterator, Sequence

from domain.record.lines import Recorded
from domain.text.narration import Narrator
from domain.text.narration.story import chapters


def story(narrator: Narrator, events: Sequence[Recorded], *, every_event: bool = False) -> Iterator[str]:
    voided = f"{narrator.terms.say('heading.voided')} "
    for chapter in chapters(narrator, events, every_event=every_event):
        yield from ("", narrator.terms.turn(chapter.turn))
        for line in chapter.lines:
            yield numbered(events, line.seq, voided * line.voided + line.text)


def numbered(events: Sequence[Recorded], seq: int, text: str) -> str:
    return f"  {seq:>{len(str(events[-1].seq))}}  {text}"
