"""The one way that a match changes: a command goes in, and a commit comes out or a refusal is raised."""

from contextlib import suppress
from typing import Final, cast

from msgspec import Struct
from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.declarations import Claim, Concede, Declaration, Share
from domain.model.dice import Dice
from domain.model.events.match import (
    Declared,
    DiceCommitted,
    DiceRevealed,
    MatchAdopted,
    MatchCreated,
    MatchResumed,
    RollAwaited,
)
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import Adopt, Command, Dispute, NewKey, Resume, Ruling, Statement
from domain.model.setup.sheet import DiceKind, Setup
from domain.model.state import Entry, Match
from domain.model.versions import NEWEST
from domain.model.vocabulary import SYSTEM
from domain.projection import begin
from domain.record.chain import GENESIS
from domain.record.lines import FORMAT, Recorded, write_line
from domain.rules.authorship import enter, vouch_for_key
from domain.rules.declare import declare, require_participant
from domain.rules.play import Play, Provenance, RollReached
from domain.rules.referee.disputes import make_statement, raise_dispute
from domain.rules.referee.ruling import rule_on
from domain.rules.turn.clock import keep_time, notice_time
from domain.rules.turn.deadlines import keep_deadlines
from domain.rules.turn.joint_dice import abandon_roll, needs_new_shares
from domain.rules.turn.start import start_play

UNSIGNED: Final = Provenance()


class Commit(Struct, frozen=True):
    """An opening event and its consequences, and the match after them."""

    match: Match
    events: tuple[Recorded, ...]

    @property
    def renews_dice(self) -> bool:
        """Whether it commits to a new seed, which whoever keeps the seeds must hold from now on."""
        return any(isinstance(recorded.event, DiceCommitted) for recorded in self.events)


def create_match(match_id: str, setup: Setup, at: str, dice: Dice) -> Commit:
    created = MatchCreated(match_id, FORMAT, setup.rules or NEWEST, replace(setup, rules=None))
    return first_commit(write_line(GENESIS, 1, at, SYSTEM, created), dice)


def first_commit(created: Recorded, dice: Dice) -> Commit:
    """Event 1 is taken as written, so that set-ups can gain fields and older records still verify."""
    play = Play(begin(created), SYSTEM, created.at, dice)
    play.events.append(created)
    if play.setup.dice is not DiceKind.TABLE:
        play.emit(DiceCommitted(dice.commit()))
    elif play.setup.first is not None:
        start_play(play)
    return _close(play, dice)


def decide(
    match: Match, command: Command, by: str, at: str, dice: Dice, provenance: Provenance = UNSIGNED
) -> Commit:
    """`by` is a player, a referee or, for what no person enters, the system. `at` is the only clock."""
    play = Play(match, by, max(at, match.at), dice, provenance)
    match command:
        case Dispute():
            raise_dispute(play, command)
        case Statement():
            make_statement(play, command)
        case Ruling():
            rule_on(play, command)
            if play.setup.dice is DiceKind.JOINT and needs_new_shares(match, command, play.match):
                _give_up_seed(play, dice)
        case Resume() | Adopt():
            _change_hands(play, command, dice)
        case NewKey():
            vouch_for_key(play, command)
        case _:
            require_unpaused(play, command)
            enter(play, Declared(command))
            notice_time(play)
            if play.setup.dice is DiceKind.JOINT:
                _declare_on_joint_dice(play, command, dice)
            else:
                declare(play, command, by)
    return _close(play, dice)


def try_out(match: Match, declaration: Declaration, by: str) -> None:
    """Raise the refusal that `decide` would, but for real dice that are missing. No die is drawn."""
    play = Play(match, by, match.at, None)
    require_unpaused(play, declaration)
    with suppress(RollReached):
        declare(play, declaration, by)


def require_unpaused(play: Play, declaration: Declaration) -> None:
    require_participant(play)
    if play.ledger.paused and not isinstance(declaration, Share):
        raise Refusal(Rule.RULING_CLOCK, Cause.PLAY_IS_PAUSED)


def _declare_on_joint_dice(play: Play, declaration: Declaration, dice: Dice) -> None:
    """dice.joint: a declaration that reaches a roll waits, and is carried out along with the second share."""
    waiting = play.match.waiting
    try:
        declare(Play(play.match, play.by, play.at, None), declaration, play.by)
    except RollReached:
        play.emit(RollAwaited(play.events[0].seq))
        return
    if isinstance(declaration, Concede | Claim):
        abandon_roll(play)
    declare(play, declaration, play.by)
    if isinstance(declaration, Share) and waiting and not play.match.waiting:
        _roll(play, waiting, dice)


def _roll(play: Play, waiting: Entry, dice: Dice) -> None:
    play.emit(DiceRevealed(dice.reveal()))
    play.first_made = play.match.checkpoint_at(waiting.seq - 1)
    declare(play, cast(Declaration, waiting.act), waiting.author)
    if play.game.result is None:
        play.emit(DiceCommitted(dice.commit(), after_roll=True))


def _give_up_seed(play: Play, dice: Dice) -> None:
    """If play goes on, closing the commit then makes a new commitment, which both sides must answer."""
    if play.ledger.commitment is not None and play.ledger.commitment.seed is None:
        play.emit(DiceRevealed(dice.reveal()))


def _change_hands(play: Play, command: Resume | Adopt, dice: Dice) -> None:
    """Either way the old seed is done with: players may have seen its rolls, or this server never had it."""
    if play.by != SYSTEM:
        raise Refusal(Rule.DICE_READY, Cause.NOT_THE_SERVER, author=play.by)
    play.emit(MatchResumed() if isinstance(command, Resume) else MatchAdopted(command.origin))
    abandon_roll(play)
    commitment = play.ledger.commitment
    if commitment is None or commitment.seed is not None:
        return
    play.emit(DiceRevealed(dice.reveal()) if isinstance(command, Resume) else DiceCommitted(dice.commit()))


def _close(play: Play, dice: Dice) -> Commit:
    """The seed is secret exactly while play can go on."""
    if play.game.result is not None:
        _give_up_seed(play, dice)
    elif play.ledger.commitment is not None and play.ledger.commitment.seed is not None:
        play.emit(DiceCommitted(dice.commit()))
    keep_time(play)
    keep_deadlines(play)
    return Commit(play.match, tuple(play.events))
