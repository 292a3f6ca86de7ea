"""The catapult."""

from typing import Final

from domain.model.causes import Cause
from domain.model.declarations import AimCatapult
from domain.model.events.movement import CatapultAimed, LaunchStopped, UnitLaunched
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Trait
from domain.model.vocabulary import STEP, Condition, Side
from domain.rules.board.choice import sea_of
from domain.rules.board.questions import Launch
from domain.rules.carrier.sail import commanded_carrier
from domain.rules.play import Play

WIDEST_ANGLE: Final = 45
LAUNCH_STEPS: Final = 4


def aim_catapult(play: Play, declaration: AimCatapult) -> None:
    """launch.angle"""
    carrier = commanded_carrier(play, declaration)
    if abs(declaration.angle) > WIDEST_ANGLE:
        raise Refusal(Rule.LAUNCH_ANGLE, Cause.ANGLE_TOO_WIDE, angle=declaration.angle, most=WIDEST_ANGLE)
    play.emit(CatapultAimed(carrier.side, declaration.angle))


def launch(play: Play, side: Side) -> None:
    """launch.catapult: as a side's movement phase ends, the flyer on its catapult is launched."""
    flyers = [unit for unit in play.game.standing(side) if unit.deck is side and unit.has(Trait.FLIGHT)]
    ready = sea_of(play).launch(
        play.game.carriers[side], flyers, play.phase.catapult_angle, LAUNCH_STEPS * STEP
    )
    if ready is not None:
        play.emit(_stopped(play, ready) or UnitLaunched(ready.unit.id, ready.to, LAUNCH_STEPS))


def _stopped(play: Play, ready: Launch) -> LaunchStopped | None:
    unit = ready.unit
    if play.game.carriers[unit.side].is_sunk:
        return LaunchStopped(unit.id, Rule.VICTORY_SUNK, Cause.CARRIER_IS_SUNK)
    if Condition.STUNNED in unit.conditions:
        return LaunchStopped(unit.id, Rule.UNIT_FALLEN, Cause.IS_STUNNED)
    if Condition.FALLEN in unit.conditions:
        return LaunchStopped(unit.id, Rule.UNIT_FALLEN, Cause.IS_FALLEN)
    if unit.id in play.phase.boosted:
        return LaunchStopped(unit.id, Rule.LAUNCH_NO_BOOSTER, Cause.USED_ITS_BOOSTER)
    if ready.obstacle is not None:
        return LaunchStopped(unit.id, Rule.LAUNCH_RAIL, ready.obstacle, ready.blocker)
    if sea_of(play).in_melee(unit):
        return LaunchStopped(unit.id, Rule.MELEE_ZONE, Cause.IN_MELEE)
    return None
