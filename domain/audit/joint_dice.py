"""What no proof of joint dice rules out: a roll that was tried again, or a share that changed hands."""

from collections.abc import Iterator, Sequence

from domain.audit.commits import commits_of
from domain.model.events import match as events
from domain.model.refusal import Detail
from domain.model.setup.sheet import DiceKind, Setup
from domain.record.findings import Aspect, Finding, Note, unchecked
from domain.record.lines import Recorded


def doubts_about_dice(setup: Setup, record: Sequence[Recorded]) -> list[Finding]:
    if setup.dice is not DiceKind.JOINT:
        return []
    chances = list(_second_chances(record))
    total = [unchecked(Aspect.DICE, Note.SECOND_CHANCES, count=len(chances))] if chances else []
    moves = [r.seq for r in record if isinstance(r.event, events.MatchResumed | events.MatchAdopted)]
    lost = [unchecked(Aspect.DICE, Note.ROLLS_MAY_BE_LOST, seq) for seq in moves]
    return [*total, *chances, *lost, *_new_captains(setup, record)]


def _second_chances(record: Sequence[Recorded]) -> Iterator[Finding]:
    """Nobody can change a joint roll, but one that is abandoned or rewound can be declared again."""
    last_roll = 0
    for commit in commits_of(record):
        opening = commit[0]
        ruling = opening.event.ruling if isinstance(opening.event, events.Ruled) else None
        # A take-back keeps every roll that it doesn't drop.
        keeps_rolls = ruling is not None and ruling.take_back is not None and not ruling.drop
        for recorded in commit:
            match recorded.event:
                case events.RollAbandoned(declared, sides):
                    details: dict[str, Detail] = {"declared": declared, "sides": " ".join(sides)}
                    yield unchecked(Aspect.DICE, Note.SECOND_CHANCE, recorded.seq, **details)
                case events.Rewound(to) if to < last_roll and not keeps_rolls:
                    yield unchecked(Aspect.DICE, Note.ROLL_REWOUND, opening.seq, author=opening.by)
                case events.DiceRolled():
                    last_roll = recorded.seq


def _new_captains(setup: Setup, record: Sequence[Recorded]) -> Iterator[Finding]:
    """A name may be made to look like another's, so the id is given too."""
    captains = {player.side: player.id for player in reversed(setup.players)}
    for commit in commits_of(record):
        seq, by = commit[0].seq, commit[0].by
        for side in (r.event.side for r in commit if isinstance(r.event, events.ShareSealed)):
            if (former := captains.get(side)) != by:
                yield unchecked(
                    Aspect.DICE, Note.CAPTAIN_CHANGED, seq, side=side, author=by, id=by, former=former
                )
            captains[side] = by
