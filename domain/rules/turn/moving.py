"""A unit's move (move.path, melee.zone)."""

from domain.model.causes import Cause
from domain.model.declarations import Move
from domain.model.events.movement import MoveLost, UnitMoved
from domain.model.refusal import Refusal
from domain.model.rolls import Factor, terms
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Trait
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Penalty
from domain.rules.board.choice import board_of
from domain.rules.carrier.sail import afloat
from domain.rules.combat.mines import cross_minefields
from domain.rules.play import Play
from domain.rules.turn.permission import free_to_move


def move(play: Play, declaration: Move) -> None:
    unit = free_to_move(play, declaration.unit)
    if unit.id in play.phase.moved:
        play.forbid(Rule.MOVE_PATH, Cause.ALREADY_MOVED, unit=unit.id)
    if declaration.boost and (unit.booster_spent or not unit.has(Trait.BOOSTER)):
        raise Refusal(Rule.MOVE_PATH, Cause.NO_BOOSTER, unit=unit.id)
    board = board_of(play)
    route = board.route(unit, declaration)
    allowed = STEP * steps_allowed(play, unit, boost=declaration.boost)
    if route.cost > allowed:
        play.forbid(Rule.MOVE_PATH, Cause.TOO_FAR_TO_MOVE, unit=unit.id, length=route.cost, limit=allowed)
    if route.to.deck is not None and (route.to.deck is not unit.deck or declaration.via):
        afloat(play, route.to.deck)

    if route.leaves_melee and not _breaks_away(play, unit):
        play.emit(MoveLost(unit.id))
        return
    play.emit(UnitMoved(unit.id, route.to, route.steps, route.path, declaration.boost, route.engaged))
    board.keep_melee(unit.id, route.foes)
    cross_minefields(play, unit.id, route.minefields)


def steps_allowed(play: Play, unit: Unit, *, boost: bool = False) -> int:
    burden = unit.has(Trait.DOUBLE_MISSILE) and unit.missiles > play.house.missile.issued  # missile.double
    gear = sum(ability.move for ability in unit.kept_abilities)
    steps = max(0, unit.profile.move + gear + unit.penalties.get(Penalty.MOVE, 0) - burden)
    return steps + (play.house.booster_steps if boost else 0)


def _breaks_away(play: Play, unit: Unit) -> bool:
    return play.check(Rule.MELEE_ZONE, 1, unit, terms((Factor.BASE, play.house.leave_melee))).succeeded
