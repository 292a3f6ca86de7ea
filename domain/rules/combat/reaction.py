"""The pause for a reaction (turn.reaction): who may answer, and who has yet to."""

from collections.abc import Collection

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.deadlines import Duty
from domain.model.declarations import Decline, SetOrder
from domain.model.events.combat import (
    Reaction,
    ReactionAwaited,
    ReactionClosed,
    ReactionKind,
    StandingOrderSet,
)
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.rules.play import Play
from domain.rules.turn.deadlines import cut_short, is_for_the_late_side
from domain.rules.turn.permission import commanded, leads, side_spoken_for


def set_order(play: Play, declaration: SetOrder) -> None:
    play.emit(StandingOrderSet(commanded(play, declaration.unit).id, declaration.order))


def awaited(play: Play, kind: ReactionKind | None = None) -> Reaction:
    reaction = play.game.reaction
    if reaction is None or kind not in (None, reaction.kind):
        raise Refusal(Rule.TURN_REACTION, Cause.NOTHING_TO_REACT_TO)
    return reaction


def require_asked(play: Play, reaction: Reaction, unit_id: str) -> None:
    if commanded(play, unit_id).id not in reaction.units:
        raise Refusal(Rule.TURN_REACTION, Cause.NOT_ASKED, unit=unit_id)


def declining(play: Play, reaction: Reaction, declaration: Decline) -> list[str]:
    """The units that a `decline` speaks for. A captain or a referee speaks for all, lest play stall."""
    if (
        declaration.unit is None
        and declaration.side is reaction.side
        and is_for_the_late_side(play, reaction.side)
    ):
        cut_short(play, reaction.side, Duty.REACTION)
        return list(reaction.units)
    if side_spoken_for(play, declaration.side, reaction.side) is not reaction.side:
        raise Refusal(Rule.TURN_REACTION, Cause.NOTHING_TO_REACT_TO)
    if declaration.unit is not None:
        require_asked(play, reaction, declaration.unit)
        return [declaration.unit]
    if leads(play, reaction.side):
        return list(reaction.units)
    own = [unit for unit in reaction.units if play.game.units[unit].player == play.by]
    if not own:
        raise Refusal(Rule.TURN_REACTION, Cause.NOTHING_TO_REACT_TO)
    return own


def strike_off(play: Play, reaction: Reaction, answered: Collection[str]) -> None:
    """Go on waiting for whoever is left, or close the pause."""
    left = tuple([unit for unit in reaction.units if unit not in answered and not play.is_out(unit)])
    play.emit(ReactionAwaited(replace(reaction, units=left)) if left else ReactionClosed())
