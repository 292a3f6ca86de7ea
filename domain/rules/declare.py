"""One declaration: the checks that all share, the rule that applies it, and what follows any of them."""

from collections.abc import Callable
from typing import Any, Final

from domain.model import declarations as say
from domain.model.causes import Cause
from domain.model.events.combat import ReactionKind
from domain.model.refusal import Refusal
from domain.model.rule_ids import WAIVABLE, Rule
from domain.model.setup.sheet import DiceKind
from domain.rules.board.choice import board_of
from domain.rules.carrier.landing import auto_land
from domain.rules.carrier.launch import aim_catapult
from domain.rules.carrier.missile import fire_missile, resolve_salvo, substitute
from domain.rules.carrier.resupply import interrupt_resupply, resupply
from domain.rules.carrier.sail import sail
from domain.rules.combat.abilities import use
from domain.rules.combat.attack import attack
from domain.rules.combat.conditions import rally
from domain.rules.combat.counter import counter
from domain.rules.combat.gear import hand_over, purge
from domain.rules.combat.reaction import awaited, declining, set_order, strike_off
from domain.rules.play import Play
from domain.rules.referee.adjudicate import adjudicate
from domain.rules.turn.deadlines import claim
from domain.rules.turn.joint_dice import give_share
from domain.rules.turn.moving import move
from domain.rules.turn.permission import require_referee
from domain.rules.turn.phases import close_finished_phase, done, end_phase
from domain.rules.turn.start import ready, roll_first
from domain.rules.turn.victory import concede, end_match, result_at_once


def _decline(play: Play, declaration: say.Decline) -> None:
    reaction = awaited(play)
    strike_off(play, reaction, declining(play, reaction, declaration))
    if reaction.kind is ReactionKind.SUBSTITUTE and play.game.reaction is None:
        resolve_salvo(play, reaction.attacker, reaction.missiles, reaction.modifiers, None)


RULE_FOR: Final[dict[type[say.Spoken], Callable[[Play, Any], None]]] = {
    say.Ready: ready,
    say.Share: give_share,
    say.RollFirst: roll_first,
    say.Done: done,
    say.EndPhase: end_phase,
    say.Concede: concede,
    say.Claim: claim,
    say.Move: move,
    say.Sail: sail,
    say.AimCatapult: aim_catapult,
    say.AutoLand: auto_land,
    say.Attack: attack,
    say.Use: use,
    say.FireMissile: fire_missile,
    say.Resupply: resupply,
    say.HandOver: hand_over,
    say.Purge: purge,
    say.Rally: rally,
    say.Substitute: substitute,
    say.Counter: counter,
    say.Decline: _decline,
    say.SetOrder: set_order,
    say.Adjudicate: adjudicate,
}

_AT_ANY_MOMENT: Final = (say.Ready, say.Share, say.Concede, say.Claim, say.SetOrder)
_DURING_A_WAIT: Final = (say.Share, say.Concede, say.Claim)
_REACTIONS: Final = (say.Substitute, say.Counter, say.Decline)


def declare(play: Play, declaration: say.Declaration, author: str) -> None:
    admit(play, declaration, author)
    RULE_FOR[type(declaration)](play, declaration)
    if play.faces_used < len(declaration.dice):
        raise Refusal(
            Rule.DICE_UNUSED, Cause.DICE_UNUSED, entered=len(declaration.dice), used=play.faces_used
        )
    interrupt_resupply(play)
    if play.game.result is not None:
        return
    if (result := result_at_once(play)) is not None:
        end_match(play, result)
    elif not isinstance(declaration, _AT_ANY_MOMENT):
        close_finished_phase(play)


def admit(play: Play, declaration: say.Declaration, author: str) -> None:
    """All that comes before a declaration's own rule."""
    play.take_up(declaration, author)
    require_participant(play)
    if play.game.result is not None:
        raise Refusal(Rule.MATCH_OVER, Cause.MATCH_IS_OVER)
    if play.ledger.waiting is not None and not isinstance(declaration, _DURING_A_WAIT):
        raise Refusal(Rule.DICE_JOINT, Cause.AWAITING_SHARES, side=play.ledger.awaited_shares[0])
    if not isinstance(declaration, _AT_ANY_MOMENT):
        _require_moment(play, declaration)
    if declaration.dice and not play.keeps_dice:
        _require_may_enter_dice(play)
    for rule in declaration.waive:
        require_referee(play)
        if rule not in WAIVABLE:
            raise Refusal(Rule.REFEREE_WAIVER, Cause.CANNOT_BE_WAIVED, rule=rule)
    board_of(play).take_facts()
    if declaration.facts is not None:
        # A fact may have taken a unit off the deck just as its resupply was to complete.
        interrupt_resupply(play)


def require_participant(play: Play) -> None:
    if not (play.by_referee or play.by in play.game.players):
        raise Refusal(Rule.TURN_ACTION, Cause.NOT_IN_THE_MATCH, author=play.by)


def _require_moment(play: Play, declaration: say.Declaration) -> None:
    if (awaited_sides := play.ledger.awaited_sides) and not play.keeps_dice:
        raise Refusal(Rule.DICE_READY, Cause.NOT_READY, side=awaited_sides[0])
    if play.game.phase is None and not isinstance(declaration, say.RollFirst):
        raise Refusal(Rule.TURN_FIRST, Cause.NOT_STARTED)
    reaction = play.game.reaction
    if reaction is not None and not isinstance(declaration, _REACTIONS):
        raise Refusal(Rule.TURN_REACTION, Cause.AWAITING_REACTION, side=reaction.side, reaction=reaction.kind)


def _require_may_enter_dice(play: Play) -> None:
    if play.setup.dice is not DiceKind.TABLE:
        raise Refusal(Rule.DICE_UNUSED, Cause.SERVER_ROLLS)
    if not (play.by_referee or play.setup.players_enter_dice):
        raise Refusal(Rule.DICE_TABLE, Cause.REFEREE_ENTERS_DICE)
