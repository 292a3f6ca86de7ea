"""The captains' shares of joint dice, and giving up a roll that waits for them (dice.joint)."""

from domain.model.causes import Cause
from domain.model.declarations import Ready, Share
from domain.model.dice import commitment_to
from domain.model.events.match import RollAbandoned, ShareGiven, ShareSealed
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.rulings import Ruling
from domain.model.state import Match
from domain.model.vocabulary import Side
from domain.rules.play import Play

_RULE = Rule.DICE_JOINT


def seal_share(play: Play, ready: Ready) -> None:
    side = _captains_side(play)
    if ready.next is None:
        raise Refusal(_RULE, Cause.NEEDS_NEXT)
    play.emit(ShareSealed(side, ready.next))


def give_share(play: Play, declaration: Share) -> None:
    commitment, waiting = play.ledger.commitment, play.ledger.waiting
    if commitment is None or waiting is None:
        raise Refusal(_RULE, Cause.NO_ROLL_AWAITED)
    side = _captains_side(play)
    if side not in play.ledger.awaited_shares:
        raise Refusal(_RULE, Cause.ALREADY_SHARED, side=side)
    if declaration.facts is not None:
        raise Refusal(_RULE, Cause.SHARE_WITH_FACTS)
    if commitment_to(bytes.fromhex(declaration.share)) != commitment.sealed[side]:
        raise Refusal(_RULE, Cause.FALSE_SHARE, side=side)
    play.emit(ShareGiven(waiting, side, declaration.share, declaration.next))


def _captains_side(play: Play) -> Side:
    for side in Side:
        if play.game.captain(side) == play.by:
            return side
    raise Refusal(_RULE, Cause.NOT_A_CAPTAIN)


def abandon_roll(play: Play) -> None:
    if play.ledger.waiting is not None:
        play.emit(RollAbandoned(play.ledger.waiting, tuple(play.ledger.awaited_shares)))


def gives_up_shares(match: Match, ruling: Ruling) -> bool:
    """A captain who needs a new key has lost the device that held their share."""
    captains = [match.game.captain(side) for side in Side]
    return ruling.renew_dice or (ruling.accept_key is not None and ruling.accept_key.author in captains)


def needs_new_shares(before: Match, ruling: Ruling, after: Match) -> bool:
    return (
        gives_up_shares(before, ruling)
        or before.ledger.waiting != after.ledger.waiting
        or any(before.game.captain(side) != after.game.captain(side) for side in Side)
    )
