"""Conditions: how long each lasts, and how each ends."""

from domain.model.causes import Cause
from domain.model.declarations import Rally
from domain.model.events.combat import ConditionEnded, ConditionGained, RallyTried
from domain.model.events.movement import UnitPlaced
from domain.model.refusal import Refusal
from domain.model.rolls import Factor, terms
from domain.model.rule_ids import Rule
from domain.model.vocabulary import Condition, Level, PhaseKind, Side
from domain.rules.board.choice import board_of
from domain.rules.play import Play
from domain.rules.turn.calendar import next_phase_of, phases_a_turn
from domain.rules.turn.permission import in_its_phase


def impose(play: Play, unit_id: str, condition: Condition, rule: Rule) -> None:
    """unit.fallen: a flyer that falls also drops to what is below it."""
    unit = play.game.units[unit_id]
    play.emit(ConditionGained(unit_id, condition, rule, _last_phase(play, condition, unit.side)))
    if condition is Condition.FALLEN and unit.level is Level.AIR:
        play.emit(UnitPlaced(unit_id, board_of(play).below(unit), Rule.UNIT_FALLEN))


def _last_phase(play: Play, condition: Condition, side: Side) -> int | None:
    match condition:
        case Condition.FALLEN:
            return next_phase_of(play, side, PhaseKind.MOVEMENT)
        case Condition.MISLED:
            return next_phase_of(play, side, PhaseKind.ACTION)
        case Condition.STUNNED:
            return max(next_phase_of(play, side, kind) for kind in PhaseKind)
        case Condition.JAMMED | Condition.PROTECTED:
            return play.phase.number + play.house.effect_turns * phases_a_turn(play) - 1
        case Condition.DEMORALISED | Condition.RESUPPLYING:
            return None


def end_expired_conditions(play: Play) -> None:
    for unit in play.game.units.values():
        for condition, through in unit.conditions.items():
            if through is not None and through <= play.phase.number:
                physical = condition in (Condition.FALLEN, Condition.STUNNED)
                rule = Rule.UNIT_FALLEN if physical else Rule.ABILITY_EFFECTS
                play.emit(ConditionEnded(unit.id, condition, rule))


def rally(play: Play, declaration: Rally) -> None:
    """morale.rally: one try an action phase, which doesn't take the action."""
    unit = in_its_phase(play, declaration.unit, PhaseKind.ACTION)
    if Condition.DEMORALISED not in unit.conditions:
        raise Refusal(Rule.MORALE_RALLY, Cause.NOT_DEMORALISED, unit=unit.id)
    if unit.id in play.phase.rallied:
        play.forbid(Rule.MORALE_RALLY, Cause.ALREADY_RALLIED, unit=unit.id)
    play.emit(RallyTried(unit.id))
    if play.check(Rule.MORALE_RALLY, 1, unit, terms((Factor.BASE, play.house.rally))).succeeded:
        play.emit(ConditionEnded(unit.id, Condition.DEMORALISED, Rule.MORALE_RALLY))
