"""Entering again, after a rewind, the steps that a ruling keeps. Each has the faces that it had before."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec import Struct
from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.deadlines import Duty
from domain.model.declarations import (
    MOST_FACES,
    Claim,
    Counter,
    Decline,
    FireMissile,
    Ready,
    SetOrder,
    Spoken,
    Substitute,
)
from domain.model.events.combat import Reaction, ReactionKind
from domain.model.events.match import MatchEnded, Redeclared
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.sheet import DiceKind
from domain.model.state import Award, Entry, Step
from domain.projection.lineage import Lineage, declaration_in, with_faces
from domain.rules.declare import declare
from domain.rules.play import Play, RollReached
from domain.rules.referee.correct import correct
from domain.rules.referee.rejudge import rejudge
from domain.rules.referee.roster import require_lawful_rosters
from domain.rules.turn.start import start_play


class Misfit(Struct, frozen=True):
    """A later entry that the rules refuse once the ruling is made."""

    entry: Entry
    refusal: Refusal


class NoLongerFits(Refusal):
    """The ruling must `drop` each of these `misfits`, or be made differently."""

    def __init__(self, rule: Rule, misfits: list[Misfit]) -> None:
        super().__init__(rule, Cause.NO_LONGER_FITS, seq=misfits[0].entry.seq, count=len(misfits))
        self.misfits = misfits


class Reentry:
    """One pass through the kept steps, under `rule`. `lineage` is the match's before the rewind."""

    def __init__(self, play: Play, lineage: Lineage, rule: Rule, drop: Collection[int]) -> None:
        self.play, self.lineage, self.rule, self.drop = play, lineage, rule, drop
        self.referee = play.by
        self.is_amendment = rule is Rule.RULING_AMEND
        self.spares_missiles = play.behaviours.missile_outlasts_its_substitute or not self.is_amendment
        self._misfits: list[Misfit] = []
        self._unchecked: list[Entry] = []

    def enter(self, steps: Sequence[Step], instead: Entry | None = None) -> None:
        """An amendment may have another entry `instead` of the first, and that one has to fit."""
        play = self.play
        play.keeps_dice = play.setup.dice is not DiceKind.TABLE
        paired = _with_declines([_with_faces(step) for step in steps], self.drop)
        for index, (step, decline) in enumerate(paired):
            following = paired[index + 1][0] if index + 1 < len(paired) else None
            if isinstance(step, Award):
                play.emit(MatchEnded(step.result.winner, step.result.rule, step.seq))
            elif instead is not None and index == 0:
                self._enter_whole(instead, decline, following)
            else:
                # A chance to react that the ruling has made is declined in the name of what made it.
                cause = paired[0 if self.is_amendment else index - 1][0].seq
                self._keep(step, decline, following, cause)
        play.take_up(None, self.referee)
        play.keeps_dice = False
        if self._misfits:
            raise NoLongerFits(self.rule, self._misfits)

    def _keep(self, entry: Entry, decline: Entry | None, following: Step | None, cause: int) -> None:
        if entry.seq not in self.drop and not _declines_nothing(self.play, entry):
            try:
                with _all_or_nothing(self.play):
                    self._pass_up_counter_fire(entry, cause)
                    self._enter_whole(entry, decline, following)
                return
            except Refusal as refusal:
                self._misfits.append(Misfit(entry, refusal))
        if isinstance(entry.act, Substitute) and self.spares_missiles:
            with suppress(Refusal), _all_or_nothing(self.play):
                self._let_the_missile_through(entry)

    def _enter_whole(self, entry: Entry, decline: Entry | None, following: Step | None) -> None:
        """A missile's faces go with the shot, or with a decline if a substitute is now on offer."""
        if not isinstance(entry.act, FireMissile):
            self._enter(entry)
            self._check_rosters(entry, following)
            return
        declined = decline.act.dice if decline and isinstance(decline.act, Decline) else ()
        faces, shot = entry.act.dice or declined, replace(entry.act, dice=())
        offer = _offer_after(self.play, shot, entry.author)
        if (
            not (offer or faces)
            and self.spares_missiles
            and isinstance(declaration_in(following), Substitute)
        ):
            faces = _missile_faces(following)
        self._enter(replace(entry, act=shot if offer else replace(shot, dice=faces)))
        if offer and faces:
            answer = decline or Entry(entry.seq, self.referee, Decline(side=offer.side), None)
            self._enter(replace(answer, act=replace(answer.act, dice=faces)))

    def _let_the_missile_through(self, substitute: Entry) -> None:
        reaction = self.play.game.reaction
        if reaction is not None and reaction.kind is ReactionKind.SUBSTITUTE:
            decline = Decline(side=reaction.side, dice=_missile_faces(substitute))
            self._enter(Entry(substitute.seq, self.referee, decline, None))

    def _pass_up_counter_fire(self, entry: Entry, cause: int) -> None:
        """Nobody took a chance that only the ruling has made, and it mustn't hold up all that followed."""
        reaction = self.play.game.reaction
        moves_on = isinstance(entry.act, Spoken) and not isinstance(entry.act, Counter | Decline | SetOrder)
        if isinstance(entry.act, Claim):
            moves_on = all(timer.duty is not Duty.REACTION for timer in self.lineage.first_made(entry).timers)
        if moves_on and reaction is not None and reaction.kind is ReactionKind.COUNTER:
            self._enter(Entry(cause, self.referee, Decline(side=reaction.side), None))

    def _enter(self, entry: Entry) -> None:
        play = self.play
        if not isinstance(entry.act, Spoken):
            play.take_up(None, entry.author)
            correct(play, entry.act, None if self.is_amendment else entry.seq)
            rejudge(play)
            return
        if len(entry.act.dice) > MOST_FACES:  # Only the server can have rolled so many.
            raise Refusal(self.rule, Cause.TOO_MANY, most=MOST_FACES)
        play.emit(Redeclared(entry.seq, entry.author, entry.act))
        play.first_made = self.lineage.first_made(entry) if play.setup.deadline else None
        if not (isinstance(entry.act, Ready) and play.keeps_dice):
            declare(play, entry.act, entry.author)
        elif play.game.phase is None and play.game.result is None and self._started_play(entry):
            # Its nonce is in the ledger still, so all that is left of it is the start.
            play.take_up(entry.act, entry.author)
            start_play(play)

    def _started_play(self, entry: Entry) -> bool:
        after = next(checkpoint for checkpoint in self.lineage.checkpoints if checkpoint.seq >= entry.seq)
        return after.game.phase is not None

    def _check_rosters(self, entry: Entry, following: Step | None) -> None:
        """One ruling's corrections are checked together, as they were when it was made."""
        if isinstance(entry.act, Spoken):
            return
        self._unchecked.append(entry)
        goes_on = following and self.lineage.origin(following) == self.lineage.origin(entry)
        if isinstance(following, Entry) and goes_on and following.seq not in self.drop:
            return
        together, self._unchecked = self._unchecked, []
        require_lawful_rosters(self.play, [each.act for each in together])


