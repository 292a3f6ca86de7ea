"""Where a rewind must go to take back the last entry."""

from domain.model.declarations import Counter, Decline, Spoken, Substitute
from domain.model.state import Entry, Match


def start_of_last_entry(match: Match) -> Entry | None:
    """Reactions go with the attack that they answer, and one ruling's corrections go together."""
    return next((entry for entry in match.entries() if not _goes_with_previous(match, entry)), None)


def _goes_with_previous(match: Match, entry: Entry) -> bool:
    if isinstance(entry.act, Spoken):
        return isinstance(entry.act, Substitute | Counter | Decline)
    previous = entry.previous
    if previous is None or isinstance(previous.act, Spoken):
        return False
    return not any(previous.seq < ruling.seq < entry.seq for ruling in match.ledger.rulings)
