"""The short way through a sound record: the rules write it again, and get the very same bytes.

Each line that they write is canonical, numbered in turn, no earlier than the last, and hashed to it. So the
chain holds, with no need to hash it a second time. Anything else takes the long way, which names the fault.
"""

from collections.abc import Sequence

from msgspec import Struct

from domain.audit.commits import audit
from domain.model.events.match import MatchCreated
from domain.model.rule_ids import RULES_VERSION
from domain.model.state import Match
from domain.record.lines import FORMAT, Recorded, Unreadable, read_line
from domain.record.links import Chain, follow_events, is_plain, is_time, parse_line, receipt_in


class Reproduced(Struct, frozen=True):
    chain: Chain
    record: list[Recorded]
    match: Match


def reproduce(lines: Sequence[bytes]) -> Reproduced | None:
    try:
        return _written_again(lines)
    except Unreadable:
        return None


def _written_again(lines: Sequence[bytes]) -> Reproduced | None:
    receipt = receipt_in(lines)
    events = lines[:-1] if receipt else lines
    # The rules take event 1 and the times as given, and know nothing of the format's limits.
    first = follow_events(events[:1], receipt)
    for line in events[1:]:
        if not is_plain(line):
            parse_line(line, 0)
    record = list(map(read_line, events))
    if first.fault or first.links[0].line != events[0] or not all(map(is_time, {r.at for r in record})):
        return None
    created = record[0].event
    if not isinstance(created, MatchCreated) or (created.format, created.rules) != (FORMAT, RULES_VERSION):
        return None
    match = audit(record)
    return Reproduced(Chain(record, None, receipt), record, match) if isinstance(match, Match) else None
