"""Starting play: each side's answer to the dice commitment, and who goes first."""

from domain.model.causes import Cause
from domain.model.declarations import Ready, RollFirst
from domain.model.events.match import FirstSideChosen, SideReadied
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.sheet import DiceKind
from domain.model.vocabulary import Side
from domain.rules.play import Play
from domain.rules.turn.calendar import phase_numbered
from domain.rules.turn.joint_dice import seal_share
from domain.rules.turn.permission import side_spoken_for


def ready(play: Play, declaration: Ready) -> None:
    commitment = play.ledger.commitment
    if commitment is None:
        raise Refusal(Rule.DICE_READY, Cause.NO_COMMITMENT)
    side = side_spoken_for(play, declaration.side)
    if side not in play.ledger.awaited_sides:
        raise Refusal(Rule.DICE_READY, Cause.ALREADY_READY, side=side)
    if declaration.commitment not in (None, commitment.digest):
        raise Refusal(Rule.DICE_READY, Cause.OTHER_COMMITMENT)
    is_joint = play.setup.dice is DiceKind.JOINT
    if is_joint:
        seal_share(play, declaration)
    elif declaration.nonce is None or declaration.next is not None:
        raise Refusal(Rule.DICE_JOINT, Cause.NOT_JOINT_DICE)
    else:
        play.emit(SideReadied(side, declaration.nonce))
    # A joint roll for the first move needs a declaration of its own to wait on.
    if play.game.phase is None and not play.ledger.awaited_sides and (play.setup.first or not is_joint):
        start_play(play)


def roll_first(play: Play, _: RollFirst) -> None:
    if play.game.phase is not None:
        raise Refusal(Rule.TURN_FIRST, Cause.ALREADY_STARTED)
    start_play(play)


def start_play(play: Play) -> None:
    play.emit(FirstSideChosen(play.setup.first or _roll_for_first(play)))
    play.emit(phase_numbered(play, 1))


def _roll_for_first(play: Play) -> Side:
    """turn.first"""
    while True:
        red, blue = (play.roll(Rule.TURN_FIRST, 1, side) for side in (Side.RED, Side.BLUE))
        if red != blue:
            return Side.RED if red > blue else Side.BLUE
