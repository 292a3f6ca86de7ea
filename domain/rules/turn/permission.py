"""Who may speak for a unit or a side, and whether it is that unit's moment (turn.action)."""

from domain.model.causes import Cause
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Unit
from domain.model.vocabulary import Condition, PhaseKind, Side
from domain.rules.play import Play


def require_referee(play: Play) -> None:
    if not play.by_referee:
        raise Refusal(Rule.REFEREE_ONLY, Cause.NOT_A_REFEREE, author=play.by)


def commanded(play: Play, unit_id: str) -> Unit:
    unit = play.unit(unit_id)
    if not play.speaks_for(unit.player):
        raise Refusal(Rule.TURN_ACTION, Cause.NOT_YOUR_UNIT, unit=unit.id, player=unit.player)
    return unit


def side_spoken_for(play: Play, named: Side | None, default: Side | None = None) -> Side:
    """A player speaks for their own side. A referee names one, unless the moment makes it plain."""
    if not play.by_referee:
        own = play.game.players[play.by].side
        if named not in (None, own):
            raise Refusal(Rule.TURN_ACTION, Cause.NOT_YOUR_SIDE, side=named)
        return own
    side = named or default
    if side is None:
        raise Refusal(Rule.TURN_ACTION, Cause.SIDE_NEEDED)
    return side


def leads(play: Play, side: Side) -> bool:
    """turn.phase: whether the author is a side's captain, or may speak for them."""
    captain = play.game.captain(side)
    return play.by_referee if captain is None else play.speaks_for(captain)


def require_phase(play: Play, side: Side, kind: PhaseKind | None = None) -> None:
    phase = play.phase
    if phase.side is not side or kind not in (None, phase.kind):
        raise Refusal(Rule.TURN_PHASE, Cause.WRONG_PHASE, side=phase.side, phase=phase.kind)


def in_its_phase(play: Play, unit_id: str, kind: PhaseKind | None = None) -> Unit:
    """A unit that the author commands, in a phase that its player hasn't finished, and not stunned."""
    unit = commanded(play, unit_id)
    require_phase(play, unit.side, kind)
    if unit.player in play.phase.done:
        play.forbid(Rule.TURN_ACTION, Cause.ALREADY_DONE, player=unit.player)
    if Condition.STUNNED in unit.conditions:
        play.forbid(Rule.UNIT_FALLEN, Cause.IS_STUNNED, unit=unit.id)
    return unit


def free_to_move(play: Play, unit_id: str) -> Unit:
    unit = in_its_phase(play, unit_id, PhaseKind.MOVEMENT)
    if Condition.FALLEN in unit.conditions:
        play.forbid(Rule.UNIT_FALLEN, Cause.IS_FALLEN, unit=unit.id)
    return unit


def free_to_act(play: Play, unit_id: str, *, attacking: bool = False) -> Unit:
    """A unit with its action to take. Once it has attacked, it may only go on attacking (turn.attacks)."""
    unit = in_its_phase(play, unit_id, PhaseKind.ACTION)
    if Condition.MISLED in unit.conditions:
        play.forbid(Rule.TURN_ACTION, Cause.IS_MISLED, unit=unit.id)
    if unit.id in play.phase.acted or (unit.id in play.phase.fired and not attacking):
        play.forbid(Rule.TURN_ACTION, Cause.ALREADY_ACTED, unit=unit.id)
    return unit
