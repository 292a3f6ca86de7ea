"""Records that are nearly all the referee's business."""

from tests.support.table import DOLLS, Table, blue, red


def _duel():
    return Table(DOLLS, red("a", (2000, 300)), blue("b", (2600, 300)))


def disputed_match(disputes):
    """Each is settled before the next is raised."""
    table = _duel()
    start = table.match.seq
    for _ in range(disputes):
        case = table.dispute(start).match.ledger.disputes[-1]
        table.ruling(dispute=case.seq, verdict="dismissed")
    return table.record


def rewound_match(rewinds):
    """Each voids one declaration, and none undoes another."""
    table = _duel()
    for _ in range(rewinds):
        before = table.match.seq
        table.declare("end_phase").ruling(rewind_to=before)
    return table.record