def require_among(rule: Rule, steps: Sequence[Step], seqs: Collection[int]) -> None:
    entries = {step.seq for step in steps if isinstance(step, Entry)}
    for seq in seqs:
        if seq not in entries:
            raise Refusal(rule, Cause.NOT_AN_ENTRY, seq=seq)


@contextmanager
def _all_or_nothing(play: Play) -> Iterator[None]:
    match, events = play.match, len(play.events)
    try:
        yield
    except Refusal:
        play.match = match
        del play.events[events:]
        raise


def _with_faces(step: Step) -> Step:
    return replace(step, act=with_faces(step)) if isinstance(step, Entry) else step


def _with_declines(steps: list[Step], drop: Collection[int]) -> list[tuple[Step, Entry | None]]:
    """A missile that nobody substituted for has its faces with the decline, so the two go together."""
    paired: list[tuple[Step, Entry | None]] = []
    for step in steps:
        answer = declaration_in(step)
        has_faces = isinstance(answer, Decline) and answer.dice and step.seq not in drop
        after_missile = paired and isinstance(declaration_in(paired[-1][0]), FireMissile)
        if isinstance(step, Entry) and has_faces and after_missile:
            paired[-1] = (paired[-1][0], step)
        else:
            paired.append((step, None))
    return paired


def _missile_faces(answer: Step | None) -> tuple[int, ...]:
    rolls = answer.rolls if isinstance(answer, Entry) else ()
    return tuple(face for roll in rolls if roll.rule is Rule.MISSILE_ROLL for face in roll.faces)


def _offer_after(play: Play, shot: FireMissile, author: str) -> Reaction | None:
    trial = play.aside()
    with suppress(RollReached):
        declare(trial, shot, author)
    return trial.game.reaction


def _declines_nothing(play: Play, entry: Entry) -> bool:
    """The chance to react has gone, and no dice go with it."""
    return isinstance(entry.act, Decline) and not entry.act.dice and play.game.reaction is None
