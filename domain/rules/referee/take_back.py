"""Taking back one ruling, and keeping what followed it (ruling.take-back)."""

from collections.abc import Collection

from domain.model.causes import Cause
from domain.model.declarations import Ready
from domain.model.events import match as events
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import Ruling
from domain.model.state import Checkpoint, Match, Step
from domain.projection.lineage import Lineage, PastCommit, declaration_in, in_order
from domain.rules.play import Play
from domain.rules.referee.disputes import require_may_decide, verdict_of
from domain.rules.referee.reentry import Reentry, require_among
from domain.rules.referee.rejudge import rejudge

_RULE = Rule.RULING_TAKE_BACK


def take_back(play: Play, before: Match, seq: int, drop: Collection[int]) -> None:
    """`before` is the match as it stood before this ruling."""
    lineage = Lineage(before)
    if (refusal := objection(lineage, seq)) is not None:
        raise refusal
    for case in before.ledger.disputes:
        if case.ruling == seq:
            require_may_decide(play, case)
    gone = _taken_back(lineage, seq)
    _mark(play, gone)
    _restore_verdicts(play, lineage, gone)
    _restore_pause(play, lineage, gone)
    _restore_limits(play, lineage, gone)

    commit, clock = lineage.commit_of(seq), play.ledger.clock
    wanted = _steps_without(lineage, commit, gone)
    limits_moved = clock != before.ledger.clock
    overran = limits_moved and any(
        last and play.game.turn > last for last in (clock.turn_limit, clock.last_turn)
    )
    kept: list[Step] = []
    if overran or [step.seq for step in wanted] != [step.seq for step in in_order(before.step)]:
        base, kept = _parting(lineage, wanted, seq)
        play.emit(events.Rewound(base.seq))
    # A side's answer to the dice commitment is the ledger's, and can't be dropped.
    require_among(_RULE, [step for step in kept if not isinstance(declaration_in(step), Ready)], drop)
    if limits_moved or play.game is not before.game:
        rejudge(play)
    Reentry(play, lineage, _RULE, drop).enter(kept)


def objection(lineage: Lineage, seq: int) -> Refusal | None:
    """Why a ruling can't be taken back, whatever is dropped."""
    ruling = lineage.rulings.get(seq)
    if ruling is None:
        return Refusal(_RULE, Cause.NOT_A_RULING, seq=seq)
    does_something = ruling.goes_back or ruling.corrections or ruling.result or ruling.dispute
    if seq in lineage.voided_rulings or not (
        does_something or _sets_limits(ruling) or ruling.pause is not None
    ):
        return Refusal(_RULE, Cause.NOTHING_TO_TAKE_BACK, seq=seq)
    # Going back to before it would bring back whatever a later ruling has voided.
    if ruling.goes_back and not lineage.stands_whole(lineage.commit_of(seq).after.step):
        return Refusal(_RULE, Cause.RULING_OVERTAKEN, seq=seq)
    return None


def _taken_back(lineage: Lineage, latest: int) -> set[int]:
    """A take-back holds unless it has been taken back itself."""
    gone = {latest}
    for seq, ruling in reversed(lineage.rulings.items()):
        if ruling.take_back and seq not in gone:
            gone.add(ruling.take_back)
    return gone


def _mark(play: Play, gone: set[int]) -> None:
    for note in reversed(play.ledger.rulings):
        if note.taken_back != (note.seq in gone):
            play.emit(
                events.RulingRestored(note.seq) if note.taken_back else events.RulingTakenBack(note.seq)
            )


def _in_force(lineage: Lineage, gone: set[int]) -> list[Ruling]:
    return [ruling for seq, ruling in lineage.rulings.items() if seq not in gone]


def _restore_verdicts(play: Play, lineage: Lineage, gone: set[int]) -> None:
    verdicts = {ruling.dispute: verdict_of(ruling) for ruling in _in_force(lineage, gone)}
    for case in play.ledger.disputes:
        verdict, settled_just_now = verdicts.get(case.seq), (case.ruling or 0) > lineage.match.seq
        if verdict != case.verdict and not settled_just_now:
            play.emit(
                events.DisputeSettled(case.seq, verdict) if verdict else events.DisputeReopened(case.seq)
            )


def _restore_pause(play: Play, lineage: Lineage, gone: set[int]) -> None:
    said = [ruling.pause for ruling in _in_force(lineage, gone) if ruling.pause is not None]
    if (paused := any(said[-1:])) != play.ledger.paused:
        play.emit(events.PlayPaused() if paused else events.PlayContinued())


def _sets_limits(ruling: Ruling) -> bool:
    return ruling.extends or ruling.call_time


def _restore_limits(play: Play, lineage: Lineage, gone: set[int]) -> None:
    turns, seconds, last_turn = play.setup.turn_limit, play.setup.time_limit_s, None
    for commit in lineage.commits:
        ruling = commit.ruling
        if ruling is None:
            if commit.after.last_turn != commit.before.last_turn:  # The clock ran out.
                last_turn = min(filter(None, (last_turn, commit.after.last_turn)), default=None)
        elif commit.seq not in gone and _sets_limits(ruling):
            turns, seconds = turns and turns + ruling.extend_turns, seconds and seconds + ruling.extend_s
            last_turn = commit.after.last_turn
        elif ruling.set_clock and commit.after.last_turn is None:  # The clock hadn't truly run out.
            last_turn = None
    clock = play.ledger.clock
    if (turns, seconds, last_turn) != (clock.turn_limit, clock.time_limit_s, clock.last_turn):
        play.emit(events.LimitsRestored(turns, seconds, last_turn))


def _steps_without(lineage: Lineage, commit: PastCommit, gone: set[int]) -> list[Step]:
    """All that would stand if the ruling had never been made."""
    standing = in_order(lineage.match.step)
    did = lineage.difference(commit.before.step, commit.after.step)
    if not did.removed and all(lineage.origin(step) == commit.seq for step in did.added):
        return [step for step in standing if lineage.origin(step) != commit.seq]
    earlier = [step for step in in_order(commit.before.step) if lineage.origin(step) not in gone]
    return [*earlier, *lineage.difference(commit.after.step, lineage.match.step).added]


def _parting(lineage: Lineage, wanted: list[Step], ruling: int) -> tuple[Checkpoint, list[Step]]:
    """The last game before the ruling that holds only the first of the wanted steps, and the rest."""
    places, last = {0: 0}, 0
    for step in wanted:
        if (step.previous.seq if step.previous else 0) != last:
            break
        last = step.seq
        places[last] = len(places)
    found: dict[int, Checkpoint] = {}
    for checkpoint in lineage.checkpoints:
        place = places.get(checkpoint.step.seq if checkpoint.step else 0)
        # With no new step, only an extension changes the game, and that is judged again.
        if (
            place is not None
            and checkpoint.seq < ruling
            and not checkpoint.is_awaited
            and found.get(place, checkpoint).game is checkpoint.game
        ):
            found[place] = checkpoint
    return found[max(found)], wanted[max(found) :]
