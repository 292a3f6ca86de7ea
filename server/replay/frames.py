"""A frame is an event as the viewer takes it: with its sentence, and what it did to the state."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from domain.model.events.base import Opening
from domain.model.events.match import Rewound, RollAbandoned
from domain.model.rule_ids import Rule
from domain.model.state import Match, snapshot
from domain.projection import apply, begin
from domain.projection.voided import is_voided
from domain.record.lines import Recorded, data_of
from domain.text.narration import Narrator
from server.replay.patches import Change, changes


class Frame(Struct, omit_defaults=True, gc=False):
    """A `lasting` event is never voided.

    A rewind or an abandoned roll `voids` a run of `seq`: the first, and one past the last. What is void from
    then on is that run, and whatever was void just before the run began.
    """

    seq: int
    at: str
    by: str
    type: str
    data: Struct
    hash: str
    text: str
    patch: list[Change]
    opens: bool = False
    prominent: bool = False
    rule: Rule | None = None
    lasting: bool = False
    voids: tuple[int, int] | None = None


def frames(before: Match | None, events: Iterable[Recorded], narrator: Narrator) -> Iterator[Frame]:
    """`events` are those that follow `before`, or a record from its start."""
    for recorded in events:
        after = apply(before, recorded) if before else begin(recorded)
        yield _frame(recorded, before, after, narrator)
        before = after


def _frame(recorded: Recorded, before: Match | None, after: Match, narrator: Narrator) -> Frame:
    line, event = narrator.line(recorded), recorded.event
    return Frame(
        seq=recorded.seq,
        at=recorded.at,
        by=recorded.by,
        type=recorded.type,
        data=data_of(event),
        hash=recorded.hash,
        text=line.text,
        patch=_patch(before, after),
        opens=isinstance(event, Opening),
        prominent=line.prominent,
        rule=line.rule,
        lasting=not is_voided(recorded, [range(recorded.seq, recorded.seq + 1)]),
        voids=_run_voided_by(recorded),
    )


def _run_voided_by(recorded: Recorded) -> tuple[int, int] | None:
    match recorded.event:
        case Rewound(to=to):
            return to + 1, recorded.seq
        case RollAbandoned(declared=seq):
            return seq, seq + 1
    return None


def _patch(before: Match | None, after: Match) -> list[Change]:
    """The state's `seq` and `at` are the frame's own, and are left out."""
    if before is None:
        return [((), snapshot(after))]
    kills = [] if before.game.units is after.game.units else changes(before.kills, after.kills, ("kills",))
    return [*changes(before.game, after.game), *kills, *changes(before.ledger, after.ledger, ("ledger",))]
