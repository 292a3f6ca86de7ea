"""The moment of a match that a link names."""

from msgspec import Struct

from domain.model.events.base import Opening
from domain.model.state import Match
from domain.record.lines import Recorded
from server.matches.visibility import View

MOST_EVENTS = 250
"""A ruling's commit may enter a whole match again, and only the end of that is told."""


class Moment(Struct, frozen=True):
    """The match `after` an event, and what the event's commit had done by then. It holds nothing later."""

    before: Match
    events: list[Recorded]
    after: Match


def moment_at(view: View, seq: int) -> Moment:
    """Raises NotFound if the view doesn't reach event `seq`."""
    after = view.match(seq)
    recent = view.events(max(seq - MOST_EVENTS, 0), min(seq, MOST_EVENTS))
    opening = max((at for at, each in enumerate(recent) if isinstance(each.event, Opening)), default=0)
    events = recent[opening:]
    return Moment(view.match(max(events[0].seq - 1, 1)), events, after)
